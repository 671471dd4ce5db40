"""A step's events as lines. Each audience has events of its own, so nothing here knows of secrets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.english import sentence
from assistant.pack import Pack
from assistant.rules.events import (
    Asked,
    Began,
    Changed,
    Checked,
    Event,
    Held,
    Marked,
    Offered,
    Retaken,
    Rolled,
    Said,
    Waiting,
)
from assistant.rules.game import Offer
from assistant.rules.scope import Scope
from assistant.rules.sheet import Sheet
from assistant.wording import lists, rolls, sheets

_MANY = 3
_DIRECTION = re.compile(r" (?:up|down) to (?=-?\d)")


class Telling(NamedTuple):
    told: list[Said]
    prompts: list[Said]  # read out, but left out of the log

    @property
    def lines(self) -> list[Said]:
        return [*self.told, *self.prompts]


def tell(pack: Pack, events: Sequence[Event]) -> Telling:
    said = list(_happenings(pack, events))
    lead, last = ([line for line in said if line.last == late] for late in (False, True))
    for heading in dict.fromkeys(e.heading for e in events if isinstance(e, Retaken) and e.heading):
        if not lead:
            lead = [Said(heading, "total")]
        else:
            text, short = (words and f"{heading} {words}" for words in (lead[0].text, lead[0].short))
            lead[0] = lead[0]._replace(text=text or "", short=short, weight="total")
    told = [*lead, *_changes(pack, events, lead), *dict.fromkeys(last)]
    return Telling(told, list(_prompts(pack, events)))


def _happenings(pack: Pack, events: Sequence[Event]) -> Iterator[Said]:
    made = [event.roll for event in events if isinstance(event, Rolled) and not event.was]
    alike = len(made) > 1 and len({roll.call.move or str(roll.scores) for roll in made}) == 1
    for event in events:
        match event:
            case Said():
                yield event
            case Checked():
                yield from rolls.check_lines(event)
            case Rolled(roll, was=was):
                headline, *rest = rolls.roll_lines(pack, event)
                together = rolls.in_one_breath(pack, made) if alike and roll is made[0] else ""
                yield from (headline._replace(short=together) if alike and not was else headline, *rest)
            case Offered(offer) if not pack.offers[offer.when].next_ally:
                yield Said(offer_words(pack, offer), "colour", last=True)


def offer_words(pack: Pack, offer: Offer) -> str:
    scope = Scope(pack, Sheet(name=offer.character)).given(bonus=sheets.bonus_words(pack, offer.bonus))
    return scope.fill(pack.offers[offer.when].says) if offer.when in pack.offers else ""


def _changes(pack: Pack, events: Sequence[Event], lead: list[Said]) -> Iterator[Said]:
    names = {event.command.character for event in events if isinstance(event, Began)}
    names |= {event.roll.character for event in events if isinstance(event, Rolled)}
    subject = next(iter(names)) if len(names) == 1 else None
    named = subject and any(subject in line.text for line in lead if line.weight == "total")
    taken_back = any(isinstance(event, Retaken) for event in events)
    dice = any(isinstance(event, Rolled | Checked) for event in events)
    pairs = [e for e in events if isinstance(e, Changed)]
    named = named and len(pairs) < _MANY
    # A roll that opens no list is over in a breath.
    terse = not taken_back and dice and not any(isinstance(event, Waiting) for event in events)
    shared = _shared(pack, pairs) if len(pairs) >= _MANY else {}
    for old, new in sorted(pairs, key=lambda pair: pair[1].name != subject):
        marked = {e.track for e in events if dice and isinstance(e, Marked) and e.character == new.name}
        if line := sheets.changes(
            pack, old, new, bool(named) and new.name == subject, marked, taken_back, shared
        ):
            yield line._replace(short=_DIRECTION.sub(" ", line.short)) if terse and line.short else line
    yield from (Said("", "short", words) for words in shared.values())


def _shared(pack: Pack, pairs: Sequence[tuple[Sheet, Sheet]]) -> dict[str, str]:
    """The tracks that have changed on many sheets, each in one breath."""
    found = {}
    for key, track in pack.tracks.items():
        moved = [(new.name, Scope(pack, old).level(key), Scope(pack, new).level(key)) for old, new in pairs]
        levels = [f"{name} {now}" for name, was, now in moved if was != now]
        if len(levels) >= _MANY and not track.quiet:
            found[key] = sentence(f"{track.name}: {', '.join(levels)}")
    return found


def _prompts(pack: Pack, events: Sequence[Event]) -> Iterator[Said]:
    for event in events:
        if isinstance(event, Held):
            yield from lists.hold_lines(pack, event)
    asked = [event.question for event in events if isinstance(event, Asked)]
    for question in asked:
        # "Roll two dice" is said once, for all who are waited for.
        start, _, end = question.prompt.rpartition(". ")
        again = question is not asked[-1] and asked[-1].prompt.endswith(f". {end}")
        yield Said(question.prompt, "total", f"{start}." if again else None)
    if not asked and (waiting := next((event for event in events if isinstance(event, Waiting)), None)):
        yield from lists.list_lines(waiting)
