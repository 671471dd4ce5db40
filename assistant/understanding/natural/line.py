"""A line of speech, and the patterns that are found in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from assistant.understanding.lists import TITLES
from assistant.understanding.natural.english import english, forms, is_ing, is_third_person
from assistant.understanding.numbers import dice_as_said, whole_numbers
from assistant.understanding.readings import Template
from assistant.understanding.words import Word, as_written, is_glued, split

NO_PAUSE, PAUSE, STOP = range(3)
_CONTRACTION = re.compile(r"(?i)(\w+?)(n['’]t|['’](?:ll|re|ve|m|d))")
_WRITTEN_OUT = {"nt": "not", "ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}
_TRADE = re.compile(r"..+(er|or|ist|ian|man|men)s?")
_LONGEST_TEXT = 6

Slots = dict[str, Any]


class Found(NamedTuple):
    """A pattern, or a part of the game, from one word up to another."""

    start: int
    end: int
    slots: Slots
    cost: float = 0.0  # of the words that were guessed at
    template: Template | None = None

    def overlaps(self, other: "Found") -> bool:
        return self.start < other.end and other.start < self.end

    def is_inside(self, other: "Found") -> bool:
        return other.start <= self.start and self.end <= other.end and self[:2] != other[:2]


class Token(NamedTuple):
    word: Word
    pause: int  # before it


def tokens(text: str) -> list[Token]:
    """The words of a text, with contractions written out."""
    found: list[Token] = []
    last = Word("", 0, 0)
    for word in dice_as_said(split(text)):
        gap, said = text[last.end : word.start], word.text
        if (
            re.search(r"[!?;]|(?<!\.)\.(?!\.)", gap)
            and len(last.text) > 1
            and last.text.title() not in TITLES
        ):
            pause = STOP
        else:
            pause = PAUSE if re.search(r"[,:.!?;—…()\"“”]|--|\s[-–]|[-–]\s", gap) else NO_PAUSE
        if said not in english().spellings and (short := _CONTRACTION.fullmatch(text[word.start : word.end])):
            ending = re.sub(r"\W", "", short[2].lower())
            said = f"{said.removesuffix(ending)} {_WRITTEN_OUT[ending]}"
        for place, part in enumerate(english().spellings.get(said, said).split()):
            found.append(Token(word._replace(text=part), NO_PAUSE if place else pause))
        last = word
    return found


class Line:
    """`spot` finds what only the game or the moment can know: its parts, and who is named."""

    def __init__(
        self, text: str, said: Sequence[Token], spot: Callable[["Line", str, int], Sequence[Found]]
    ) -> None:
        self.text, self.tokens, self._spot = text, said, spot
        self.words = [token.word.text for token in said]
        self._english = english()
        self.size = len(said)
        self.numbers = whole_numbers([token.word for token in said])
        self.memo: dict[Any, Any] = {}
        self._forms = [*map(forms, self.words), ()]
        self._pauses = [STOP, *(token.pause for token in said[1:]), STOP]
        self._at: dict[tuple[str, int], Sequence[Found]] = {}
        self._all: dict[str, list[Found]] = {}

    def at(self, kind: str, at: int) -> Sequence[Found]:
        """What starts here, longest first."""
        if (found := self._at.get((kind, at))) is None:
            if kind not in self._english.patterns:
                found = self._find(kind, at)
            else:
                found = self._match(kind, at) if self._may_start(kind, at) else ()
            if len(found) > 1:
                found = sorted(found, key=lambda each: (-each.end, each.cost))
            self._at[kind, at] = found
        return found

    def any_at(self, at: int, *kinds: str) -> bool:
        return any(map(self.at, kinds, repeat(at)))

    def all(self, kind: str) -> list[Found]:
        if kind not in self._all:
            self._all[kind] = [found for at in range(self.size + 1) for found in self.at(kind, at)]
        return self._all[kind]

    def ending(self, kind: str, at: int) -> list[Found]:
        """What ends here, longest first."""
        return [found for found in self.all(kind) if found.end == at]

    def within(self, kind: str, start: int, end: int) -> list[Found]:
        return [found for at in range(start, end) for found in self.at(kind, at) if found.end <= end]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < self.size else ""

    def is_edge(self, at: int, pause: int = PAUSE) -> bool:
        return self._pauses[at] >= pause

    def back_to(self, at: int, pause: int = PAUSE) -> int:
        """Where the clause, or with STOP the sentence, that holds this word begins."""
        return next(place for place in range(at, -1, -1) if self._pauses[place] >= pause)

    def on_to(self, at: int, pause: int = PAUSE) -> int:
        """Where the clause, or the sentence, ends: here, or later."""
        return next(place for place in range(at, self.size + 1) if self._pauses[place] >= pause)

    def is_asked(self, end: int) -> bool:
        """Whether a question mark follows the word before this place."""
        until = self.tokens[end].word.start if end < self.size else len(self.text)
        return "?" in self.text[self.tokens[end - 1].word.end : until]

    def is_capitalised(self, at: int) -> bool:
        """Whether a word is written as a name or a term would be, and not just to open a sentence."""
        return not self.is_edge(at, STOP) and self.text[self.tokens[at].word.start].isupper()

    def written(self, start: int, end: int) -> str:
        words = [token.word for token in self.tokens[start:end]]
        return as_written(self.text, min(word.start for word in words), max(word.end for word in words))

    def _may_start(self, kind: str, at: int) -> bool:
        """A quick look, since most patterns fail at their first word."""
        words, parts = self._english.firsts(kind)
        return "" in words or not words.isdisjoint(self._forms[at]) or self.any_at(at, *parts)

    def _match(self, kind: str, at: int) -> list[Found]:
        matches: list[Found] = []
        waiting: list[tuple[Any, int, Slots, float]] = [(self._english.start(kind), at, {}, 0.0)]
        while waiting:
            state, here, slots, cost = waiting.pop()
            for template in state.templates:
                # Of two ways that fit alike, the earlier in the file is taken.
                dearer = cost + template.metadata["rank"]
                if (found := Found(at, here, template.slots | slots, dearer)) not in matches:
                    matches.append(found)
            for form in self._forms[here]:
                if after := state.words.get(form):
                    waiting.append((after, here + 1, slots, cost))
            for (source, name), after in state.slots.items():
                for part in self.at(source, here):
                    caught = part.slots if name == source else {name: part.slots.get("value")}
                    if (more := merged(slots, caught) if caught else slots) is not None:
                        waiting.append((after, part.end, more, cost + part.cost))
        return matches

    def _find(self, kind: str, at: int) -> Sequence[Found]:
        if kind in ("edge", "end", "ahead"):
            holds = (
                at == self.size
                if kind == "end"
                else self.is_edge(at)
                if kind == "edge"
                else self.at("number_ends", at)
            )
            return [Found(at, at, {})] if holds else []
        if kind in _OF_ONE_WORD:
            return [Found(at, at + 1, {})] if at < self.size and _OF_ONE_WORD[kind](self, at) else []
        if kind in ("number", "small", "less", "negative"):
            return self._number(kind, at)
        return self._texts(at) if kind == "text" else self._spot(self, kind, at)

    def _number(self, kind: str, at: int) -> list[Found]:
        signed = self.word(at) in ("minus", "negative")
        number = self.numbers.get(at + signed)
        if not number or signed != (kind == "negative") or (kind == "small" and not 1 <= number.value <= 6):
            return []
        return [Found(at, number.end, {"value": number.value * (-1 if kind in ("less", "negative") else 1)})]

    def _texts(self, at: int) -> list[Found]:
        if self.at("subject_word", at) or self.word(at) in ("a", "an"):
            return []
        return [
            Found(at, end, {"value": self.written(at, end)}, (end - at) * 1e-3) for end in self._text_ends(at)
        ]

    def _text_ends(self, at: int) -> Iterator[int]:
        for end in range(at + 1, min(self.size, at + _LONGEST_TEXT) + 1):
            if end == self.size or self.is_edge(end) or not is_glued(self.text, self.tokens[end].word.start):
                yield end
                if self.at("breaks", end):
                    return


_OF_ONE_WORD: dict[str, Callable[[Line, int], object]] = {
    "word": lambda line, at: True,
    "third_person": lambda line, at: is_third_person(line.words[at]) and not line.is_edge(at),
    "infinitive": lambda line, at: not line.any_at(at, "determiner", "who"),
    "doing": lambda line, at: is_ing(line.words[at]),
    "past": lambda line, at: re.fullmatch(r"..+[^e]ed", line.words[at]),
    "doer": lambda line, at: _TRADE.fullmatch(line.words[at]) and not line.at("not_a_doer", at),
}


def merged(slots: Slots, more: Slots) -> Slots | None:
    """Both sets of slots, unless they disagree. A name that ends in + gathers a list."""
    both = dict(slots)
    for name, value in more.items():
        if name.endswith("+"):
            both[name[:-1]] = [*both.get(name[:-1], ()), value]
        elif name == "numbers":
            both[name] = [*both.get(name, ()), *value]
        elif both.setdefault(name, value) != value:
            return None
    return both
