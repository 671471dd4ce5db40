"""Finding the sentence that answers a question. SQLite's FTS5 finds words; where they stand gives the rank.

A sentence seldom names all of its subject: that is in its label, its headings and the sentences around it.
"""

import re
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nlargest
from itertools import product
from math import log

from assistant.book.asking.question import Question, Term, telling
from assistant.book.asking.signs import Signs, of_wording, weighed
from assistant.book.asking.text import Part, Text

# What a word counts for a sentence, against 1 in the sentence or its label.
_IN_ITS_HEADING, _FURTHER_UP, _IN_ITS_LINE, _IN_ITS_PASSAGE = 0.95, 0.75, 0.6, 0.45
_ALIKE = 0.8  # as another word for the same
_STRAY_NUMBER = 0.4  # away from the word that it was asked with
_ENOUGH = 0.62  # of the question's weight. Less finds more, and answers more of what the books lack.
_LEAST = 1.0  # score
_SECOND_BEST = 0.78  # the pack's own text, beside a book
_WEIGHED = 120

_RANGE = re.compile(r"\b(\d\d?)[–-](\d\d?)\b")


class Index:
    def __init__(self, books: Iterable[tuple[str, str]], own: Iterable[tuple[str, str]]) -> None:
        """Each chapter is a name and its text. The pack's `own` give way to the `books`."""
        self.text, self._lock = Text(), threading.Lock()
        for chapter in books:
            self.text.read(*chapter)
        self.own_from = len(self.text.sentences)
        for chapter in own:
            self.text.read(*chapter)
        self._titled = [part for part in self.text.parts if part.title]
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute(
            "CREATE VIRTUAL TABLE words USING fts5"
            " (text, content = '', columnsize = 0, tokenize = 'porter unicode61 remove_diacritics 2')"
        )
        titles = [_spelt_out(part.title) for part in self._titled]
        rows = enumerate((*(each.text for each in self.text.sentences), *titles))
        with self._db:
            self._db.executemany("INSERT INTO words (rowid, text) VALUES (?, ?)", rows)

    def ranked(self, question: Question) -> list[tuple[float, int]]:
        """The score and place of each sentence that may answer, the best first."""
        scores = ((weighed(signs), at) for at, signs in self.candidates(question).items())
        good = (
            (score * (_SECOND_BEST if at >= self.own_from else 1), at)
            for score, at in scores
            if score >= _LEAST
        )
        return sorted(good, key=lambda each: (-each[0], each[1]))

    def candidates(self, question: Question) -> dict[int, Signs]:
        """The sentences that have enough of a question's words, with the signs that each answers it."""
        phrases = [self._rows(_together(question.terms[a], question.terms[b])) for a, b in question.pairs]
        hits = [self._hits(question, at, phrases) for at in range(len(question.terms))]
        rarity = [log(2 + len(self.text.sentences) / (sum(each.values()) + 1)) for each in hits]
        weights = [each / sum(rarity) for each in rarity]
        covered: dict[int, float] = defaultdict(float)
        for weight, each in zip(weights, hits, strict=True):
            for at, share in self._spread(each).items():
                covered[at] += share * weight
        naming, homes = self._naming(hits, weights), self._homes(hits, weights)
        paired = [self._spread(dict.fromkeys(rows, 1.0)) for rows in phrases]
        titled = [{part for row in each if (part := self._part(row))} for each in hits]

        @cache
        def of_place(line: Part) -> Signs:
            above, (section, *_) = [part for part in line.upwards() if part.title], line.headings
            named = [naming.get(part, 0) * 0.8**up for up, part in enumerate(above)]
            return {
                "named": max(named, default=0),
                "named_above": sum(naming.get(part, 0) for part in line.headings),
                "titled": sum(
                    w for w, parts in zip(weights, titled, strict=True) if parts.intersection(above)
                ),
                "home": (homes[section] + homes[line.headings[-1]]) / 2,
                "special": section not in naming and section.parent is not None,  # a case of its own
                "opening": max(
                    naming.get(part, 0) ** 2 / (1 + (line.start - part.start) / 8) for part in line.headings
                ),
                # Such as "Breaking a Bond", under "Bonds".
                "narrower": 0 < naming.get(section, 0) < naming.get(section.parent or section, 0),
            }

        found = {
            at: of_place(self.text.sentences[at].line)
            | {
                "covered": share,
                "together": sum(each.get(at, 0) for each in paired) / max(1, len(paired)),
                "own_words": sum(w * each.get(at, 0) for w, each in zip(weights, hits, strict=True)),
            }
            for at, share in covered.items()
            if share >= _ENOUGH
        }
        likely = nlargest(_WEIGHED, found, key=lambda at: weighed(found[at]))
        likely += nlargest(5, (at for at in found if at >= self.own_from), key=lambda at: weighed(found[at]))
        found = {at: found[at] | of_wording(question, self.text, at) for at in likely}
        # The pack's summary is to the point, so a book's sentence that is like it is too.
        summary = max(
            (at for at in found if at >= self.own_from), key=lambda at: weighed(found[at]), default=None
        )
        gist = set() if summary is None else self._stems(summary) - {term.word[:4] for term in question.terms}
        for at, signs in found.items():
            signs["like_summary"] = min(1, len(gist & self._stems(at)) / 5) if at < self.own_from else 0.5
        return found

    def _stems(self, at: int) -> set[str]:
        return {word[:4] for word in telling(re.findall(r"\w+", self.text.sentences[at].text.lower()))}

    def _homes(self, hits: Sequence[dict[int, float]], weights: Sequence[float]) -> dict[Part, float]:
        """How much each section and chapter dwells on the question's words, from 0 to 1."""
        homes: dict[Part, float] = defaultdict(float)
        for weight, each in zip(weights, hits, strict=True):
            mentions: dict[Part, float] = defaultdict(float)
            for row, sure in each.items():
                for part in (self._part(row) or self.text.sentences[row].line).headings:
                    mentions[part] += sure
            for part, count in mentions.items():
                homes[part] += weight * count / (count + 1 + (part.end - part.start) / 15)
        return homes

    def _rows(self, phrases: Iterable[str]) -> set[int]:
        query = " OR ".join(f'"{phrase}"' for phrase in phrases) or '""'
        with self._lock:
            return {row for (row,) in self._db.execute("SELECT rowid FROM words(?)", (query,))}

    def _hits(self, question: Question, at: int, phrases: Sequence[set[int]]) -> dict[int, float]:
        """The rows that have a term, and how surely."""
        term = question.terms[at]
        beside = [(pair, rows) for pair, rows in zip(question.pairs, phrases, strict=True) if at in pair]
        if term.word.isdecimal() and beside:
            bound = set[int]().union(*(rows for _, rows in beside))
            for a, b in question.pairs:
                if at not in (a, b) and (b, at) in question.pairs:
                    bound |= self._rows(f"{_initials(question, a, b)} {form}" for form in term.forms)
            return dict.fromkeys(self._rows(term.forms), _STRAY_NUMBER) | dict.fromkeys(bound, 1.0)
        short = self._rows(_initials(question, *pair) for pair, rows in beside if len(rows) > 3)
        shortened = (row for row in short if re.search(r"\b[A-Z]{2}\b", self._row(row)))
        alike = dict.fromkeys(self._rows(term.alike), _ALIKE)
        return alike | dict.fromkeys((*shortened, *self._rows(term.forms)), 1.0)

    def _row(self, row: int) -> str:
        return part.title if (part := self._part(row)) else self.text.sentences[row].text

    def _part(self, row: int) -> Part | None:
        """The part whose title a row is, unless it is a sentence."""
        at = row - len(self.text.sentences)
        return self._titled[at] if at >= 0 else None

    def _spread(self, hits: dict[int, float]) -> dict[int, float]:
        """How much of a word each sentence has."""
        spans: dict[tuple[int, int], float] = {}
        for row, sure in hits.items():
            for start, end, share in self._reach(row):
                spans[start, end] = max(spans.get((start, end), 0), share * sure)
        shares: dict[int, float] = {}
        for (start, end), share in sorted(spans.items(), key=lambda span: span[1]):
            shares |= dict.fromkeys(range(start, end), share)
        return shares

    def _reach(self, row: int) -> Iterator[tuple[int, int, float]]:
        part = self._part(row)
        if part and not part.is_line:
            yield part.start, part.end, _FURTHER_UP
            yield part.start, part.own_end, _IN_ITS_HEADING
            return
        line = part or self.text.sentences[row].line
        yield (line.start, line.end, 1.0) if part else (row, row + 1, 1.0)
        yield line.start, line.end, _IN_ITS_LINE
        if row == line.own_end - 1:  # It leads in to its items.
            yield line.own_end, line.end, _FURTHER_UP
        if (whole := line.parent) and whole.is_line:  # One item says nothing of the next.
            yield whole.start, whole.own_end, _IN_ITS_PASSAGE

    def _naming(self, hits: Sequence[dict[int, float]], weights: Sequence[float]) -> dict[Part, float]:
        """How nearly each title is the question's subject: all of its words are asked, and are most of it."""
        found: dict[Part, list[tuple[float, float]]] = defaultdict(list)
        for weight, each in zip(weights, hits, strict=True):
            for row, sure in each.items():
                if part := self._part(row):
                    found[part].append((sure, sure * weight))
        naming = {}
        for part, shares in found.items():
            words = telling(
                re.findall(r"[^\W_]+", re.sub(r"^\d+\. |\(.*\)|–\d|: .*", "", part.title).lower())
            )
            asked, most = map(sum, zip(*shares, strict=True))
            naming[part] = (
                min(1, asked / max(1, len(words))) * (0.4 + 0.6 * most) * (0.75 if part.is_line else 1)
            )
        return naming


def _together(first: Term, second: Term) -> Iterator[str]:
    for a, b in product(first.forms + first.alike, second.forms + second.alike):
        yield f"{a} {b}"
        if first.word.isdecimal() or second.word.isdecimal():
            yield f"{b} {a}"


def _initials(question: Question, a: int, b: int) -> str:
    """A book may write "Hit Points" as "HP"."""
    return question.terms[a].word[0] + question.terms[b].word[0]


def _spelt_out(title: str) -> str:
    """ "Level 1-3" is also about level 2."""
    found = _RANGE.search(title)
    each = range(int(found[1]), int(found[2]) + 1) if found else ()
    return "; ".join(_RANGE.sub(str(number), title) for number in each) or title
