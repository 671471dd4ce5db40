"""The commands nearest to words that have no meaning."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from rapidfuzz.distance import OSA

from assistant.play.library import sample_coterie
from assistant.play.moment import Moment, open_to_players
from assistant.play.paraphrases import telling
from assistant.play.vocabulary import cast
from assistant.understanding import Phrasebook, Template, fold

_LONGEST_COMMAND = 10
_ALIKE = 0.7
_MOST = 2
_RUNNER_UP = 0.7
_FOR_A_NAME = ("Marta feeds, choleric", "status of Marta")


def with_names(example: str, names: Sequence[str]) -> str:
    """An example about the sample coterie, about these characters instead."""
    samples = "|".join(re.escape(sheet.name) for sheet in sample_coterie())
    ours = cycle(names)
    return re.sub(rf"(?i)\b({samples})\b", lambda sample: next(ours, sample[0]), example)


def nearest(moment: Moment, heard: str, book: Phrasebook) -> list[str]:
    """The command that the words begin with, or else the examples that share the most with them."""

    def stands_alone(template: Template) -> bool:
        allowed = not moment.seat or open_to_players(template.intent)
        return allowed and template.reach in ("open", "addressed", "listed")

    words = heard.split()[:_LONGEST_COMMAND]
    for length in range(len(words) - 1, 1, -1):
        start = " ".join(words[:length]).rstrip(",.;:")
        if (intent := book.read(start, typed=False).intent) and stands_alone(intent.template):
            return [start]
    examples = [example for t in book.grammar.templates if stands_alone(t) for example in t.examples]
    said = [word for word in telling(heard) if word not in book.name_words]
    names = [sheet.name for sheet in cast(moment.game)]
    named = [name for name in names if f" {fold(name)} " in f" {fold(heard)} "]
    names.sort(key=lambda name: (name != moment.seat, name not in named))
    # A word of the grammar is meant as it stands: "take" is no slip for "wake".
    slips = {word for word in said if not {word, f"{word}s"} & book.paths.vocabulary}
    found = _most_alike(said, slips, examples, bool(named)) or (_FOR_A_NAME if named else ())
    return [with_names(example, names) for example in found]


def _most_alike(said: Sequence[str], slips: set[str], examples: Sequence[str], named: bool) -> list[str]:
    """A shared word counts for more, the fewer examples have it, and the shorter this one is."""
    words = {example: set(telling(with_names(example, [""]))) for example in examples}
    uses = Counter(word for each in words.values() for word in each)
    alike = {*said, *(w for w in uses for slip in slips if OSA.normalized_similarity(w, slip) >= _ALIKE)}

    def likeness(example: str) -> float:
        shared = sum(uses[word] ** -0.25 for word in words[example] & alike)
        has_name = with_names(example, [""]) != example
        return shared / (2 + len(words[example]) + (has_name != named))

    best = sorted(filter(likeness, words), key=likeness, reverse=True)[:_MOST]
    return [example for example in best if likeness(example) >= _RUNNER_UP * likeness(best[0])]
