"""What was understood of a book, and what was left as text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import shorten

from assistant.book.boons.amounts import OF_HARM
from assistant.book.chapters import Chapter
from assistant.book.teaching import Lesson
from assistant.english import listing, plural
from assistant.pack import Pack
from assistant.pack.formulas import items, names
from assistant.pack.moves import Change, Effect, Modifier, Move
from assistant.values import ROLL_TIERS

_WIDTH = 150


def report(pack: Pack, lesson: Lesson) -> Iterator[str]:
    chapter = lesson.chapter
    if lesson.state == "empty":
        yield " ".join((f"{lesson.source} has no moves or text to add.", *chapter.notes[:1]))
        return
    if lesson.state in ("same", "edited"):
        edits = ", with your edits" if lesson.state == "edited" else ""
        yield f"{chapter.title} is already there{edits}. Nothing changed."
        return
    keys = [*chapter.playbooks, *chapter.moves]
    yield f"{'Added' if lesson.state == 'new' else 'Updated'} {chapter.title}: {counted(pack, keys)}."
    for key in (*keys, *chapter.passives):
        yield from understood(pack, chapter, key)
    yield from [f"  {plural(len(chapter.foes), 'kind')} of foe."] if chapter.foes else []
    yield from (f"  {note}" for note in chapter.notes)


def understood(pack: Pack, chapter: Chapter, key: str) -> Iterator[str]:
    """What was read of one move or playbook, and then each rule in it that was not."""
    read = _playbook(pack, key) if key in chapter.playbooks else _move(pack, key)
    yield f"  {pack.title(key)}: {'; '.join(read)}."
    yield from (f"      Left as text: {shorten(e, _WIDTH, placeholder='...')}" for e in chapter.left[key])


def counted(pack: Pack, keys: Iterable[str]) -> str:
    kinds = Counter("playbook" if key in pack.playbooks else "power" for key in keys)
    return listing(plural(kinds[kind], kind) for kind in ("playbook", "power") if kinds[kind]) or "rules text"


def _playbook(pack: Pack, key: str) -> Iterator[str]:
    playbook = pack.playbooks[key]
    archetypes = listing((each.name for each in playbook.archetypes.values()), "or")
    yield f"a playbook, as {archetypes}" if archetypes else "a playbook, with no archetype"
    scores = [f"{pack.title(each.set)} {each.amount}" for each in playbook.effects if each.set]
    yield from [", ".join(scores)] if scores else []
    for tag, many in Counter(each.tag for each in playbook.effects if each.tag).items():
        yield from [f"{pack.tags[tag].name}{f' ({many})' * (many > 1)}"] if tag != pack.features else []
    yield from _effects(pack, playbook, [each for each in playbook.effects if each.choose])


def _move(pack: Pack, key: str) -> Iterator[str]:
    move = pack.move(key)
    told = [f"level {move.facts['level']}"] if "level" in move.facts else []
    told += ["passive, as text"] * (move.passive and not move.changes) + [
        pack.title(e).lower() for e in move.kinds if e != "everyone"
    ]
    told += [*_effects(pack, move, move.effects), *(_change(pack, each) for each in move.changes)]
    if move.has_roll:
        added = " or ".join(map(pack.title, move.stats))
        extras = (
            f"with {each.edge}" if each.edge else f"plus {_added(pack, each)}" for each in move.modifiers
        )
        told.append(
            " ".join(filter(None, ("roll", added, *extras, "(it asks which)" * ("stat" in move.needs))))
        )
    for tier in (each for each in reversed(ROLL_TIERS) if getattr(move, each)):
        effects = ", ".join(_effects(pack, move, move.outcome(tier).effects))
        told.append(f"{pack.tier(tier).range.partition(',')[0]}: {effects or 'text'}")
    yield from told or ["text"]


def _added(pack: Pack, modifier: Modifier) -> str:
    return (
        f"what is said {modifier.label}" if modifier.amount == "said.amount" else pack.title(modifier.amount)
    )


def _change(pack: Pack, change: Change) -> str:
    amount = change.amount != "0" and _amount(pack, change.amount) + f" {pack.title(change.to)}" * (
        change.to != "roll"
    )
    if change.to in OF_HARM[1:]:
        amount = pack.extras.get(change.to, "").replace("{amount}", change.amount) or amount
    amount = "another stat" if "sheet[stat]" in change.amount else amount
    lifts = (f"a {was} as a {now}" for was, now in change.tiers.items())
    what = listing(
        filter(None, (amount, change.edge, *lifts, *_effects(pack, Move(name="it"), change.effects)))
    )
    own = "its own roll" if "move == feature" in (change.condition or "") else "any roll"
    rolls = (
        pack.checks[change.to].name
        if change.to in pack.checks
        else listing(map(pack.title, change.only), "or")
    )
    return f"{'offers' if change.when else 'applies'} {what} on {rolls or own}"


def _effects(pack: Pack, move: Move, effects: Iterable[Effect]) -> Iterator[str]:
    for effect in effects:
        if effect.check:
            edge = {"1": " with advantage", "-1": " with disadvantage"}.get(effect.advantage, "")
            yield pack.checks[effect.check].name + edge
        elif effect.choose:
            who = "the MC" if effect.chooser == "mc" else "the player"
            yield f"{who} picks {effect.pick} of {len(move.lists[effect.choose])}"
        elif track := effect.add or effect.set:
            yield f"{pack.title(track)} {_amount(pack, effect.amount, signed=bool(effect.add))}"
        elif effect.hold:
            uses = f", for {plural(len(move.questions), 'use')}" if move.questions else ""
            yield f"Hold {_amount(pack, effect.hold, False)}{uses}"
        elif effect.tag and effect.tag in pack.book.lasting.values():
            yield pack.tags[effect.tag].name.lower()
        elif bonus := effect.bonus:
            what = f"{bonus.edge or _amount(pack, bonus.amount)} {'Ongoing' if bonus.ongoing else 'Forward'}"
            only = f" to {listing(map(pack.title, items(bonus.only)), 'or')}" if bonus.only else ""
            yield (
                "an offer of " * bool(bonus.when)
                + what
                + only
                + " for an ally" * (effect.on == "target")
                + f" for {bonus.uses} rolls" * (bonus.uses != "1")
            )


def _amount(pack: Pack, formula: str, signed: bool = True) -> str:
    sign = "-" if formula.startswith("-") else "+" * signed
    return sign + (listing(map(pack.title, names(formula))) or formula.lstrip("-"))
