"""From what was understood to commands: a table's own sayings, answers in loose words, and doubts."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from assistant.conversation import suggestions
from assistant.conversation.sitting import Sitting
from assistant.english import listing
from assistant.pack import Pack
from assistant.pack.words import NAME, plainly
from assistant.rules import questions
from assistant.rules.command import MAX_AMOUNT, Command, Refusal
from assistant.rules.game import Game, Question, Rival
from assistant.rules.sheet import MAX_BONUS
from assistant.understanding import Intent, Phrasebook, Reading
from assistant.values import MAX_TEXT, key_of

_MOST_RIVALS = 4
_MOST_NAMES = 8
_STAND_IN = "me"
_FEATURE = re.compile(
    r" (?P<how>with|using|uses)(?: his| her| their| my)? (?P<name>[A-Z][\w'’-]+(?: [A-Z][\w'’-]+)*)"
)


def command(intent: str, slots: dict[str, Any], seat: str | None, list_id: int | None = None) -> Command:
    """A command, or a refusal of what is out of range in it."""
    slots = {slot: value for slot, value in slots.items() if slot != "not"}
    if "double" in slots:
        slots["dice"] = [slots.pop("double")] * 2 + slots.get("dice", [])
    if "total" in slots:
        slots |= {"dice": [slots.pop("total")], "reported": True}
    if "yeses" in slots:
        slots["numbers"] = [number for number, yes in enumerate(slots.pop("yeses"), 1) if yes]
        intent = intent if slots["numbers"] else "skip"
    slots = {slot: re.sub(r"(?i)^called ", "", v) if isinstance(v, str) else v for slot, v in slots.items()}
    where = {"seat": seat} | ({} if list_id is None else {"list_id": list_id})
    try:
        return Command.model_validate(slots | where | {"intent": "answer" if intent == "owed" else intent})
    except ValidationError as error:
        slot, given = error.errors()[0]["loc"][0], error.errors()[0]["input"]
        if isinstance(given, str):
            raise Refusal(f"Give the {slot} in 1 to {MAX_TEXT} letters.") from None
        if slot == "plus":
            raise Refusal(
                f"A modifier runs from -{MAX_BONUS} to +{MAX_BONUS}, so {given} is too much."
            ) from None
        raise Refusal(
            f"{str(given)[:20]} is out of range here. Give a number from 0 to {MAX_AMOUNT}."
        ) from None


def meaning(
    sitting: Sitting, reading: Reading, heard: str, book: Phrasebook, list_id: int | None
) -> Sequence[Command] | Question:
    """The line's commands, which are none if it has no meaning; or the question that would settle it."""
    if reading.unsure or not reading.intent:
        reading = _pasted_option(heard, book) or reading
    reading = _simplest(reading)
    if _unknown_feature(sitting, reading, heard, book):
        return []
    if (intent := reading.intent) is None:
        loose = None if reading.unknown else _loosely(sitting, heard)
        return [command(*loose, sitting.seat, list_id)] if loose else []

    def line(first: Intent) -> tuple[Command, ...]:
        meant = (_meant(sitting, each, heard, book) for each in (first, *reading.more))
        return tuple(command(name, slots, sitting.seat, list_id) for name, slots in meant)

    tied = (intent, *reading.rivals)
    rivals = {
        _label(sitting.pack, each, [other for other in tied if other is not each]): each
        for each in tied[::-1]
    }
    labels = [label for label in reversed(rivals) if label][:_MOST_RIVALS]
    if len(labels) > 1 and list_id is None:
        choices = tuple(Rival(label=label, line=line(rivals[label])) for label in labels)
        asking = Command(
            intent="which", seat=sitting.seat, secret=choices[0].line[0].secret and not sitting.seat
        )
        return Question(line=(asking,), wants="rival", prompt=f"{listing(labels, 'or')}?", rivals=choices)
    if reading.unsure:
        guess = line(intent)
        prompt = f'Did you mean {described(sitting.pack, (intent, *reading.more))}? If so, say "do that".'
        asking = Command(intent="which", seat=sitting.seat, secret=guess[0].secret and not sitting.seat)
        return Question(line=(asking,), wants="doubt", prompt=prompt, rivals=(Rival(label="", line=guess),))
    return line(intent)


def _meant(sitting: Sitting, intent: Intent, heard: str, book: Phrasebook) -> tuple[str, dict[str, Any]]:
    slots = dict(intent.slots)
    if intent.name == "house_phrase":
        # Read about a stand-in, so that a name is never taken for part of the command.
        standing_in = Phrasebook(book.grammar, {"character": suggestions.stand_in(_STAND_IN)})
        meant = (
            standing_in.read(slots["means"].replace(NAME, _STAND_IN)).intent
            or book.read(slots["means"]).intent
        )
        if meant is None:
            raise Refusal(f'That saying stands for "{slots["means"]}", which means nothing now.')
        return meant.name, {
            k: slots.get("character") if v == _STAND_IN else v for k, v in meant.slots.items()
        }
    if intent.name == "ask_in_words":
        return "ask_anything", slots
    # Two halves of one option's wording are one pick. The same words twice are still a repeat.
    if "options" in slots and 2 * len(set(words := suggestions.telling(heard))) > len(words):
        slots["options"] = list(dict.fromkeys(map(tuple, slots["options"])))
    return intent.name, slots


def _loosely(sitting: Sitting, heard: str) -> tuple[str, dict[str, Any]] | None:
    asked = questions.latest(sitting.game, sitting.seat)
    if asked and asked.wants == "name" and len(heard.split()) <= 30:
        woken = rf"(?i)^(?:hey |ok(?:ay)? )?{re.escape(sitting.wake_word)}\W+"
        return "answer", {"name": re.sub(woken, "", heard).strip(" .!?")}
    return None


def _unknown_feature(sitting: Sitting, reading: Reading, heard: str, book: Phrasebook) -> str | None:
    """The name that a roll is said to be made with, if it is all that stands in the way of the line."""
    found = None if reading.intent and not reading.unsure else _FEATURE.search(heard)
    if (
        not found
        or sitting.pack.knows(key_of(found["name"]))
        or book.read(f"status of {found['name']}").intent
    ):
        return None
    rest = book.read(heard.replace(found[0], " rolls" if found["how"] == "uses" else "")).intent
    return found["name"] if rest and rest.name in ("move", "roll") else None


def _simplest(reading: Reading) -> Reading:
    """Words that fit as one thing or as two are one: "take cover" is not "take" and "cover"."""

    def parts(intent: Intent) -> int:
        return sum(len(value) for value in intent.slots.values() if isinstance(value, list))

    if reading.intent is None or not reading.rivals:
        return reading
    tied = (reading.intent, *reading.rivals)
    first, *rivals = (
        each for each in tied if parts(each) == min(parts(o) for o in tied if o.name == each.name)
    )
    return replace(reading, intent=first, rivals=tuple(rivals))


def _pasted_option(heard: str, book: Phrasebook) -> Reading | None:
    """An option as a sheet prints it, with a remark in brackets after it."""
    shorter = re.sub(r"\(.*", "", heard)
    intent = book.read(shorter).intent if shorter != heard else None
    return Reading(intent) if intent and "options" in intent.slots else None


def described(pack: Pack, intents: Sequence[Intent]) -> str:
    """A reading in a few words, to be checked by eye or ear."""

    def one(intent: Intent) -> str:
        verb = () if intent.name in ("move", "roll") else (intent.name.replace("_", " "),)
        who, rest = intent.slots.get("character"), {k: v for k, v in intent.slots.items() if k != "character"}
        words = filter(None, (*verb, *(_words(pack, slot, value) for slot, value in rest.items())))
        return ", ".join(filter(None, (who, (" " if verb else ", ").join(words))))

    return "; ".join(map(one, intents))


def _label(pack: Pack, intent: Intent, others: list[Intent]) -> str:
    """What sets one reading apart from the others."""
    words = [intent.name.replace("_", " ")] if any(other.name != intent.name for other in others) else []
    own = {
        slot: value for slot, value in intent.slots.items() if any(o.slots.get(slot) != value for o in others)
    }
    return " ".join(filter(None, (*words, *(_words(pack, slot, value) for slot, value in own.items()))))


def _words(pack: Pack, slot: str, value: Any) -> str:
    if slot == "options":
        places = (keys[0].split(".") for keys in value)
        return " ".join(
            plainly(pack.move(m).lists[".".join(name)][int(at) - 1].label) for m, *name, at in places
        )
    if slot == "question":
        move, _, number = value.rpartition(".")
        return plainly(pack.move(move).questions[int(number) - 1].label)
    if slot in ("move", "track", "stat"):
        return pack.title(value)
    return (
        ""
        if slot == "bare"
        else slot
        if value is True
        else listing(value)
        if isinstance(value, list)
        else str(value)
    )


def not_understood(sitting: Sitting, reading: Reading, heard: str, book: Phrasebook) -> str:
    if feature := _unknown_feature(sitting, reading, heard, book):
        return f"I know of no feature called {feature}."
    if reading.unknown:
        names = [sheet.name for sheet in sitting.peopled().game.sheets if sheet.kind != "group"]
        if sitting.seat:
            return f"There is no character called {reading.unknown}."
        few = 0 < len(names) <= _MOST_NAMES
        way_out = (
            f"I know {listing(names)}"
            if few
            else f'add them first, as in "add a character called {reading.unknown}"'
        )
        return f"There is no character called {reading.unknown}; {way_out}."
    if reading.wake_only:
        return "Yes?"
    asked = questions.latest(sitting.game, sitting.seat)
    if asked and asked.fresh and asked.wants != "doubt" and not asked.command.secret:
        return f"I did not catch that. {asked.prompt}"
    if nearest := suggestions.nearest(sitting, heard, book):
        quoted = listing((f'"{each}"' for each in nearest), "or")
        return f"I did not catch that. Did you mean {quoted}?"
    return 'I did not catch that. Say "help" to hear what I know.'


def once(game: Game, line: Sequence[Command], just_rolled: Collection[str]) -> list[Command]:
    """A call that is said again is the same roll: what is new in it amends that, and the rest is dropped."""
    kept = []
    for call in line:
        name = call.character or call.seat
        roll = game.latest_roll(name) if name in just_rolled and call.intent in ("move", "roll") else None
        if call.again or roll is None or not _same_call(call, roll.call):
            kept.append(call)
            continue
        old = roll.call.slots | {
            "dice": list(roll.dice.faces or [roll.total if roll.dice.reported else roll.dice.sum])
        }
        new = {
            slot: v
            for slot, v in call.slots.items()
            if v != old.get(slot) and slot not in ("aim", "reason", "seat", "reported")
        }
        new |= {"reported": True} if call.reported and "dice" in new else {}
        kept += [Command(intent="amend", seat=call.seat, roller=name, **new)] if new else []
    return kept


def narrates(game: Game, line: Sequence[Command]) -> bool:
    """Foes never roll, so "the sheriff slips away" is only the story."""
    movers = (
        game.find(call.character) if call.intent == "move" and call.character else None for call in line
    )
    return all(sheet and sheet.kind == "npc" for sheet in movers)


def _same_call(call: Command, old: Command) -> bool:
    scores = {
        slot: value
        for slot, value in call.slots.items()
        if slot == "stat" or slot in (call.model_extra or ())
    }
    return (
        call.move == old.move
        and call.target in (None, old.target)
        and bool(call.move or scores.items() <= old.slots.items())
    )
