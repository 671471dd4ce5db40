"""Rules text as a run of sentences, each of which knows its line, passage and headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_LONGEST = 42  # words that are read in one go; a longer sentence is parted at its clauses
_LINE = re.compile(r"(?P<heading>#+) +|(?P<item> *)(?:[-*+]|\d+\.) +|")
_LABEL = re.compile(r"(?!(?:If|When)\b[^:]{25})(?:[^.!?:(]|\([^()]*\)){1,60}:(?= |$)")
_ENDS = re.compile(
    r"""(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\.\.\.)["”)]* +(?=["“(+]?[A-Z\d])"""
)


@dataclass(eq=False)
class Part:
    """A chapter, section, paragraph or item: the sentences from `start` to `end`."""

    title: str  # a heading, or the words before a line's colon
    start: int
    parent: "Part | None"
    end: int = 0
    is_line: bool = False
    own_end: int = 0  # where its items, or its subsections, begin
    parts: list["Part"] = field(default_factory=list)

    def upwards(self) -> Iterator["Part"]:
        yield self
        yield from self.parent.upwards() if self.parent else ()

    @property
    def passage(self) -> "Part":
        """The paragraph that it is, or is an item of."""
        return [each for each in self.upwards() if each.is_line][-1]

    @property
    def headings(self) -> list["Part"]:
        """From the nearest to the chapter's title."""
        return [each for each in self.upwards() if not each.is_line]


class Sentence(NamedTuple):
    text: str  # empty in a line that is only a label, or a list with nothing before it
    line: Part


@dataclass
class Text:
    sentences: list[Sentence] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)

    def read(self, name: str, markdown: str) -> None:
        """Add some chapters. What stands before the first title is called by the `name`."""
        trail = [(0, self._open(name, None))]  # the parts still open, with their depths
        for raw in markdown.replace("*", "").replace("\n|", "\n- |").split("\n"):
            mark = _LINE.match(raw)
            assert mark is not None
            if not re.search(r"[^\W_]", words := raw[mark.end() :].strip("| ").replace(" | ", ", ")):
                continue
            if mark["heading"] == "#":
                trail = [(0, self._open(words, None))]
                continue
            depth = len(mark["heading"] or "") or (10 if mark["item"] is None else 11 + len(mark["item"]))
            trail = [each for each in trail if each[0] < depth]
            if depth > 10 and not trail[-1][1].is_line:
                trail.append((10, self._line("", trail[-1][1])))
            parent = trail[-1][1]
            trail.append((depth, self._open(words, parent) if depth < 10 else self._line(words, parent)))
            for _, part in trail:
                part.end = len(self.sentences)
            if depth >= 10:
                trail[-1][1].headings[0].own_end = len(self.sentences)

    def _open(self, title: str, parent: Part | None) -> Part:
        self.parts.append(part := Part(title, len(self.sentences), parent))
        if parent:
            parent.parts.append(part)
        return part

    def _line(self, words: str, parent: Part) -> Part:
        label = found[0] if (found := _LABEL.match(words)) else ""
        line = self._open(label.rstrip(":"), parent)
        self.sentences += (Sentence(each, line) for each in _sentences(words[len(label) :].strip()))
        line.is_line, line.own_end = True, len(self.sentences)
        return line


def _sentences(words: str) -> Iterator[str]:
    start = 0
    for end in (*(found.end() for found in _ENDS.finditer(words)), len(words)):
        sentence, start = words[start:end].split(" "), end
        while len(sentence) > _LONGEST + 1:
            pauses = [
                at for at, word in enumerate(sentence[:_LONGEST], 1) if word.endswith((";", ":", "—", ","))
            ]
            # What follows "but" may turn the sense round, so that is no place to stop.
            cut = max(
                (at for at in pauses if sentence[at] not in ("but", "unless", "except")), default=_LONGEST
            )
            yield " ".join(sentence[:cut])
            sentence = sentence[cut:]
        yield " ".join(sentence).strip()
