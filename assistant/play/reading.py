"""From what was understood to one intent: near ties, house phrases, and answers in loose words."""

import re
from dataclasses import replace

from assistant.play import paraphrases, prose, suggestions
from assistant.play.library import NAME
from assistant.play.memory import Question
from assistant.play.moment import Moment, Slots
from assistant.play.vocabulary import cast
from assistant.rules.moves import Option
from assistant.speaking.lines import fill, listing
from assistant.understanding import Intent, Phrasebook, Reading

_MOST_RIVALS = 4
_MOST_NAMES = 8


def understood(reading: Reading, heard: str, book: Phrasebook) -> Reading:
    """The reading to go by, with a second try at words that the grammar cannot hold."""
    if reading.intent is None and not reading.unknown:
        reading = prose.without_object(heard, book) or reading
    return _simplest(reading)


def _simplest(reading: Reading) -> Reading:
    """Words that fit as one thing or as two are one: "heal aggravated" is not "heal" and "aggravated"."""

    def parts(intent: Intent) -> int:
        return sum(len(value) for value in intent.slots.values() if isinstance(value, list))

    if reading.intent is None or not reading.rivals:
        return reading
    tied = (reading.intent, *reading.rivals)
    first, *rivals = (
        each for each in tied if parts(each) == min(parts(o) for o in tied if o.name == each.name)
    )
    return replace(reading, intent=first, rivals=tuple(rivals))


def not_understood(moment: Moment, reading: Reading, heard: str, book: Phrasebook) -> str:
    if reading.unknown:
        names = [sheet.name for sheet in cast(moment.game)]
        few = 0 < len(names) <= _MOST_NAMES
        if moment.seat:
            return f"There is no character called {reading.unknown}."
        way_out = f"I know {listing(names)}" if few else f'say "add a character called {reading.unknown}"'
        return f"There is no character called {reading.unknown}; {way_out}."
    if reading.wake_only:
        return "Yes?"
    if (asked := moment.question) and asked.fresh and not asked.slots.get("secret"):
        return f"I did not catch that. {asked.prompt}"
    if nearest := suggestions.nearest(moment, heard, book):
        quoted = listing((f'"{each}"' for each in nearest), "or")
        return f"I did not catch that. Did you mean {quoted}?"
    return 'I did not catch that. Say "help" to hear what I know.'


def settle(moment: Moment, reading: Reading, heard: str, book: Phrasebook) -> bool:
    """Set the moment's intent and slots, if the words have a meaning."""
    intent = reading.intent or _pasted_option(heard, book)
    if intent and intent.name == "house_phrase":
        intent = book.read(intent.slots["means"].replace(NAME, intent.slots.get("character", ""))).intent
    if intent and intent.name == "ask_in_words":
        asked = paraphrases.question(moment, intent.slots["character"], intent.slots["text"])
        moment.intent = "ask" if asked else "ask_anything"
        moment.slots = (
            {"character": intent.slots["character"], "question": asked} if asked else dict(intent.slots)
        )
    elif intent:
        moment.intent, moment.slots = intent.name, dict(intent.slots)
        # Two halves of one option's wording are one pick. "Heal and heal" is still a repeat.
        if "options" in intent.slots and not paraphrases.is_said_twice(heard):
            moment.slots["options"] = list(dict.fromkeys(map(tuple, intent.slots["options"])))
    elif moment.question and moment.question.wants == "name" and len(heard.split()) <= 30:
        moment.intent, moment.slots = "answer", {"name": heard.strip(" .!?")}
    elif not reading.unknown and (key := paraphrases.option(moment, heard)):
        moment.intent, moment.slots = "choose", {"options": [[key]]}
    elif not reading.unknown and (key := paraphrases.question(moment, None, heard)):
        moment.intent, moment.slots = "ask", {"question": key}
    return bool(moment.intent)


def _pasted_option(heard: str, book: Phrasebook) -> Intent | None:
    """An option as a sheet prints it, with a remark in brackets after it."""
    shorter = re.sub(r"\(.*", "", heard)
    intent = book.read(shorter).intent if shorter != heard else None
    return intent if intent and "options" in intent.slots else None


def near_tie(moment: Moment, reading: Reading) -> Question | None:
    """The question that tells rival readings apart, if they would do different things."""
    if reading.intent is None:
        return None
    first = reading.intent
    rivals: dict[str, Intent] = {}
    for intent in (first, *reading.rivals):
        others = [other for other in (first, *reading.rivals) if other is not intent]
        rivals.setdefault(_label(moment, intent, others), intent)
    rivals.pop("", None)
    if len(rivals) < 2:
        return None
    shown = list(rivals.items())[:_MOST_RIVALS]
    question = Question(
        first.name, {}, "rival", f"{listing((label for label, _ in shown), 'or')}?", moment.seat
    )
    secret: Slots = {"secret": True} if first.slots.get("secret") and not moment.seat else {}
    return replace(
        question,
        slots=secret,
        rivals=[{"label": label, "intent": each.name, "slots": each.slots} for label, each in shown],
    )


def _label(moment: Moment, intent: Intent, others: list[Intent]) -> str:
    """What sets one reading apart from the others."""
    words = [intent.name.replace("_", " ")] if any(other.name != intent.name for other in others) else []
    for slot, value in intent.slots.items():
        if all(other.slots.get(slot) == value for other in others) or slot == "bare":
            continue
        if slot == "options":
            words += [fill(_option(moment, keys[0]).label, None) for keys in value]
        elif slot == "question":
            move, _, number = value.rpartition(".")
            words.append(moment.book.move(move).questions[int(number) - 1].label)
        elif slot == "move":
            words.append(moment.book.title(value))
        else:
            words.append(slot if value is True else listing(value) if isinstance(value, list) else str(value))
    return " ".join(words)


def _option(moment: Moment, key: str) -> Option:
    move, _, rest = key.partition(".")
    name, _, place = rest.rpartition(".")
    return moment.book.move(move).lists[name][int(place) - 1]
