"""Sentence templates as one graph of words and slots, which text and sound both walk."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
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

from assistant.understanding.readings import EVERY_REACH, Reach, Template
from assistant.understanding.words import fold, spellings

_DEEPEST_RULE = 20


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
# written there: "feed[s]" reaches one node with "feed" and with "feeds".
_Reached = dict[str, _Node]


def parse(sentence: str) -> Expression:
    """A template's tree. Raises ValueError if it is not well formed."""
    for opening, closing in ("()", "[]", "{}", "<>"):
        if sentence.count(opening) != sentence.count(closing):
            raise ValueError(f"its {opening} and {closing} do not pair up")
    try:
        return parse_sentence(sentence).expression
    except Exception as error:  # hassil raises assertions and several errors of its own
        raise ValueError("it is not a well-formed template") from error


def expand(template: str) -> list[str]:
    """Every phrase of a template of plain words."""
    if any(mark in template for mark in "{<"):
        raise ValueError("it may hold only words, (a|b) and [optional] parts")
    phrases = (" ".join(phrase.split()) for phrase in sample_expression(parse(template)))
    return list(dict.fromkeys(filter(None, phrases)))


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

    def __init__(self, rules: Mapping[str, Expression], lists: Iterable[str]) -> None:
        self._rules, self._lists = rules, set(lists)
        self._starts = {reach: _Node() for reach in EVERY_REACH}
        self._states: dict[frozenset[_Node], State] = {}
        self._start_states: dict[frozenset[Reach], State] = {}
        self.order: dict[Template, int] = {}
        self.words: set[str] = set()
        self.spellings: dict[str, str] = {}

    def start(self, reaches: frozenset[Reach]) -> State:
        """Where the sentences of some classes begin."""
        if reaches not in self._start_states:
            self._start_states[reaches] = self.state([self._starts[reach] for reach in reaches])
        return self._start_states[reaches]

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

    def add(self, sentence: str, template: Template) -> None:
        end = self._finish_words(self._extend({"": self._starts[template.reach]}, parse(sentence), 0))
        end.ends = (self.order.setdefault(template, len(self.order)), template)

    def _extend(self, reached: _Reached, part: Expression, depth: int) -> _Reached:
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
                if part.list_name not in self._lists:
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
