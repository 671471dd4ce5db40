"""Making foes: one, or several alike, from the pack's own or from what is said."""

import re
from itertools import count, islice

from assistant.english import listing, singular
from assistant.pack import Pack
from assistant.rules import effects, marks, profiles, roster
from assistant.rules.command import Command, Refusal
from assistant.rules.game import Game
from assistant.rules.names import warning
from assistant.rules.play import Play
from assistant.rules.sheet import Sheet
from assistant.understanding import fold

MOST_AT_ONCE = 12
_GROUP_IDS = 10**6  # below those of the NPCs whom a command meets
_NUMBERED = re.compile(r" \d+$")


def resolve(pack: Pack, game: Game, command: Command) -> Command:
    """One of several is named in the singular, and so is numbered a second of the pack's own kind."""
    if command.foe and command.foe not in pack.foes:
        raise Refusal(f"The foe {command.foe} is not in this table's rules. Load the rules that have it.")
    if command.count is not None and not 1 <= command.count <= MOST_AT_ONCE:
        raise Refusal(f"Add from 1 to {MOST_AT_ONCE} foes at a time.")
    if command.foe and not command.name:
        name = pack.foes[command.foe].name
        several = command.count or any(fold(_NUMBERED.sub("", e.name)) == fold(name) for e in game.sheets)
        return command.but(character=name, name=name, count=command.count or (1 if several else None))
    if command.bare and not _names_a_group(pack, game, command.name or ""):
        raise Refusal(f'Say who gets that, or for foes, "add {command.count} foes called" and their name.')
    if command.count and command.name and not command.foe:
        first, joined, _ = command.name.partition(" and ")
        if joined:
            raise Refusal(
                f'Foes with different names come one by one. Did you mean "add a foe called {first}"?'
            )
        command = command.but(name=singular(command.name))
    return roster.resolve_new(pack, game, command)


def _names_a_group(pack: Pack, game: Game, said: str) -> bool:
    """ "Add three guards" does, but not "add three stains" or "add two boxes to Ada"."""
    words = set(fold(said).split())
    known = [*map(pack.title, pack.tracks), *(tag.name for tag in pack.tags.values())]
    known += (sheet.name for sheet in game.characters)
    taken = {form for name in known for form in (fold(name), f"{fold(name)}s")}
    others = {"to", "for", "on", "dice", "points", "boxes", "segments", "ticks", "characters", "players"}
    return singular(said) != said and len(words) <= 3 and words.isdisjoint(taken | others)


def add(play: Play) -> Play:
    command, name = play.command, play.command.character or ""
    if command.count is None:
        careful = warning(name, play.game.sheets)
        play = _made(play, name, play.action.id)
        return play.said(f"Added {_described(play, name, name)}", "total").said(careful)
    taken = {fold(each) for sheet in play.game.sheets for each in (sheet.name, *sheet.aliases)}
    free = (f"{name} {n}" for n in count(1 + (fold(name) in taken)) if fold(f"{name} {n}") not in taken)
    names = list(islice(free, command.count))
    for place, each in enumerate(names):
        play = _made(play, each, -(_GROUP_IDS + MOST_AT_ONCE * play.action.id + place))
    return play.said(f"Added {_described(play, names[0], listing(names))}", "total")


def _made(play: Play, name: str, number: int) -> Play:
    pack, call = play.pack, play.command.but(character=name)
    game = roster.joined(play.game, Sheet(name=name, id=number, kind="npc", hidden=True))
    play = play._replace(game=game, call=call)
    kind = pack.foes.get(call.foe or "")
    for key in pack.traits:
        value = call.said(key)
        value = kind.facts.get(key) if value is None and kind else value
        play = play if value is None else play.with_sheet(_with_trait(play, key, value))
    return effects.fire(effects.apply(play, kind.effects if kind else ()), "npc", name)


def _with_trait(play: Play, key: str, value: object) -> Sheet:
    scope = play.scope()
    if key in play.pack.tags:
        tag = play.pack.tags[key]
        if (item := profiles.value_among(tag.values, value)) is None:
            raise Refusal(f"{tag.name} is {listing(tag.values, 'or')}.")
        return marks.tagged(scope, key, item)
    least, most = scope.bounds(key)
    if not (isinstance(value, int) and least <= value <= most):
        raise Refusal(f"A foe has from {least} to {most} {play.pack.title(key)}.")
    return marks.marked(scope, key, value)


def _described(play: Play, name: str, called: str) -> str:
    made = profiles.tracks(play.scope(name), "always", "marked", "profile")
    arms = profiles.tags(play.scope(name), "marked", "profile")
    each = ", each with " if called != name and made else ", " * bool(made)
    return f"{called}{each}{', '.join(made)}. {' '.join(arms)}".strip()
