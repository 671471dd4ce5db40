"""A game of format 1, as today's. No rules are needed for it, so it is done whenever one is read."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from assistant.first_release import saved
from assistant.rules.command import MAX_AMOUNT, Command
from assistant.rules.game import Aid, Game, Offer, OpenList, Question, Rival, Roll, Source
from assistant.rules.sheet import MAX_BONUS, ON, Sheet
from assistant.values import MAX_TEXT, Tier

PACK = "coterie"

_LEVELS = ("hunger", "humanity", "stains", "xp")
_LISTS = ("alleviate", "conditions", "crossed", "immunities", "used_this_scene")
_USUAL_BOXES = 6  # which now follow Blood Potency
_FIRST_ID, _IDS = -(10**9), 5 * 10**8  # far from any that play gives out


def upgraded(old: saved.Game, sheets: Sequence[Sheet] | None = None) -> Game:
    """`sheets` are those of an export, whose characters have been read already."""
    if old == saved.Game() and not sheets:
        return Game()
    rolls = {each.id: roll(each) for each in old.rolls}
    fed = {*old.fed, *(each.call.character for each in old.rolls if each.call.move == "feed")}
    marked = [
        each.but(sample=old.sample == "playing").with_tag("fed", (ON,) * (each.name in fed))
        if each.kind == "character"
        else each
        for each in (_sheets(old.characters) if sheets is None else sheets)
    ]

    def source(roll_id: int, tier: Tier | None = None) -> Source:
        return roll_id, rolls[roll_id].tier if roll_id in rolls else tier

    lists = {
        each: OpenList(
            call=command(each.call),
            source=source(each.roll, each.tier),
            **each.model_dump(exclude={"call", "owes_harm"}),
        )
        for each in old.lists
    }
    owed = (_owed(new) for each, new in lists.items() if each.owes_harm)
    return Game(
        pack=PACK,
        sheets=tuple(marked),
        veiled=tuple(veil for each in marked if (veil := _veil(each, old.rolls)) != each),
        lists=tuple(each for each in lists.values() if each.pick),
        offers=tuple(offer(each, source(each.roll)) for each in old.offers if each.taken_by is None),
        questions=(*owed, *_questions(old.questions)),
        rolls=tuple(rolls[each.id] for each in old.rolls),
        sample_offered=old.sample == "offered",
        serial=old.roll_serial,
        **{key: getattr(old, key) for key in ("night", "scene", "clocks", "dice", "list_serial")},
    )


def _sheets(characters: Iterable[saved.Character]) -> Iterator[Sheet]:
    taken: set[int] = set()
    for old in characters:
        # Made from the name, so that it is the same in each game that undo reaches.
        number = _FIRST_ID + zlib.crc32(old.name.encode()) % _IDS
        while number in taken:
            number += 1
        taken.add(number)
        tags = {
            "predator": (old.predator,) if old.predator else (),
            "advanced": old.advanced,
            "resources": old.resources,
        }
        sheet = Sheet(
            id=number,
            scores=old.stats | old.resonances,
            tracks={} if old.harm_boxes == _USUAL_BOXES else {"harm_boxes": old.harm_boxes},
            tags=tags,
            **old.model_dump(include={"name", "aliases", "sounds_like", "pronouns"}),
        )
        yield with_tracks(sheet, old)


def with_tracks(sheet: Sheet, old: saved.Tracks) -> Sheet:
    tracks = {
        key: level for key, level in sheet.tracks.items() if key in ("harm_boxes", "blood_potency", "armour")
    }
    tracks |= {key: getattr(old, key) for key in _LEVELS} | {**old.surges} | {**old.harm}
    tags = sheet.tags | {key: getattr(old, key) for key in _LISTS}
    tags |= {"frenzy": (ON,) * old.frenzy, "blush": (ON,) * old.blush}
    tags = {key: items for key, items in tags.items() if items}
    return sheet.but(tracks=tracks, tags=tags, bonuses=old.bonuses, holds=old.holds)


def _veil(sheet: Sheet, rolls: Iterable[saved.Roll]) -> Sheet:
    """The players have seen every number already, but not what a secret roll says of itself."""
    secret = {each.id: each for each in rolls if each.call.secret}
    steps = (step for each in secret.values() if each.call.character == sheet.name for step in each.steps)
    immunities = {step.what for step in steps if step.do == "immunity"}
    return sheet.with_tag(
        "immunities", tuple(e for e in sheet.tagged("immunities") if e not in immunities)
    ).but(
        holds=tuple(hold for hold in sheet.holds if not hold.secret),
        bonuses=tuple(bonus for bonus in sheet.bonuses if bonus.roll not in secret),
    )


def command(call: saved.Call) -> Command:
    return said("move" if call.move else "roll", call.model_dump(exclude_defaults=True))


def said(intent: str, slots: Mapping[str, Any], seat: str | None = None) -> Command:
    """Within today's limits, which the first release did not have."""
    slots = {slot: value for slot, value in slots.items() if slot not in ("thrown", "not")}
    for slot, most in (("plus", MAX_BONUS), ("weapon", MAX_AMOUNT)):
        slots |= {slot: max(-most, min(slots[slot], most))} if slot in slots else {}
    for slot in ("against", "resource"):
        words = slots.pop(slot, None) or ""
        slots |= {slot: words[:MAX_TEXT]} if any(map(str.isalnum, words[:MAX_TEXT])) else {}
    return Command.model_validate(slots | {"intent": intent} | ({"seat": seat} if seat else {}))


def roll(old: saved.Roll) -> Roll:
    modifier = sum(each.amount for each in (*old.parts, *old.aids))
    thrown, total = old.dice.sum, old.dice.sum + modifier
    hit: Tier = "partial" if total <= 9 else "advanced" if total >= 12 and old.can_advance else "full"
    tier = old.ruled or ("miss" if thrown == 2 or (total <= 6 and thrown != 12) else hit)
    helpers = ((aid, *aid.label.rpartition("'s ")) for aid in old.aids)
    return Roll(
        id=old.id,
        call=command(old.call).but(tier=old.ruled, amends=old.amends),
        dice=old.dice,
        scores={slot: score for slot in ("stat", "resonance") if (score := getattr(old, slot))},
        edge=old.edge,
        terms=tuple(
            part.but(label=part.label.title()) if part.label == old.stat else part for part in old.parts
        ),
        aids=tuple(
            Aid(roll=a.roll, character=who, label=what, amount=a.amount) for a, who, _, what in helpers
        ),
        can_advance=old.can_advance,
        modifier=modifier,
        tier=tier,
        messy={2: "failure"}.get(thrown) if tier == "miss" else {12: "critical"}.get(thrown),
        used=old.used,
    )


def offer(old: saved.Offer, source: Source) -> Offer:
    return Offer(character=old.character, source=source, when=old.when, bonus=old.bonus, secret=old.secret)


def _owed(waiting: OpenList) -> Question:
    name, secret = waiting.character, waiting.call.secret
    owed = Command(intent="gain", character=name, track="superficial", secret=secret, draws_on=waiting.source)
    return Question(line=(owed,), wants="owed", prompt=f"MC, how much Harm does {name} take?")


def _questions(questions: Iterable[saved.Question]) -> Iterator[Question]:
    for old in questions:
        with suppress(ValidationError):  # Its answer would have been refused as out of range.
            asking = said(old.intent, old.slots, old.seat)
            one_die = old.intent.endswith("_check") or asking.move == "blush_of_life"
            rivals = (
                Rival(label=e["label"], line=(said(e["intent"], e["slots"], old.seat),)) for e in old.rivals
            )
            yield Question(
                line=(asking,),
                wants="check_dice" if old.wants == "dice" and one_die else old.wants,
                prompt=old.prompt,
                rivals=tuple(rivals),
                fresh=old.fresh,
            )


def who_fed(tonight: Iterable[Mapping[str, Any]]) -> list[str]:
    """Only the log knew it. `tonight` is the data of the night's entries, in order."""
    calls = {
        data["about"][0]: data["slots"]
        for data in tonight
        if "about" in data and "move" in data.get("slots", ())
    }
    return sorted({str(call.get("character")) for call in calls.values() if call["move"] == "feed"})
