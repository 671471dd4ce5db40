"""A step's events as the night's write-up tells them: what happened, with no dice and no prompts."""

from collections.abc import Iterator, Sequence

from assistant.english import sentence
from assistant.pack import Pack
from assistant.rules.command import Command
from assistant.rules.events import Began, Changed, Event, Retaken, Rolled, Said
from assistant.rules.game import Roll
from assistant.rules.scope import Scope
from assistant.values import Tier

_OUTCOMES: dict[Tier, str] = {
    "miss": "fails",
    "partial": "succeeds, at a cost",
    "full": "succeeds",
    "advanced": "succeeds superbly",
}


def story_lines(pack: Pack, events: Sequence[Event]) -> Iterator[str]:
    call, retaken = Command(intent=""), any(isinstance(event, Retaken) for event in events)
    for event in events:
        match event:
            case Began(command):
                call = command
            case Said(text) if call.list_name and (call.intent == "choose" or call.text):
                yield text.partition(". ")[2] if call.what == "chance" else text  # less "I choose two"
                call = Command(intent="")
            case Rolled(roll, title, was) if is_own(pack, roll) and was != roll.tier:
                yield _rolled(pack, roll, title, again=was is not None)
            case Changed(before, after):
                yield from _changed(Scope(pack, before), Scope(pack, after), call, retaken)


def _changed(was: Scope, now: Scope, call: Command, retaken: bool) -> Iterator[str]:
    """Wounds, and the end of a state whose start was notable."""
    pack = now.pack
    hurt = pack.harm and (pack.tracks[pack.harm].group or pack.harm)
    by = now.total(hurt) - was.total(hurt) if hurt else 0
    if hurt and by < 0 and retaken:
        yield f"{now.sheet.name} is spared {-by} {pack.title(hurt)}."
    if hurt and by > 0:
        struck = call.target == now.sheet.name and call.intent in pack.commands
        yield f"{now.sheet.name} takes {by} {pack.title(hurt)}{f' from {call.character}' * struck}."
    for key, tag in pack.tags.items():
        gone = (item for item in was.sheet.tagged(key) if tag.notable and item not in now.sheet.tagged(key))
        yield from map(sentence, filter(None, (now.given(item=item).fill(tag.lost) for item in gone)))


def is_own(pack: Pack, roll: Roll) -> bool:
    """Whether a roll is one character's moment, rather than initiative or a share in a group's move."""
    return not (pack.move(roll.call.move).together or (roll.call.move and roll.call.move == pack.initiative))


def _rolled(pack: Pack, roll: Roll, title: str, again: bool) -> str:
    call = roll.call
    what = pack.title(call.move) if call.move else f"{pack.title(next(iter(roll.scores.values()), ''))} roll"
    whom = call.aim or call.target
    if pack.move(call.move).amends and pack.move(call.move).title:  # Its title says which way it went.
        what = title.removeprefix(f"{roll.character}, ").partition(" ")[0]
    about = f" {'to' if pack.move(call.move).amends else 'on'} {whom}" if whom else ""
    about += f" ({call.reason})" if call.reason else ""
    outcome = f"{'now ' * again}{_OUTCOMES.get(roll.tier, roll.tier)}{', messily' * bool(roll.messy)}"
    return sentence(f"{roll.character}'s {what}{about} {outcome}")
