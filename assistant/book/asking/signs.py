"""What in a sentence's wording suggests that it answers a question, and how much each sign weighs."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise

from assistant.book.asking.question import Question, Wanted
from assistant.book.asking.text import Text

Signs = dict[str, float]

_CUES = {
    name: re.compile(pattern)
    for name, pattern in {
        "number": r"\d|\b([Oo]nce|twice|one|two|three|four|five|six|third|half|equal to)\b",
        "time": r"\b([Oo]nce|per|every|until|after|before|upon|end|(second|minute|hour|night|year)s?)\b",
        "often": r"\b([Oo]nce|twice|times|per|[Ee]very|[Ee]ach)\b",
        "rule": r"(?i)\b(must|roll\w*|gain|lose|mark|requires?|only|cannot|can't|may|if|when)\b",
        "verdict": r"\b(can|cannot|can't|may|must|only|never|always|not|no|don't|doesn't|lacks?)\b",
        "example": r"^(For (example|instance)|This means|At \w+ \d)\b|\b(I|I'm|I'll|my)\b|[?!]$",
        "elsewhere": r"\b[Ss]ee\b.*\b(section|details|chapter|page)\b|\(see |\b(found|detailed|covered) in\b",
    }.items()
}
# The signs that matter more for one kind of question.
_SUITING: dict[Wanted, tuple[str, ...]] = {
    "amount": ("number",),
    "frequency": ("often",),
    "time": ("number", "time", "lists"),
    "meaning": ("defines", "first"),
    "list": ("lists", "defines", "first"),
    "topic": ("defines", "number", "rule", "first"),
    "verdict": ("verdict",),
    "rule": ("number", "rule", "lists", "defines"),
}
_CONTRARY = re.compile(r"(?i)\b(don't|not|fail\w*|variants?|optional|exceptions?|break\w*)\b")


@cache
def weights() -> Signs:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))


def weighed(signs: Signs) -> float:
    return sum(weights()[name] * value for name, value in signs.items())


def of_wording(question: Question, text: Text, at: int) -> Signs:
    words, line = text.sentences[at]
    lists = at == line.own_end - 1 and len(line.parts) > 1 and not re.search(r"[^.]\.$", words)
    if not words:  # A label that leads in to its items is judged by the first of them.
        words = " ".join(each.text for each in text.sentences[at + 1 : line.end][:2]).rstrip("?")
    asked = {form[:4] for term in question.terms for form in (*term.forms, *term.alike)}
    titles = " ".join(part.title for part in line.upwards())
    found: Signs = {name: bool(cue.search(words)) for name, cue in _CUES.items()}
    found |= {
        "lists": lists,
        "defines": bool(re.search(_definition(question), words)),
        "first": at == line.start and (bool(line.title) or at == line.headings[0].start),
    }
    runs = set(_runs(" ".join(question.words)))
    return {f"{question.wanted}_{name}": found[name] for name in _SUITING[question.wanted]} | {
        "example": found["example"],
        "elsewhere": found["elsewhere"],
        "empty": not words,
        "early_in_line": 1 / (1 + at - line.start),
        "early_in_section": 1 / (1 + (at - line.headings[0].start) / 3),
        "contrary": any(word.lower()[:4] not in asked for word in _CONTRARY.findall(titles)),
        "same_wording": len(runs.intersection(_runs(f"{line.title} {words}"))) / max(2, len(runs)),
    }


def _definition(question: Question) -> str:
    subject = r"\W+(?:\w+\W+)?".join(rf"{term.word[:-1] or term.word}\w*" for term in question.terms)
    return (
        rf"(?i)^\W*(?:an? |the |your )?{subject}\W+"
        r"(?:is|are|means|refers|includes|represents?)\b(?! \w+ly| not)"
        rf"|\b(?:called|known as|referred to as|is an?|term)\W+(?:the |an? )?{subject}"
    )


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """Each two words that stand together, idle ones too, whoever is speaking."""
    words = re.findall(r"\w+", re.sub(r"\b(i|we)\b", "you", text.lower()))
    return pairwise(word[:4] for word in words if word not in ("a", "an", "the"))
