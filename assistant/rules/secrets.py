"""The game as the players know it, and which commands are kept from them."""

from collections.abc import Collection, Iterable
from random import Random
from typing import Any

from rapidfuzz.distance import OSA

from assistant.rules.command import WHO, Command
from assistant.rules.game import Action, Game, Roll, Term, Trail
from assistant.rules.sheet import Sheet
from assistant.understanding import fold
from assistant.understanding.words import is_common, is_real

FROM_THE_MC = "from the MC"
_FREE_TEXT = ("aim", "reason", "text", "clock", "what", "source")


class Chance(Random):
    """Dice with a second stream for secrets, so that the open rolls of a seeded game give none away."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.secret = Random(None if seed is None else f"{seed} in secret")


def behind_the_screen(chance: Random) -> Random:
    return chance.secret if isinstance(chance, Chance) else chance


def known(game: Game, foes: Collection[int] = ()) -> Game:
    """The game as the players know it. All that they receive is made from this, and from nothing else.

    `foes` are the ids of hidden sheets to leave in, for the answer to a line that has named them aloud.
    A game that holds no secret is given back as the same object.
    """
    parts = _known_parts(game, foes)
    if all(getattr(game, name) == part for name, part in parts.items()):
        return game
    done = game.trail.actions if game.trail else ()
    calls = tuple(Action(id=each.id, command=each.command) for each in done if not each.command.secret)
    trail = game.trail and Trail.model_construct(edition=game.trail.edition, start=Game(), actions=calls)
    return game.but(**parts, trail=trail)


def unknown(game: Game) -> set[str]:
    """The hidden foes, but for any whose name the players have hit on and made an NPC of their own."""
    theirs = {veil.name for veil in game.veiled if not veil.hidden}
    return {sheet.name for sheet in game.sheets if sheet.hidden} - theirs


def _known_parts(game: Game, foes: Collection[int]) -> dict[str, Any]:
    veils = {veil.name: veil for veil in game.veiled}
    seen = (sheet if sheet.id in foes else veils.get(sheet.name, sheet) for sheet in game.sheets)
    sheets = tuple(sheet for sheet in seen if sheet.id in foes or not sheet.hidden)
    names, believed = {sheet.name for sheet in sheets}, game.believed
    whole = {name: getattr(believed if name in believed.parts else game, name) for name in believed.PARTS}
    links = (*whole["links"], *(e for e in game.links if foes and e.foes and e not in whole["links"]))
    lists = sorted({e.id: e for e in (*game.lists, *game.veiled_lists)}.values(), key=lambda e: e.id)
    return whole | {
        "sheets": sheets,
        "links": tuple(e for e in links if not e.secret and names >= {e.character, e.target}),
        "gathering": None if whole["gathering"] and whole["gathering"].call.secret else whole["gathering"],
        "lists": tuple(e for e in lists if not e.call.secret and e.character in names),
        "rolls": tuple(known_roll(each) for each in game.rolls if not each.call.secret),
        "offers": tuple(each for each in game.offers if not each.secret),
        "questions": tuple(each for each in game.questions if not each.command.secret),
        "veiled": (),
        "veiled_lists": (),
        "withheld": (),
        "believed": type(believed)(),
    }


def known_roll(roll: Roll) -> Roll:
    """An open roll as the players know it. Whatever secrets add to it is one amount, with no name."""
    secret = [*(e.amount for e in roll.terms if e.secret), *(e.amount for e in roll.aids if e.secret)]
    if not secret:
        return roll
    terms = [each for each in roll.terms if not each.secret]
    terms += [Term(label=FROM_THE_MC, amount=sum(secret))] if sum(secret) else []
    return roll.but(terms=tuple(terms), aids=tuple(each for each in roll.aids if not each.secret))


def marked(game: Game, command: Command, aloud: bool) -> Command:
    """The MC's command, with the hidden foes whom it names. Unless it was said aloud, it waits for them."""
    if command.seat or command.intent in ("reveal", "add_boundary") or (command.secret and not command.foes):
        return command
    if command.intent == "add_npc":  # Foes begin hidden.
        return command if aloud else command.but(secret=True)
    names = [name for slot in WHO if (name := command.said(slot))]
    texts = [*map(command.said, _FREE_TEXT), *(command.model_extra or {}).values()]
    texts += (name for name in names if not game.find(name))
    foes = {sheet.id for sheet in game.sheets if sheet.hidden and sheet.name in names}
    foes |= named_in(game, *(text for text in texts if isinstance(text, str)))
    if foes.issubset(command.foes):
        return command
    command = command.but(foes=tuple(sorted({*foes, *command.foes})))
    return command if aloud else command.but(secret=True)


def inherited(game: Game, command: Command) -> Command:
    """A command that draws on an outcome, or helps a roll, waits for the same foes as that does."""
    source = command.draws_on[0] if command.draws_on else command.amends
    calls = [
        *(e.call for e in game.rolls if e.id == source),
        *(e.call for e in game.lists if e.roll == source),
    ]
    hidden = {sheet.id for sheet in game.sheets if sheet.hidden}
    foes = {foe for call in calls if call.secret == command.secret for foe in call.foes} & hidden
    if any(call.secret and not call.foes for call in calls):
        return command.but(foes=())
    return command.but(foes=tuple(sorted({*foes, *command.foes}))) if foes else command


def named_in(game: Game, *texts: str) -> set[int]:
    """The ids of the hidden sheets that some words name: in whole, by a telling part, or misspelt."""
    if not (hidden := [sheet for sheet in game.sheets if sheet.hidden]):
        return set()
    said = f" {fold(' '.join(texts))} "
    for name in sorted(_names(sheet for sheet in game.sheets if not sheet.hidden), key=len, reverse=True):
        if not any(f" {name} " in f" {longer} " and f" {longer} " in said for longer in _names(hidden)):
            said = said.replace(f" {name} ", " ")  # "Guard 2" does not name Guard.
    words = set(said.split())

    def is_meant(part: str) -> bool:
        slips = (word for word in words if len(part) > 3 and not is_real(word))
        return part in words or any(OSA.distance(part, word) <= 1 + (len(part) > 6) for word in slips)

    def is_named(name: str) -> bool:
        telling = (part for part in name.split() if len(part) > 2 and (part == name or not is_common(part)))
        return f" {name} " in said or any(map(is_meant, telling))

    return {sheet.id for sheet in hidden if any(map(is_named, _names([sheet])))}


def _names(sheets: Iterable[Sheet]) -> list[str]:
    return [folded for sheet in sheets for name in (sheet.name, *sheet.aliases) if (folded := fold(name))]
