"""The moves and the grammar in force: the shipped ones, with a table's house rules laid over them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from math import prod
from typing import Any

from assistant.errors import AssistantError
from assistant.files import parse_toml, read_toml, validated
from assistant.rules.moves import Moves, Option, Question, Rulebook
from assistant.rules.sheet import Character, move_id
from assistant.rules.switches import Rules
from assistant.shipped import shipped
from assistant.speaking.lines import fill
from assistant.understanding import Grammar, Phrasebook, Term, expand, fold

_MOST_WORDINGS = 100_000
NAME = "{character}"


@dataclass(frozen=True, eq=False)
class Library:
    book: Rulebook
    grammar: Grammar


def load_library(rules: Rules) -> Library:
    if rules.house is None:
        moves, grammar = _basic()
        return Library(Rulebook(moves.moves, rules), grammar)
    house = read_toml(rules.house)
    if isinstance(named := house.get("moves"), dict):
        house["moves"] = {move_id(key): move for key, move in named.items()}
    moves = validated(Moves, _merged(_shipped("moves.toml"), house), rules.house)
    for key, template in _templates(moves):
        try:
            _check_size(template)
            wordings(template)
        except (ValueError, RecursionError) as error:
            raise AssistantError(f'{rules.house}: {key}: "{template}" cannot be used: {error}.') from None
    grammar = _grammar(moves)
    book = Phrasebook(grammar, {"character": [Term("Marta", ("Marta",))]})
    for saying, meaning in moves.phrases.items():
        intent = book.read(meaning.replace(NAME, "Marta")).intent
        if NAME in meaning and NAME not in saying:
            raise AssistantError(f'{rules.house}: phrases."{saying}": it needs {NAME}, as its meaning has.')
        if intent is None or intent.name == "house_phrase":
            raise AssistantError(
                f'{rules.house}: phrases."{saying}": "{meaning}" is not a command. Reword it.'
            )
    return Library(Rulebook(moves.moves, rules), grammar)


@cache
def sample_coterie() -> tuple[Character, ...]:
    return tuple(map(Character.model_validate, _shipped("sample.toml")["characters"]))


@lru_cache(maxsize=2048)
def wordings(template: str) -> tuple[str, ...]:
    return tuple(expand(template))


def ways_to_say(option: Option | Question, sheet: Character | None, weapon: int | None = None) -> list[str]:
    """An option's label, its full wording, and its other phrases."""
    own = (fill(option.label, sheet, weapon), fill(option.text, sheet, weapon))
    return [*own, *(phrase for template in option.phrases for phrase in wordings(template))]


@cache
def _shipped(name: str) -> dict[str, Any]:
    return parse_toml(files("assistant.rules").joinpath(name).read_text("utf-8"), name)


@cache
def _basic() -> tuple[Moves, Grammar]:
    moves = validated(Moves, _shipped("moves.toml"), "moves.toml")
    return moves, _grammar(moves)


def _merged(base: Any, over: Any) -> Any:
    """Tables are merged key by key; anything else, a list too, is replaced."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over


def _templates(moves: Moves) -> Iterator[tuple[str, str]]:
    for key, move in moves.moves.items():
        yield from ((f"moves.{key}.phrases", phrase) for phrase in move.phrases)
        lists: dict[str, Sequence[Option | Question]] = {
            f"lists.{name}": each for name, each in move.lists.items()
        }
        for name, options in (lists | {"questions": move.questions}).items():
            for number, option in enumerate(options, 1):
                yield from ((f"moves.{key}.{name}[{number}].phrases", phrase) for phrase in option.phrases)
    yield from (("phrases", saying.replace(NAME, "name")) for saying in moves.phrases)


def _check_size(template: str) -> None:
    if ";" in template:
        raise ValueError("it may hold only words, (a|b) and [optional] parts")
    forks = [group.count("|") + 1 for group in re.split(r"[()\[\]]", template)]
    if prod(forks) * 2 ** template.count("[") > _MOST_WORDINGS:
        raise ValueError("it has too many wordings; split it into several phrases")


def _grammar(moves: Moves) -> Grammar:
    """The shipped grammar, and the words that come with the moves."""
    basic = _shipped("moves.toml")["moves"]
    lists: dict[str, list[dict[str, Any]]] = {"verb": [], "move": [], "question": [], "way": []}
    for key, move in moves.moves.items():
        lists["verb"] += [{"in": phrase, "out": key} for phrase in move.phrases]
        if move.name != basic.get(key, {}).get("name"):
            lists["move"].append({"in": fold(move.name), "out": key})
        if key not in basic:
            lists["verb"].append({"in": fold(move.name), "out": key})
        for way in move.approaches.keys() - basic.get(key, {}).get("approaches", {}).keys():
            lists["way"].append({"in": fold(way), "out": way})
        for number, question in enumerate(move.questions, 1):
            said = (fold(fill(question.label, None)), fold(fill(question.text, None)), *question.phrases)
            lists["question"].append({"in": f"({'|'.join(said)})", "out": f"{key}.{number}"})
    sayings = [
        {
            "sentences": [saying],
            "slots": {"means": meaning},
            "metadata": {"class": "open" if NAME in saying else "addressed"},
        }
        for saying, meaning in moves.phrases.items()
    ]
    extra = {
        "lists": {name: {"values": values} for name, values in lists.items()},
        "intents": {"house_phrase": {"data": sayings}},
    }
    return Grammar.load(shipped("grammars").glob("*.yaml"), [extra])
