"""Who is in the game: adding, naming and removing characters and NPCs, and the guided set-up."""

import re
from collections import Counter
from collections.abc import Collection

from assistant.english import listing, plural
from assistant.pack import Pack
from assistant.pack.schema import Archetype, Playbook
from assistant.rules import effects, keeping, lists, profiles
from assistant.rules.command import WHO, Command, Missing, Refusal
from assistant.rules.events import Asked, Follows
from assistant.rules.game import MAX_SHEETS, Game, Question, renamed
from assistant.rules.names import given_name, warning
from assistant.rules.play import Play
from assistant.rules.scope import Scope
from assistant.rules.sheet import MAX_ALIASES, Sheet
from assistant.understanding import fold, sounds_alike
from assistant.values import MAX_NAME

_NOBODY = {
    *("i", "me", "you", "he", "him", "she", "her", "it", "we", "us", "they", "them", "who"),
    *("someone", "somebody", "nobody", "anyone", "everyone"),
}
# What the grammar could not read for a sheet, as against "the man with the scar" or "Man with No Name".
_UNREAD = re.compile(r" (?:with|who has|carrying) (?!the |no )([a-z\d].*)")


def joined(game: Game, sheet: Sheet) -> Game:
    """With one more sheet. A character of the table's own sends the untouched samples away."""
    return added(with_own_characters(game) if sheet.kind == "character" and not sheet.sample else game, sheet)


def untouched(game: Game) -> list[str]:
    """The samples that nobody has used. Once the first scene is over, they are all in the story."""
    if (game.night, game.scene) != (1, 1):
        return []
    held = (*game.rolls, *game.lists, *game.links, *(game.fight.totals if game.fight else ()))
    used = {*(each.character for each in held), *(link.target for link in game.links)}  # type: ignore[attr-defined]
    used |= {each.said(slot) for asked in game.questions for each in asked.line for slot in WHO}
    return [sheet.name for sheet in game.sheets if sheet.sample and sheet.name not in used]


def with_own_characters(game: Game) -> Game:
    """Without the untouched samples. The rest are the table's own from now on."""
    game = game.without(*leaving) if (leaving := untouched(game)) else game
    return adopted(game, [sheet.name for sheet in game.sheets]).but(sample_offered=False)


def adopted(game: Game, names: Collection[object]) -> Game:
    """With these samples as the table's own."""
    sheets = (each.but(sample=False) if each.sample and each.name in names else each for each in game.sheets)
    return game.but(sheets=tuple(sheets))


def added(game: Game, sheet: Sheet) -> Game:
    if len(game.of_kind(sheet.kind)) >= (most := MAX_SHEETS[sheet.kind]):
        what = "characters" if sheet.kind == "character" else "NPCs"
        raise Refusal(f"A campaign holds at most {most} {what}. Remove one first.")
    sheet = sheet.but(id=sheet.id or game.serial + 1)
    return game.but(sheets=(*game.sheets, sheet), serial=max(game.serial, sheet.id))


def with_group(pack: Pack, game: Game) -> Game:
    if pack.group is None or game.of_kind("group"):
        return game
    return game.but(sheets=(*game.sheets, Sheet(name=pack.group.name, id=-1, kind="group", pronouns="it")))


def with_sample(pack: Pack, game: Game) -> Game:
    """A campaign that has had no characters plays with the pack's."""
    if not game.sample_offered or game.characters:
        return game
    for number, given in enumerate(pack.characters, 2):
        sheet = profiles.read(pack, given, "characters").but(sample=True, id=-number)
        game = game if game.find(sheet.name) else joined(game, sheet)
    return game.but(sample_offered=False, trail=None)


def resolve_new(pack: Pack, game: Game, command: Command) -> Command:
    if more := _UNREAD.search(command.name or ""):
        raise Refusal(f'I cannot put "{more[1]}" on a new sheet. Add the name alone, and then say the rest.')
    name = given_name(command)
    return _resolved_playbook(pack, command).but(character=name, name=name)


def add_character(play: Play) -> Play:
    pack, command, name = play.pack, play.command, play.command.character or ""
    leaving = untouched(play.game)
    careful = warning(name, (sheet for sheet in play.game.sheets if sheet.name not in leaving))
    playbook, archetype = _playbook(play)
    sheet = Sheet(name=name, id=play.action.id, scores=archetype.scores if archetype else {})
    what = " ".join(each.name for each in (playbook, archetype) if each)
    play = play._replace(game=joined(play.game, sheet))
    play = play.said(f"Added {name}{what and f', a {what}'}", "total").said(careful)
    if leaving:
        way_out = f'To have both, say "undo", then "keep the sample {pack.party}"'
        play = play.said(f"{gone(pack, leaving)} {way_out}")
    if playbook:
        play = effects.apply(play._replace(call=command.but(move=command.playbook)), playbook.effects)
    play = effects.fire(play._replace(call=command), "character", name)
    if command.guided:
        return play.told(Follows(Command(intent="guide", character=name)))
    scored = archetype or play.sheet.scores
    return play.said(profiles.scores(pack, play.sheet), "colour") if scored else _next_score(play, None)


def _playbook(play: Play) -> tuple[Playbook | None, Archetype | None]:
    playbook = play.pack.playbooks.get(play.command.playbook or "")
    archetype = playbook.archetypes.get(play.command.archetype or "") if playbook else None
    if playbook and play.command.archetype and not archetype:
        kinds = listing((each.name for each in playbook.archetypes.values()), "or")
        raise Refusal(f"A {playbook.name} is a {kinds}.")
    return playbook, archetype


def take_playbook(play: Play) -> Play:
    (playbook, archetype), sheet = _playbook(play), play.sheet
    if playbook is None or sheet.kind != "character":
        raise Refusal("Name a character, and a playbook of this table's books.")
    if had := sheet.tagged(play.pack.book.playbook):
        raise Refusal(f"{sheet.name} is already a {had[0]}.")
    play = play.with_sheet(sheet.but(scores=sheet.scores | (archetype.scores if archetype else {})))
    play = play.said(f"{sheet.name} is a {' '.join(e.name for e in (playbook, archetype) if e)}", "total")
    return effects.apply(play._replace(call=play.command.but(move=play.command.playbook)), playbook.effects)


def _resolved_playbook(pack: Pack, command: Command) -> Command:
    """An archetype that only one playbook has names that playbook."""
    if command.playbook or not command.archetype:
        return command
    fitting = [key for key, each in pack.playbooks.items() if command.archetype in each.archetypes]
    if len(fitting) != 1:
        raise Refusal(f"Say which playbook too: {listing(map(pack.title, fitting or pack.playbooks), 'or')}.")
    return command.but(playbook=fitting[0])


def gone(pack: Pack, names: list[str]) -> str:
    if len(names) == len(pack.characters):
        return f"The sample {pack.party} leaves."
    return f"The unused sample{'s leave' if names[1:] else ' leaves'}: {listing(names)}."


def _next_score(play: Play, after: str | None) -> Play:
    pack, scope, name = play.pack, play.scope(), play.sheet.name
    rows = [row for row in pack.side_rows if scope.holds(row.counts)]
    rows += [] if any(scope.holds(row.needed) and scope.holds(row.replaces) for row in rows) else [pack.stats]
    if play.command.keep:  # What an archetype has given is not asked for again.
        rows = [
            row for row in rows if after in row.names or not all(e in play.sheet.scores for e in row.names)
        ]
    wanted = [score for row in rows for score in row.names]
    following = wanted[wanted.index(after) + 1 :] if after in wanted else wanted
    if not following or play.command.finish:
        # A playbook's list has waited behind these questions.
        own = (each for each in play.game.lists if each.call.move in pack.playbooks)
        play = play.told(
            *(lists.shown(pack, play.game, e) for e in own if after and e.call.character == name)
        )
        return play.said(f"{name} is ready. {profiles.scores(pack, play.sheet)}", "total", last=True)
    asking = Command(intent="setup", character=name, score=following[0], seat=play.command.seat)
    asking = asking.but(keep=True) if play.command.keep else asking
    hint = "" if after else ' Say a number, "skip" or "done".'
    prompt = f"{name}'s {pack.title(following[0])}?{hint}"
    return play.told(Asked(Question(line=(asking,), wants="setup", prompt=prompt)))


def setup(play: Play) -> Play:
    return _next_score(play if play.command.value is None else keeping.set_score(play), play.command.score)


def meet(play: Play) -> Play:
    """Whoever a command names, and the game does not know, joins it as an NPC."""
    for place, slot in enumerate(("character", "target")):
        said = play.call.said(slot)
        if said is None or play.game.find(said):
            continue
        if fold(said) in _NOBODY:
            raise Refusal(f'Say who "{said}" is, by name.')
        name = given_name(Command(intent="", name=said))
        known = next((sheet for sheet in play.game.sheets if fold(sheet.name) == fold(name)), None)
        if known is None:
            careful = warning(name, play.game.sheets)
            number = -(2 * play.action.id + place + 100)
            known = Sheet(name=name, id=number, kind="npc", hidden=play.call.secret)
            play = play._replace(game=joined(play.game, known))
            play = play.said(f"{name} is new, and is now an NPC", last=True).said(careful, last=True)
        play = play._replace(call=play.call.but(**{slot: known.name}))
    return play


def _others(play: Play) -> list[Sheet]:
    if play.sheet.kind == "group":
        raise Refusal(f"That is for a character or an NPC, not for {play.sheet.name}.")
    return [sheet for sheet in play.game.sheets if sheet is not play.sheet]


def rename(play: Play) -> Play:
    old, new = play.sheet, given_name(play.command)
    careful = warning(new, _others(play))
    game = _with_new_name(renamed(play.game, old.name, new), old.name, new)
    return play._replace(game=game).said(f"{old.name} is now {new}", "total").said(careful)


def _with_new_name(game: Game, old: str, new: str) -> Game:
    """The rest of a rename, here and on the trail: how the old name was said, and tags that hold it."""
    unsaid = {} if sounds_alike(old, new) else {"sounds_like": None}

    def mended(sheet: Sheet) -> Sheet:
        tags = {key: tuple(new if e == old else e for e in items) for key, items in sheet.tags.items()}
        return sheet.but(tags=tags, **({"sample": False} | unsaid if sheet.name == new else {}))

    if trail := game.trail:
        actions = (
            each.but(command=each.command.but(text=new)) if each.command.text == old else each
            for each in trail.actions
            if not (unsaid and (each.command.intent, each.command.character) == ("pronounce", new))
        )
        trail = trail.but(start=_with_new_name(trail.start, old, new), actions=tuple(actions))
    return game.but(
        sheets=tuple(map(mended, game.sheets)), veiled=tuple(map(mended, game.veiled)), trail=trail
    )


def nickname(play: Play) -> Play:
    sheet, alias = play.sheet, given_name(play.command)
    careful = warning(alias, _others(play))
    aliases = tuple(each for each in sheet.aliases if fold(each) != fold(alias))
    if play.command.drop:
        if aliases == sheet.aliases:
            raise Refusal(f"{alias} is not a nickname of {sheet.name}.")
        return play.with_sheet(sheet.but(aliases=aliases)).said(f"{sheet.name} is no longer {alias}", "total")
    if len(aliases) >= MAX_ALIASES:
        raise Refusal(
            f'{sheet.name} has {MAX_ALIASES} nicknames. Say "stop calling {sheet.name}" one of them.'
        )
    play = play.with_sheet(sheet.but(aliases=(*aliases, alias)))
    return play.said(f"{sheet.name} also answers to {alias}", "total").said(careful)


def played_by(play: Play) -> Play:
    """One player may have several characters, and then their name alone picks none of them."""
    sheet = play.sheet
    if play.command.drop:
        return play.with_sheet(sheet.but(player=None)).said(f"{sheet.name} has no player", "total")
    player = given_name(play.command)
    careful = warning(player, _others(play))
    return (
        play.with_sheet(sheet.but(player=player))
        .said(f"{sheet.name} is played by {player}", "total")
        .said(careful)
    )


def pronounce(play: Play) -> Play:
    sound = (play.command.name or "")[:MAX_NAME]
    return play.with_sheet(play.sheet.but(sounds_like=sound)).said(
        f"{play.sheet.name} is said {sound}", "total"
    )


def set_pronouns(play: Play) -> Play:
    pronouns = given_name(play.command.but(name=play.command.pronouns)).lower()
    return play.with_sheet(play.sheet.but(pronouns=pronouns)).said(
        f"{play.sheet.name} goes by {pronouns}", "total"
    )


def remove(play: Play) -> Play:
    name = play.sheet.name
    _others(play)
    ties = Counter(each.kind for each in play.game.links if name in (each.character, each.target))
    lost = [plural(count, play.pack.links[kind].name) for kind, count in ties.items()]
    if not play.command.confirmed:
        what = listing([name, "their sheet", *lost])
        raise Missing("confirm", f'Remove {what}? Say "confirm remove {name}".')
    return play._replace(game=play.game.without(name)).said(f"Removed {listing([name, *lost])}", "total")


def sample(play: Play) -> Play:
    pack, game = play.pack, play.game
    if not pack.characters:
        raise Refusal('This game comes with no sample. Say "add a character called" and a name.')
    if game.characters and not any(game.find(each.get("name")) for each in pack.characters):
        raise Refusal(f"This campaign has its own characters. The sample {pack.party} is for an empty one.")
    game = with_sample(pack, game.but(sample_offered=True)).but(sample_offered=False)
    cast = [sheet.name for sheet in game.characters]
    game, names = adopted(game, cast), listing(cast)
    if play.command.keep:
        return play._replace(game=game).said(f"{names} are yours to keep", "total")
    tip = Scope(pack, game.characters[0]).fill(pack.tips.roll)
    return play._replace(game=game).said(f'The sample {pack.party} is {names}. Try "{tip}"', "total")
