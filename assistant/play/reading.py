"""From what was understood to one intent: near ties, house phrases, and answers in loose words."""

from dataclasses import replace
from itertools import islice

from assistant.play.library import NAME, ways_to_say
from assistant.play.memory import Question
from assistant.play.moment import Moment, Slots
from assistant.play.vocabulary import cast, option_key
from assistant.rules import choices, holds
from assistant.rules.moves import Option
from assistant.rules.moves import Question as Listed
from assistant.speaking.lines import fill, listing
from assistant.understanding import Intent, Phrasebook, Reading, fold

_MOST_RIVALS = 4
_MOST_NAMES = 8
_LONGEST_COMMAND = 10
_SMALL_WORDS = frozenset(
    "a an the and or of to in on at for it its is are be do does did i me my you your she he her his him "  # noqa: SIM905
    "they them their s one pick picks choose chooses option mc ask asks what who how".split()
)


def simplest(reading: Reading) -> Reading:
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
        way_out = f"I know {listing(names)}" if few else f'say "add a character called {reading.unknown}"'
        return f"There is no character called {reading.unknown}; {way_out}."
    if reading.wake_only:
        return "Yes?"
    if (asked := moment.question) and asked.fresh and not asked.slots.get("secret"):
        return f"I did not catch that. {asked.prompt}"
    if nearest := _nearest(heard, book):
        quoted = listing((f'"{each}"' for each in nearest), "or")
        return f"I did not catch that. Did you mean {quoted}?"
    return 'I did not catch that. Say "help" to hear what I know.'


def _nearest(heard: str, book: Phrasebook) -> list[str]:
    """The command that the words begin with, or else the whole commands most like them."""

    def stands_alone(text: str) -> bool:
        intent = book.read(text, typed=False).intent
        return intent is not None and intent.template.reach in ("open", "addressed", "listed")

    words = heard.split()[:_LONGEST_COMMAND]
    starts = (" ".join(words[:length]).rstrip(",.;:") for length in range(len(words) - 1, 1, -1))
    if start := next(filter(stands_alone, starts), None):
        return [start]
    return list(islice(filter(stands_alone, book.nearest(heard, most=5)), 2))


def settle(moment: Moment, reading: Reading, heard: str, book: Phrasebook) -> bool:
    """Set the moment's intent and slots, if the words have a meaning."""
    intent = reading.intent
    if intent and intent.name == "house_phrase":
        intent = book.read(intent.slots["means"].replace(NAME, intent.slots.get("character", ""))).intent
    if intent and intent.name == "ask_in_words":
        asked = _loose_question(moment, intent.slots["character"], intent.slots["text"])
        moment.intent = "ask" if asked else "ask_anything"
        moment.slots = (
            {"character": intent.slots["character"], "question": asked} if asked else dict(intent.slots)
        )
    elif intent:
        moment.intent, moment.slots = intent.name, dict(intent.slots)
    elif moment.question and moment.question.wants == "name" and len(heard.split()) <= 30:
        moment.intent, moment.slots = "answer", {"name": heard.strip(" .!?")}
    elif not reading.unknown and (key := _loose_option(moment, heard)):
        moment.intent, moment.slots = "choose", {"options": [[key]]}
    return bool(moment.intent)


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


def _loose_option(moment: Moment, said: str) -> str | None:
    if not moment.lists:
        return None
    waiting = moment.lists[0]
    offered = choices.options(waiting, moment.book)
    return _by_keywords(said, {option_key(waiting, place): option for place, option in offered.items()})


def _loose_question(moment: Moment, name: str, said: str) -> str | None:
    sheet = next((sheet for sheet in moment.game.characters if sheet.name == name), None)
    moves = holds.askable(sheet, moment.book) if sheet else []
    listed = {f"{m}.{n}": q for m in moves for n, q in enumerate(moment.book.move(m).questions, 1)}
    return _by_keywords(said, dict(listed))


def _by_keywords(said: str, offered: dict[str, Option | Listed]) -> str | None:
    """The one option that has every telling word that was said: "haze", or "the one about the beast"."""
    wanted = _keywords(said) - {"about", "with", "that"}
    fitting = [
        key for key, option in offered.items() if wanted <= _keywords(" ".join(ways_to_say(option, None)))
    ]
    return fitting[0] if wanted and len(fitting) == 1 else None


def _keywords(text: str) -> set[str]:
    return {word.removesuffix("s") for word in fold(text).split() if word not in _SMALL_WORDS}
