"""Grammar files: hassil's YAML, checked whole when it is loaded."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, Self, get_args

import yaml
from pydantic import BaseModel, ConfigDict, Field

from assistant.errors import AssistantError
from assistant.files import read_text, validated
from assistant.understanding.graph import Graph, expand, parse
from assistant.understanding.lists import Term, TermList, spoken_numbers
from assistant.understanding.readings import Reach, Template


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _Value(_Strict):
    said: str = Field(alias="in")
    out: Any


class _Range(_Strict):
    first: int = Field(alias="from", ge=-999)
    to: int = Field(le=999)
    step: int = Field(1, ge=1)
    beyond: bool = False  # a number further from zero is read too, so that it can be refused by name


class _List(_Strict):
    values: list[str | _Value] = []
    range: _Range | None = None
    wildcard: bool = False
    unknown: bool = False
    someone: bool = False  # free text that names a person: "Ilse", "the old sheriff"


class _Sentences(_Strict):
    sentences: list[str]
    slots: dict[str, Any] = {}
    metadata: dict[str, Any] = {}


class _Intent(_Strict):
    data: list[_Sentences]


class Document(_Strict):
    language: str = "en"
    intents: dict[str, _Intent] = {}
    lists: dict[str, _List] = {}
    expansion_rules: dict[str, str] = {}
    parts: dict[str, list[str | _Sentences]] = {}
    skip_words: list[str] = []
    priming: dict[Reach | Literal["always", "favoured"], str] = {}


class Grammar:
    """What can be said. Lists of one name in several documents are joined."""

    def __init__(self, documents: Mapping[str, Any]) -> None:
        self._documents = documents
        checked = {source: validated(Document, data, source) for source, data in documents.items()}
        terms: dict[str, list[Term]] = {}
        rules = {}
        self.wildcards: set[str] = set()
        self.name_lists: set[str] = set()
        self.strangers: set[str] = set()
        self.unbounded: dict[str, int] = {}  # lists that take any number, and its sign
        for source, document in checked.items():
            for name, listed in document.lists.items():
                terms.setdefault(name, []).extend(_terms(listed, source))
                self.wildcards |= {name} if listed.wildcard else set()
                self.strangers |= {name} if listed.someone else set()
                self.name_lists |= {name} if listed.unknown else set()
                if listed.range and listed.range.beyond:
                    self.unbounded[name] = -1 if listed.range.to < 0 else 1
            for name, rule in document.expansion_rules.items():
                with _blaming(source, rule):
                    rules[name] = parse(rule)
        self.lists = {name: TermList(listed) for name, listed in terms.items()}
        self.fillers = TermList(Term(w, (w,)) for d in checked.values() for w in d.skip_words)
        self.priming = {when: line for d in checked.values() for when, line in d.priming.items()}
        self.favoured = ", ".join(filter(None, (d.priming.get("favoured") for d in checked.values())))
        self.graph = Graph(rules, self.lists)
        self.templates = [
            self._add(name, block, source)
            for source, document in checked.items()
            for name, intent in document.intents.items()
            for block in intent.data
        ]
        # The game's words by what they do in a sentence, for the reader of natural speech.
        self.parts = {name for document in checked.values() for name in document.parts}
        for source, document in checked.items():
            for name, ways in document.parts.items():
                for way in ways:
                    block = _Sentences(sentences=[way]) if isinstance(way, str) else way
                    self._add(name, block, source, start=f"<{name}>")

    def __reduce__(self) -> tuple[Any, ...]:
        """The recogniser's process builds its own from the same documents, once for all phrasebooks."""
        metadata = [template.metadata for template in self.templates]  # which a pack fills in afterwards
        return _rebuilt, (pickle.dumps((self._documents, metadata)),)

    @classmethod
    def load(cls, paths: Iterable[Path], extra: Iterable[Mapping[str, Any]] = ()) -> Self:
        """Read YAML files in order, then any `extra` documents of the same shape."""
        files = {str(path): read_yaml(path) for path in paths}
        return cls(files | {f"added phrases {n}": document for n, document in enumerate(extra, 1)})

    def _add(self, intent: str, block: _Sentences, source: str, start: str = "") -> Template:
        reach = block.metadata.get("class", "open")
        if reach not in get_args(Reach):
            raise AssistantError(
                f"{source}: {intent} has the class {reach!r}. Use one of {', '.join(get_args(Reach))}."
            )
        examples = tuple(map(str, block.metadata.get("examples", ())))
        template = Template(
            intent, tuple(block.sentences), reach, block.slots, block.metadata, examples, source
        )
        for sentence in block.sentences:
            with _blaming(source, sentence):
                self.graph.add(sentence, template, start or reach)
        return template


@lru_cache(maxsize=1)
def _rebuilt(pickled: bytes) -> Grammar:
    documents, metadata = pickle.loads(pickled)
    grammar = Grammar(documents)
    for template, given in zip(grammar.templates, metadata, strict=True):
        template.metadata.update(given)
    return grammar


def _terms(listed: _List, source: str) -> Iterator[Term]:
    for value in listed.values:
        said, out = (value, value) if isinstance(value, str) else (value.said, value.out)
        with _blaming(source, said):
            phrases = expand(said)
        yield Term(out, tuple(phrases))
    if listed.range:
        yield from spoken_numbers(range(listed.range.first, listed.range.to + 1, listed.range.step))


@contextmanager
def _blaming(source: str, sentence: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise AssistantError(f'{source}: "{sentence}" cannot be used, because {error}.') from error


def read_yaml(path: Path) -> Any:
    return parse_yaml(read_text(path), path)


def parse_yaml(text: str, path: Path) -> Any:
    try:
        return yaml.load(text, _Loader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise AssistantError(f"{path} is not valid YAML{where}. Check its indents and quotes.") from error


class _Loader(yaml.CSafeLoader):
    """YAML in which "yes", "no", "on" and "off" are words."""


def _word_or_flag(loader: yaml.CSafeLoader, node: yaml.ScalarNode) -> str | bool:
    word: str = node.value
    return {"true": True, "false": False}.get(word.lower(), word)


_Loader.add_constructor("tag:yaml.org,2002:bool", _word_or_flag)
