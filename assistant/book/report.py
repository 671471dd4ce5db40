"""What was understood of a book, and what was left as text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import shorten

from assistant.book.teaching import Lesson
from assistant.english import listing, plural
from assistant.pack import Pack
from assistant.pack.formulas import items, names
from assistant.pack.moves import Effect, Move
from assistant.values import ROLL_TIERS

_WIDTH = 150


def report(pack: Pack, lesson: Lesson) -> Iterator[str]:
    chapter = lesson.chapter
    if lesson.state == "empty":
        yield " ".join((f"{lesson.source} has no moves, powers or playbooks to add.", *chapter.notes[:1]))
        return
    if lesson.state in ("same", "edited"):
        edits = ", with your edits" if lesson.state == "edited" else ""
        yield f"{chapter.title} is already there{edits}. Nothing changed."
        return
    keys = [*chapter.playbooks, *chapter.moves]
    yield f"{'Added' if lesson.state == 'new' else 'Updated'} {chapter.title}: {counted(pack, keys)}."
    for key in keys:
        understood = _playbook(pack, key) if key in chapter.playbooks else _move(pack, key)
        yield f"  {pack.title(key)}: {'; '.join(understood)}."
        yield from (
            f"      Left as text: {shorten(each, _WIDTH, placeholder='...')}" for each in chapter.left[key]
        )
    yield from (f"  {note}" for note in chapter.notes)


def counted(pack: Pack, keys: Iterable[str]) -> str:
    kinds = Counter("playbook" if key in pack.playbooks else "power" for key in keys)
    return listing(plural(kinds[kind], kind) for kind in ("playbook", "power") if kinds[kind]) or "no moves"


def _playbook(pack: Pack, key: str) -> Iterator[str]:
    playbook = pack.playbooks[key]
    archetypes = listing((each.name for each in playbook.archetypes.values()), "or")
    yield f"a playbook, as {archetypes}" if archetypes else "a playbook, with no archetype"
    for tag, many in Counter(each.tag for each in playbook.effects if each.tag).items():
        yield from [f"{pack.tags[tag].name}{f' ({many})' * (many > 1)}"] if tag != pack.features else []
    yield from _effects(pack, playbook, [each for each in playbook.effects if each.choose])


def _move(pack: Pack, key: str) -> Iterator[str]:
    move = pack.moves[key]
    told = [f"level {move.facts['level']}"] if "level" in move.facts else []
    told += ["passive, as text"] * move.passive + list(_effects(pack, move, move.effects))
    if move.has_roll:
        added = " or ".join(map(pack.title, move.stats))
        extras = (
            f"with {each.edge}" if each.edge else f"plus {pack.title(each.amount)}" for each in move.modifiers
        )
        told.append(" ".join(filter(None, ("roll", added, *extras, "(it asks which)" * bool(move.needs)))))
    for tier in (each for each in reversed(ROLL_TIERS) if getattr(move, each)):
        effects = ", ".join(_effects(pack, move, move.outcome(tier).effects))
        told.append(f"{pack.tier(tier).range.partition(',')[0]}: {effects or 'text'}")
    yield from told or ["text"]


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
            yield f"Hold {_amount(pack, effect.hold, False)}, for {plural(len(move.questions), 'use')}"
        elif bonus := effect.bonus:
            what = f"{bonus.edge or _amount(pack, bonus.amount)} {'Ongoing' if bonus.ongoing else 'Forward'}"
            only = f" to {listing(map(pack.title, items(bonus.only)), 'or')}" if bonus.only else ""
            yield what + only + f" for {bonus.uses} rolls" * (bonus.uses != "1")


def _amount(pack: Pack, formula: str, signed: bool = True) -> str:
    sign = "-" if formula.startswith("-") else "+" * signed
    return sign + (listing(map(pack.title, names(formula))) or formula.lstrip("-"))
