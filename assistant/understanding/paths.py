"""Walking the grammar a word at a time, with the lists of the moment."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from assistant.understanding.grammar import Grammar
from assistant.understanding.graph import Graph, Slot, State
from assistant.understanding.lists import Branch, Term, TermList
from assistant.understanding.readings import SPOKEN, Intent, Reach

# Fillers and the wake word may stand anywhere, and leave the sentence where it was.
FILLER, WAKE = "<filler>", "<wake>"


class Path(NamedTuple):
    """One way to read the words so far."""

    state: State  # where the sentence goes on
    filled: tuple[tuple[str, Term], ...] = ()
    slot: str = ""  # the slot that is part-way filled,
    branch: Branch | None = None  # and how far
    last: str = ""  # the last word of the template, or slot, that it has passed

    def fill(self, slot: str, term: Term, state: State) -> "Path":
        filled = self.filled if slot == FILLER else (*self.filled, (slot, term))
        return Path(state, filled, last=self.last if slot in (FILLER, WAKE) else slot)

    @property
    def woke(self) -> bool:
        return any(slot == WAKE for slot, _ in self.filled)

    @property
    def repeats_itself(self) -> bool:
        """Whether its last slot, which takes one value, was filled before."""
        slot, term = self.filled[-1] if self.filled else ("+", None)
        same = (other for name, other in self.filled[:-1] if name == slot)
        return not slot.endswith("+") and any(o is term or not isinstance(o.value, dict) for o in same)

    def intents(self) -> Iterator[Intent]:
        """What it means if the sentence ends here, earliest template first."""
        if not self.branch and self.state.templates and (slots := self._slots()) is not None:
            for template in self.state.templates:
                yield Intent(template.intent, template.slots | slots, template)

    def _slots(self) -> dict[str, Any] | None:
        slots: dict[str, Any] = {}
        for slot, term in self.filled:
            if slot == WAKE:
                continue
            for name, value in (term.value if isinstance(term.value, dict) else {slot: term.value}).items():
                if name.endswith("+"):
                    slots.setdefault(name[:-1], []).append(value)
                elif slots.setdefault(name, value) != value:
                    return None
        return slots


@lru_cache(maxsize=256)
def _number_term(number: int) -> Term:
    return Term(number, (str(number),))


class Paths:
    """The steps that a path can take."""

    def __init__(self, grammar: Grammar, lists: Mapping[str, TermList], wake_word: TermList) -> None:
        self._grammar, self._lists, self._wake_word = grammar, lists, wake_word
        everything: list[Graph | TermList] = [grammar.graph, grammar.fillers, wake_word, *lists.values()]
        self.vocabulary = frozenset(word for part in everything for word in part.words)
        self.spellings = {word: form for part in everything for word, form in part.spellings.items()}
        self._entries: dict[State, list[tuple[str, Branch, State]]] = {}

    def start(self, reaches: frozenset[Reach] = SPOKEN) -> Path:
        """Before the first word of a sentence of these classes."""
        return Path(self._grammar.graph.start(reaches))

    def waking(self) -> Path:
        """Before the wake word, after which any spoken sentence may follow."""
        return self.start()._replace(slot=WAKE, branch=self._wake_word.root)

    def next_words(self, path: Path, fillers: bool = True) -> set[str]:
        """The words that may come next."""
        return {word for word, part in self.next_parts(path) if fillers or part not in (FILLER, WAKE)}

    def next_parts(self, path: Path) -> Iterator[tuple[str, str]]:
        """Each word that may come next, with the slot that it belongs to, or with itself."""
        if not path.branch:
            yield from ((word, word) for word in path.state.words)
        for slot, branch, _ in self._lists_at(path):
            yield from ((word, slot) for word in branch.next)

    def follow(self, path: Path, word: str) -> Iterator[Path]:
        """Where one more word leads."""
        if not path.branch and word in path.state.words:
            yield Path(path.state.words[word], path.filled, last=word)
        for slot, branch, state in self._lists_at(path):
            if further := branch.next.get(word):
                if further.next:
                    yield Path(state, path.filled, slot, further, path.last)
                for term in further.terms:
                    yield path.fill(slot, term, state)

    def free_slots(self, path: Path, names: bool = False, first: bool = False) -> list[tuple[Slot, State]]:
        """The slots here that take any words; with `names`, those for names too.

        Free text that opens a sentence would fit all talk, so it is given only when `first` is asked for.
        """
        free = self._grammar.wildcards if first or not self._grammar.graph.is_start(path.state) else set()
        free = free | (self._grammar.name_lists if names else set())
        return [] if path.branch else [arc for arc in path.state.slots.items() if arc[0].source in free]

    def follow_number(self, path: Path, number: int) -> Iterator[Path]:
        """Where a number of any size leads."""
        for slot, state in () if path.branch else path.state.slots.items():
            if self._grammar.unbounded.get(slot.source) == (-1 if number < 0 else 1):
                yield path.fill(slot.name, _number_term(number), state)

    def word_pairs(self) -> set[tuple[str, str]]:
        """Every two words that can be neighbours. "" stands for the start and for the end."""
        pairs: set[tuple[str, str]] = set()
        start = self.start()
        before: dict[Path, set[str]] = {start: {""}}
        waiting = [start]
        while waiting:
            path = waiting.pop()
            steps = [("", Path(state)) for _, state in self.free_slots(path)]
            for word in self.next_words(path, fillers=path == start):
                steps += ((word, after._replace(filled=(), last="")) for after in self.follow(path, word))
            for word, after in steps:
                if after not in before:
                    waiting.append(after)
                before.setdefault(after, set()).add(word)
        for path, words in before.items():
            following = self.next_words(path, fillers=path == start or path.branch is not None)
            if self.free_slots(path) or any(path.intents()):
                following.add("")
            pairs.update((first, second) for first in words for second in following)
        return pairs - {("", "")}

    def _lists_at(self, path: Path) -> list[tuple[str, Branch, State]]:
        state = path.state
        if path.branch:
            return [(path.slot, path.branch, state)]
        if state not in self._entries:
            entries = [(slot.name, self._lists[slot.source].root, to) for slot, to in state.slots.items()]
            # In mid-sentence, a filler before free text is a part of it: "the condition well fed".
            if not self.free_slots(path):
                entries += [(FILLER, self._grammar.fillers.root, state), (WAKE, self._wake_word.root, state)]
            self._entries[state] = entries
        return self._entries[state]
