"""The English in grammars/english/: patterns of words, and the forms that a word takes."""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from threading import Lock
from typing import Any

from assistant.shipped import shipped
from assistant.understanding.grammar import read_yaml
from assistant.understanding.graph import Graph, State, parse
from assistant.understanding.readings import Template
from assistant.understanding.words import is_real


class English:
    """Each pattern is built when it is first looked for."""

    def __init__(self) -> None:
        data: dict[str, Any] = {}
        for path in sorted(shipped("grammars").joinpath("english").glob("*.yaml")):
            for key, value in read_yaml(path).items():
                data[key] = data[key] | value if key in data else value
        self.spellings: dict[str, str] = data["spellings"]
        self.stems: dict[str, str] = data["stems"]
        self.patterns: dict[str, Any] = data["patterns"]
        self.own = frozenset(data["own"])
        self.small = frozenset(data["small"].split())
        self.alike: list[list[str]] = [line.split() for line in data["alike"]]
        self._graph = Graph({name: parse(rule) for name, rule in data["rules"].items()}, None)
        self._starts: dict[str, State] = {}
        self._firsts: dict[str, tuple[frozenset[str], tuple[str, ...]]] = {}
        self._building = Lock()

    @cached_property
    def words(self) -> list[str]:
        plain = set(re.findall(r"(?<![{<:_])\b[a-z]{3,}\b", str(self.patterns)))
        return sorted(plain | {f"{word}s" for word in plain if is_real(f"{word}s")})

    def firsts(self, pattern: str) -> tuple[frozenset[str], tuple[str, ...]]:
        """The words, and the things that no pattern finds, that one can start with. "" if it needs none."""
        if pattern not in self._firsts:
            start = self.start(pattern)
            words, parts = {*start.words, *[""] * bool(start.templates)}, set()
            for source, _ in start.slots:
                more = self.firsts(source) if source in self.patterns else (frozenset(), (source,))
                words |= more[0]
                parts |= set(more[1])
            self._firsts[pattern] = frozenset(words), tuple(sorted(parts))
        return self._firsts[pattern]

    def start(self, pattern: str) -> State:
        if pattern not in self._starts:
            with self._building:
                ways = self.patterns[pattern]
                for place, way in enumerate(ways if isinstance(ways, list) else [ways]):
                    slots = dict(way) if isinstance(way, dict) else {"say": way}
                    sentence = slots.pop("say").replace("| ", "|")
                    template = Template(pattern, (), "open", slots, {"rank": place * 1e-6}, ())
                    self._graph.add(f"({sentence})", template, pattern)
                self._starts[pattern] = self._graph.start(frozenset({pattern}))
        return self._starts[pattern]


@cache
def english() -> English:
    return English()


@lru_cache(maxsize=8192)
def forms(word: str) -> tuple[str, ...]:
    """A word, and what it may be the -s or -ing form of."""
    if stem := english().stems.get(word):
        return word, stem
    return (word, *(stem for stem in _stems(word) if len(stem) > 2))


def is_ing(word: str) -> bool:
    return word.endswith("ing") and len(forms(word)) > 1 and word not in ("bring", "swing", "thing")


def is_third_person(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "his")) and len(forms(word)) > 1


def _stems(word: str) -> Iterator[str]:
    if word.endswith("ing") and len(stem := word[:-3]) > 2:
        yield from (stem, stem + "e", *([stem[:-1]] if stem[-1] == stem[-2] else []))
    elif word.endswith("ies"):
        yield word[:-3] + "y"
    elif word.endswith(("ches", "shes", "sses", "xes")):
        yield word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        yield word[:-1]
