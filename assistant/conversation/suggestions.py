"""The commands nearest to words that have no meaning."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import cycle

from rapidfuzz.distance import OSA

from assistant.conversation import vocabulary
from assistant.conversation.sitting import Sitting
from assistant.pack.common import is_common
from assistant.rules.actions import rule_for
from assistant.rules.scope import Scope
from assistant.understanding import Grammar, Phrasebook, Template, Term, fold, spoken_numbers
from assistant.understanding.numbers import whole_numbers
from assistant.understanding.words import digits, split

_SMALL_WORDS = frozenset(
    "a an the and or of to in on at for it its is are be do does i me my you your she he her his him they "  # noqa: SIM905
    "them their s one pick picks what who how about with that was we so this now please".split()
)
_ADVICE = re.compile(r'(?<=\. )[^."]*\b[Ss]ay "[^.]*\.')  # a sentence after the one that gives the cause
_LONGEST_COMMAND = 10
_ALIKE = 0.7
_MOST = 2
_RUNNER_UP = 0.7
_FOR_PLAYERS = (
    "status",
    "why",
    "explain",
    "look_up",
    "read_on",
    "where_read",
    "odds",
    "pending",
    "recap",
    "help",
    "repeat",
    "read_list",
    "cancel",
    "x_card",
    "boundaries",
)


def telling(text: str) -> list[str]:
    """The words that set a text apart, in the singular."""
    return [word.removesuffix("s") for word in fold(text).split() if word not in _SMALL_WORDS]


def stand_in(*names: str) -> list[Term]:
    return [Term(name, (name,)) for name in names]


def _with_names(example: str, cast: Sequence[str], names: Sequence[str]) -> str:
    """An example about the grammar's own cast, about these characters instead."""
    ours = cycle(names)
    return re.sub(rf"(?i)\b({'|'.join(map(re.escape, cast))})\b", lambda found: next(ours, found[0]), example)


def _cast(book: Phrasebook) -> list[str]:
    return [term.value for term in book.grammar.lists["example_name"].terms]


@lru_cache(maxsize=4)
def _examples(grammar: Grammar) -> dict[Template, list[str]]:
    """The common grammar's examples are of one game. Another keeps those that it can play."""
    cast = stand_in(*_cast(Phrasebook(grammar)))
    book = Phrasebook(grammar, {"character": cast, "fitting": spoken_numbers(range(1, 7))})

    def fits(template: Template, example: str) -> bool:
        given = template.metadata.get("given", ())
        if not is_common(template.source) or (given and book.template_of(given[0])):
            return True
        if template.reach == "typed" and (intent := book.read(example).intent):  # It may be in shorthand.
            return intent.template is template
        needs_given = given and template.reach == "open" and not template.metadata.get("prime")
        return not needs_given and book.template_of(example, [template.reach]) is template

    return {
        each: found for each in grammar.templates if (found := [e for e in each.examples if fits(each, e)])
    }


def offered_examples(sitting: Sitting, book: Phrasebook) -> dict[Template, list[str]]:
    """Examples with the table's own names. A player is not told of phrases that they would be refused."""
    names = [sheet.name for sheet in sitting.peopled().game.characters]
    names.sort(key=lambda name: name != sitting.seat)
    return {
        template: [_with_names(example, _cast(book), names) for example in examples]
        for template, examples in _examples(book.grammar).items()
        if not sitting.seat or _is_for_players(sitting, template.intent, template.slots)
    }


def _is_for_players(sitting: Sitting, intent: str, slots: Mapping[str, object]) -> bool:
    rule = rule_for(sitting.pack, intent)
    the_mcs = slots.get("secret") or slots.get("chooser") == "mc"
    return (intent in _FOR_PLAYERS or bool(rule and rule.players)) and not the_mcs


def for_a_player(sitting: Sitting, refusal: str) -> str:
    """A refusal, with "Ask the MC" in place of advice that only the MC could follow."""

    def fitted(advice: re.Match[str]) -> str:
        book = vocabulary.phrasebook(sitting)
        meant = filter(None, (book.read(quoted).intent for quoted in re.findall(r'"(.+?)"', advice[0])))
        return advice[0] if all(_is_for_players(sitting, e.name, e.slots) for e in meant) else "Ask the MC."

    return _ADVICE.sub(fitted, refusal)


def nearest(sitting: Sitting, heard: str, book: Phrasebook) -> list[str]:
    """The command that the words begin with, or examples like them in the speaker's names and numbers."""
    offered = offered_examples(sitting, book)
    templates = [each for each in offered if each.reach in ("open", "addressed", "listed")]
    words = heard.split()[:_LONGEST_COMMAND]
    for length in range(len(words) - 1, 1, -1):
        start = " ".join(words[:length]).rstrip(",.;:")
        if fold(words[length - 1]) not in ("the", "a", "an") and book.template_of(start) in templates:
            return [start]
    names = [name for name in dict.fromkeys((*book.read(heard).named, sitting.seat)) if name]
    numbers = [str(number.value) for number in whole_numbers(split(heard)).values()]
    known = book.paths.vocabulary | set(fold(heard).split())
    examples = (
        _as_said(_left_open(example, known | set(map(fold, _cast(book)))), book, names, numbers)
        for each in templates
        for example in _examples(book.grammar)[each]
    )
    said = [word for word in telling(heard) if word not in book.name_words and word not in digits()]
    # A word of the grammar is meant as it stands: "take" is no slip for "wake".
    slips = {word for word in said if not {word, f"{word}s"} & book.paths.vocabulary}
    found = _most_alike(said, slips, list(filter(None, examples)), book.name_words, bool(names))
    sheet = sitting.peopled().game.find(names[0]) if names else None
    return found or (
        [Scope(sitting.pack, sheet).fill(sitting.pack.tips.roll), f"status of {sheet.name}"] if sheet else []
    )


def _left_open(example: str, known: Collection[str]) -> str:
    """An example without its made-up names and free text, which are for the speaker to give."""
    made_up = [word for word in split(example) if word.text not in known]
    return f"{example[: made_up[0].start]}...{example[made_up[-1].end :]}" if made_up else example


def _as_said(example: str, book: Phrasebook, names: Sequence[str], numbers: Sequence[str]) -> str | None:
    """An example with these names and numbers for its own, unless it has more of either."""
    theirs = {"name": iter(names), "number": iter(numbers)}
    canned = (
        rf"(?i)\b(?:(?P<name>{'|'.join(map(re.escape, _cast(book)))})|(?P<number>{'|'.join(digits())}))\b"
    )
    try:
        return re.sub(canned, lambda found: next(theirs[found.lastgroup or ""]), example)
    except StopIteration:
        return None


def _most_alike(
    said: Sequence[str], slips: set[str], examples: Sequence[str], names: set[str], named: bool
) -> list[str]:
    """A shared word counts for more, the fewer examples have it, and the shorter this one is."""
    words = {example: set(telling(example)) - set(telling(" ".join(names))) for example in examples}
    uses = Counter(word for each in words.values() for word in each)
    alike = {*said, *(w for w in uses for slip in slips if OSA.normalized_similarity(w, slip) >= _ALIKE)}

    def likeness(example: str) -> float:
        shared = sum(uses[word] ** -0.25 for word in words[example] & alike)
        has_name = not names.isdisjoint(fold(example).split())
        return shared / (2 + len(words[example]) + (has_name != named))

    best = sorted(filter(likeness, words), key=likeness, reverse=True)[:_MOST]
    return [example for example in best if likeness(example) >= _RUNNER_UP * likeness(best[0])]
