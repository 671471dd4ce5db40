"""The usual ways through a grammar, as its examples show them.

A grammar allows far more than people say. In noise, a recogniser that finds every sentence equally
likely drowns in the odd ones.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from assistant.understanding.grammar import Grammar
from assistant.understanding.lists import Term, TermList
from assistant.understanding.paths import Path, Paths
from assistant.understanding.words import fold

END = ""
_ENOUGH_EXAMPLES = 40  # fewer say nothing of what is unusual, and give no habits


class Habits:
    """`steps` holds each two parts that are neighbours in an example; a part is a word or a slot."""

    def __init__(self, grammar: Grammar) -> None:
        self._paths = Paths(grammar, grammar.lists, TermList([]))
        self.steps: set[tuple[str, str]] = set()
        self.words: set[str] = set()
        examples = [
            e for template in grammar.templates if template.reach != "typed" for e in template.examples
        ]
        for example in examples if len(examples) >= _ENOUGH_EXAMPLES else ():
            words = fold(example).split()
            self.words.update(words)
            for parts in self._walk(self._paths.start(), words):
                self.steps.update(pairwise((*parts, END)))

    def _walk(
        self, path: Path, words: list[str], parts: tuple[str, ...] = (END,)
    ) -> Iterator[tuple[str, ...]]:
        if not words:
            yield from [parts] if any(path.intents()) else []
            return
        steps = list(self._paths.follow(path, words[0]))
        if words[0] not in self._paths.vocabulary:  # a name, or free text
            anything = Term(words[0], ())
            steps += (path.fill(s.name, anything, to) for s, to in self._paths.free_slots(path, names=True))
        for after in steps:
            unfinished = after.branch or after == path
            yield from self._walk(after, words[1:], parts if unfinished else (*parts, after.last))


@lru_cache(maxsize=4)
def habits(grammar: Grammar) -> Habits:
    return Habits(grammar)
