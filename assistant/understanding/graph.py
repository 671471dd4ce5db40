"""Sentence templates as one graph of words and slots, which text and sound both walk."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate, product
from math import prod
from typing import NamedTuple

from hassil.expression import (
    Alternative,
    Expression,
    ListReference,
    Permutation,
    RuleReference,
    Sequence,
    TextChunk,
)
from hassil.parse_expression import parse_sentence
from hassil.sample import sample_expression

from assistant.understanding.readings import Template
from assistant.understanding.words import fold, spellings

_DEEPEST_RULE = 20
_DEEPEST_BRACKETS = 12
_LONGEST = 2000  # letters in a template
_MOST_WORDINGS = 5000  # of a template that is written out
_MOST_STEPS = 600_000  # in building a graph
_MOST_FOR_ONE = 10_000  # of those, for one sentence
# Most phrases have no brackets within brackets, and hassil's parser is the slowest part of loading thousands.
_FLAT = re.compile(r"(?:[\w' ]|\([\w' |]+\)|\[[\w' |]+\]){1,200}")
_PIECE = re.compile(r"\((.*?)\)|\[(.*?)\]|([^(\[]+)")


class Slot(NamedTuple):
    """`{source:name}` in a template."""

    source: str
    name: str


@dataclass(eq=False)
class _Node:
    arcs: list[tuple[str | Slot, "_Node"]] = field(default_factory=list)
    skips: list["_Node"] = field(default_factory=list)
    ends: tuple[int, Template] | None = None


# The nodes that a sentence has reached so far, by the part of a word that is still being
# written there: "roll[s]" reaches one node with "roll" and with "rolls".
_Reached = dict[str, _Node]


@lru_cache(maxsize=4096)  # a new book or house rule builds the grammar again
def parse(sentence: str) -> Expression:
    """A template's tree. Raises ValueError if it is not well formed."""
    depths = accumulate((mark in "([") - (mark in ")]") for mark in sentence[:_LONGEST] if mark in "()[]")
    if len(sentence) > _LONGEST or max(depths, default=0) > _DEEPEST_BRACKETS:
        raise ValueError(
            f"it is over the limit of {_LONGEST} letters or {_DEEPEST_BRACKETS} levels of brackets"
        )
    for opening, closing in ("()", "[]", "{}", "<>"):
        if sentence.count(opening) != sentence.count(closing):
            raise ValueError(f"its {opening} and {closing} do not pair up")
    try:
        return parse_sentence(sentence).expression
    except Exception as error:  # hassil raises assertions and several errors of its own
        raise ValueError("it is not a well-formed template") from error


@lru_cache(maxsize=16384)
def _plain(template: str) -> tuple[Expression | list[list[str]], int]:
    """Its tree, or if it is flat the choices at each place; and how many wordings it has."""
    if any(mark in template for mark in "{<;"):
        raise ValueError("it may hold only words, (a|b) and [optional] parts")
    parts: Expression | list[list[str]]
    if len(template) <= _LONGEST and _FLAT.fullmatch(template):
        parts = [(one or words or f"{maybe}|").split("|") for one, maybe, words in _PIECE.findall(template)]
        count = prod(map(len, parts))
    else:
        count = _count(parts := parse(template))
    if count > _MOST_WORDINGS:
        raise ValueError(f"it has too many wordings, over the limit of {_MOST_WORDINGS:,}")
    return parts, count


def _count(part: Expression) -> int:
    if isinstance(part, Alternative):
        return sum(map(_count, part.items))
    return prod(map(_count, part.items)) if isinstance(part, Sequence) else 1


def wordings(template: str) -> int:
    """How many phrases `expand` would give, at most."""
    return _plain(template)[1]


def expand(template: str) -> list[str]:
    """Every phrase of a template of plain words."""
    parts = _plain(template)[0]
    said = map("".join, product(*parts)) if isinstance(parts, list) else sample_expression(parts)
    return list(dict.fromkeys(filter(None, (" ".join(phrase.split()) for phrase in said))))


class State:
    """Everywhere in the templates that the words so far can have led. Built when first reached."""

    def __init__(self, nodes: frozenset[_Node], graph: "Graph") -> None:
        self._nodes, self._graph = nodes, graph
        self.templates = [template for _, template in sorted({n.ends for n in nodes if n.ends})]

    @cached_property
    def _arcs(self) -> dict[str | Slot, "State"]:
        targets: dict[str | Slot, list[_Node]] = {}
        for node in self._nodes:
            for label, target in node.arcs:
                targets.setdefault(label, []).append(target)
        return {label: self._graph.state(targets[label]) for label in sorted(targets, key=str)}

    @cached_property
    def words(self) -> dict[str, "State"]:
        return {label: state for label, state in self._arcs.items() if isinstance(label, str)}

    @cached_property
    def slots(self) -> dict[Slot, "State"]:
        return {label: state for label, state in self._arcs.items() if isinstance(label, Slot)}


class Graph:
    """All the templates of a grammar. `add` raises ValueError for one that cannot work."""

    def __init__(self, rules: Mapping[str, Expression], lists: Iterable[str] | None) -> None:
        """With no `lists`, a template may name any."""
        self._rules, self._lists = rules, None if lists is None else set(lists)
        self._starts: dict[str, _Node] = defaultdict(_Node)
        self._states: dict[frozenset[_Node], State] = {}
        self._start_states: dict[frozenset[str], State] = {}
        self.order: dict[Template, int] = {}
        self._steps = self._allowed = 0
        self.words: set[str] = set()
        self.spellings: dict[str, str] = {}

    def start(self, reaches: frozenset[str]) -> State:
        """Where the sentences of some classes begin."""
        if reaches not in self._start_states:
            self._start_states[reaches] = self.state([self._starts[reach] for reach in reaches])
        return self._start_states[reaches]

    def is_start(self, state: State) -> bool:
        return state in self._start_states.values()

    def state(self, nodes: list[_Node]) -> State:
        closed, waiting = set(nodes), list(nodes)
        while waiting:
            fresh = set(waiting.pop().skips) - closed
            closed |= fresh
            waiting += fresh
        key = frozenset(node for node in closed if node.arcs or node.ends)
        if key not in self._states:
            self._states[key] = State(key, self)
        return self._states[key]

    def add(self, sentence: str, template: Template, start: str) -> None:
        end = self._finish_words(self.trace(sentence, self._starts[start]))
        end.ends = (self.order.setdefault(template, len(self.order)), template)

    def trace(self, sentence: str, start: _Node | None = None) -> _Reached:
        """With no `start`, it only raises what `add` would."""
        self._allowed = min(self._steps + _MOST_FOR_ONE, _MOST_STEPS)
        return self._extend({"": start or _Node()}, parse(sentence), 0)

    @property
    def spent(self) -> bool:
        return self._steps > _MOST_STEPS

    def _extend(self, reached: _Reached, part: Expression, depth: int) -> _Reached:
        self._steps += len(reached) * (1 + len(part.text) // 8 if isinstance(part, TextChunk) else 1)
        if self._steps > self._allowed:
            raise ValueError("the templates have grown too large here")
        match part:
            case TextChunk():
                return _join(self._write(node, begun + part.original_text) for begun, node in reached.items())
            case Alternative():
                return _join(self._extend(reached, item, depth) for item in part.items)
            case Permutation() if part.items:
                return _join(
                    self._extend(self._extend(reached, first, depth), rest, depth)
                    for first, rest in part.iterate_permutations()
                )
            case Sequence() | Permutation():
                for item in part.items:
                    reached = self._extend(reached, item, depth)
                return reached
            case ListReference():
                if self._lists is not None and part.list_name not in self._lists:
                    raise ValueError(f"there is no list called {part.list_name}")
                return {"": _arc(self._finish_words(reached), Slot(part.list_name, part.slot_name))}
            case RuleReference():
                return self._rule(reached, part.rule_name, depth + 1)
        raise ValueError("it is not a well-formed template")

    def _rule(self, reached: _Reached, name: str, depth: int) -> _Reached:
        rule = self._rules.get(name.removesuffix("*"))
        if rule is None:
            raise ValueError(f"there is no expansion rule called {name}")
        if depth > _DEEPEST_RULE:
            raise ValueError(f"the expansion rule {name} holds itself")
        if not name.endswith("*"):
            return self._extend(reached, rule, depth)
        loop = self._finish_words(reached)
        self._finish_words(self._extend({"": loop}, rule, depth)).skips.append(loop)
        return {"": loop}

    def _write(self, node: _Node, text: str) -> _Reached:
        whole, _, begun = text.rpartition(" ")
        if not whole:
            return {begun: node}
        self.spellings |= spellings(whole)
        for word in fold(whole).split():
            self.words.add(word)
            node = _arc(node, word)
        return {begun: node}

    def _finish_words(self, reached: _Reached) -> _Node:
        end = _Node()
        for begun, node in reached.items():
            self._write(node, begun + " ")[""].skips.append(end)
        return end


def _arc(node: _Node, label: str | Slot) -> _Node:
    node.arcs.append((label, target := _Node()))
    return target


def _join(ways: Iterable[_Reached]) -> _Reached:
    joined: _Reached = {}
    for way in ways:
        for begun, node in way.items():
            node.skips.append(joined.setdefault(begun, _Node()))
    return joined
