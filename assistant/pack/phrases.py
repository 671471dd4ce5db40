"""A pack's YAML files: reading them within limits, and their mistakes."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict, Field

from assistant import files
from assistant.errors import AssistantError
from assistant.files import Mistake, Place, suggestion
from assistant.pack.words import MOST_WORDINGS
from assistant.understanding import Reach
from assistant.understanding.grammar import Document, parse_yaml
from assistant.understanding.graph import Graph, parse, wordings

_MOST_VALUES = 100_000  # in one file, with every alias written out
_SLOT = re.compile(r"\{(\w+)(?::(\w+)\+?)?\}")

Documents = Mapping[str, Any]  # by the name of each file


class Metadata(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    reach: Reach = Field(default="open", alias="class")
    examples: list[str] = []
    given: list[str] = []
    topic: str | None = None
    to: str | None = None
    expects: list[str] | list[list[str]] = []
    prime: bool = False
    first: bool = False
    refused: bool = False
    needs: str | None = None
    rank: float = 0


def read(path: Path, text: str) -> Any:
    """Its size is measured first: aliases can multiply a small file, and libyaml crashes on a deep one."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    count = 0
    try:
        for event in yaml.parse(text, yaml.CSafeLoader):
            if isinstance(event, yaml.AliasEvent):
                count += sizes.get(event.anchor, 1)
            elif isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, count := count + 1))
                sizes[event.anchor] = _MOST_VALUES + 1  # while it is open, so that it cannot hold itself
            elif isinstance(event, yaml.CollectionEndEvent):
                anchor, began = opened.pop()
                sizes[anchor] = count - began + 1
            elif isinstance(event, yaml.ScalarEvent):
                sizes[event.anchor] = 1 + len(event.value) // 20
                count += sizes[event.anchor]
            if count > _MOST_VALUES or len(opened) > files.MAX_NESTING:
                limit = f"{_MOST_VALUES:,} values or {files.MAX_NESTING} levels"
                raise AssistantError(f"{path} is over the limit of {limit}, aliases included. Simplify it.")
    except yaml.YAMLError:
        pass  # Reading it says where.
    try:
        return parse_yaml(text, path)
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
    ):  # PyYAML's own, for "2020-13-45" or "!!int x"
        raise AssistantError(
            f"{path} holds a date, number or tag that cannot be read. Put it in quotes."
        ) from None


def misshapen(document: Any) -> Iterator[Mistake]:
    if found := files.mistakes(Document, document):
        yield from found
        return
    for place, block in _blocks(document):
        metadata = block.get("metadata", {})
        for inner, reason in files.mistakes(Metadata, metadata):
            yield (*place, "metadata", *inner[:1]), reason
        if metadata.get("topic") and not (metadata.get("to") and metadata.get("examples")):
            yield (*place, "metadata", "topic"), 'help needs "to" and "examples" with it. Add them.'


def _blocks(document: Any) -> Iterator[tuple[Place, dict[str, Any]]]:
    for name, intent in document.get("intents", {}).items():
        yield from ((("intents", name, "data", at), block) for at, block in enumerate(intent["data"]))
    for name, ways in document.get("parts", {}).items():
        for at, way in enumerate(ways):
            yield ("parts", name, at), way if isinstance(way, dict) else {"sentences": [way]}


def _sentences(document: Any) -> Iterator[tuple[Place, str]]:
    for name, rule in document.get("expansion_rules", {}).items():
        yield ("expansion_rules", name), str(rule)
    for place, block in _blocks(document):
        yield from (((*place, "sentences", at), str(each)) for at, each in enumerate(block["sentences"]))


def _values(document: Any) -> Iterator[tuple[Place, str, Any]]:
    for name, listed in document.get("lists", {}).items():
        for at, value in enumerate(listed.get("values", ())):
            said, out = (value["in"], value["out"]) if isinstance(value, dict) else (value, str(value))
            yield ("lists", name, "values", at), str(said), out


def unusable_lists(own: Documents) -> Iterator[tuple[str, Mistake]]:
    """Found by counting, before any is written out."""
    total = 0
    for source, document in own.items():
        total += 2000 * sum(bool(listed.get("range")) for listed in document.get("lists", {}).values())
        for place, said, _ in _values(document):
            try:
                total += wordings(said)
            except ValueError as error:
                yield source, (place, f'"{said[:60]}" cannot be used: {error}. Mend it.')
        if total > MOST_WORDINGS:
            yield source, (("lists",), f"they are over the limit of {MOST_WORDINGS:,} wordings. Drop some.")
            return


def unusable_templates(own: Documents, every: Documents) -> Iterator[tuple[str, Mistake]]:
    """Each one, for when the grammar has refused the first."""
    lists = {name for document in every.values() for name in document.get("lists", {})}
    rules = {}
    for document in every.values():
        for name, rule in document.get("expansion_rules", {}).items():
            try:
                rules[name] = parse(str(rule))
            except ValueError:
                rules[name] = parse("mistaken")
    graph = Graph(rules, lists)
    for source, document in own.items():
        for place, sentence in _sentences(document):
            try:
                graph.trace(sentence)
            except ValueError as error:
                name = str(error).partition(" called ")[2]
                cure = suggestion(name, [*lists, *rules]) if name else ""
                cure = cure if cure.startswith("Did") else "Declare it." if name else "Mend it."
                yield source, (place, f'"{sentence[:60]}" cannot be used: {error}. {cure}')
                if graph.spent:
                    return


def meaningless(
    own: Documents, every: Documents, intents: Collection[str], fault: Callable[[str, Any], str | None]
) -> Iterator[tuple[str, Mistake]]:
    """Intents, slots and values that nothing knows. `fault` says what is wrong with a slot and its value."""
    lists = {name for document in every.values() for name in document.get("lists", {})}
    whole = {place[1] for each in every.values() for place, _, out in _values(each) if isinstance(out, dict)}
    fills: dict[str, set[str]] = {}
    for document in every.values():
        for _, sentence in _sentences(document):
            for listed, slot in _SLOT.findall(sentence):
                fills.setdefault(listed, set()).add(slot or listed)
    for source, document in own.items():
        said: list[tuple[Place, str, Any]] = []
        for name in document.get("intents", {}).keys() - intents:
            cure = suggestion(name, intents)
            cure = cure if cure.startswith("Did") else f"Add [commands.{name}] to the pack."
            yield source, (("intents", name), f"neither the engine nor the pack has that command. {cure}")
        for when, line in document.get("priming", {}).items():
            for name in set(re.findall(r"{(\w+)}", str(line))) - lists:
                yield source, (("priming", when), f'there is no list called "{name}". Declare it.')
        for place, block in _blocks(document):
            slots = block.get("slots", {}) if place[0] == "intents" else {}
            said += (((*place, "slots"), str(slot), value) for slot, value in slots.items())
        for place, sentence in _sentences(document):
            named = _SLOT.findall(sentence) if place[0] != "parts" else ()
            said += ((place, slot or listed, None) for listed, slot in named if slot or listed not in whole)
        for place, _, out in _values(document):
            slots = out if isinstance(out, dict) else dict.fromkeys(fills.get(str(place[1]), ()), out)
            said += ((place, str(slot), value) for slot, value in slots.items())
        yield from ((source, (place, why)) for place, slot, value in said if (why := fault(slot, value)))


def slots_of(documents: Documents) -> set[str]:
    """Every slot that these can fill."""
    found: set[str] = set()
    for document in documents.values():
        found |= {slot or listed for _, each in _sentences(document) for listed, slot in _SLOT.findall(each)}
        found |= {slot for _, block in _blocks(document) for slot in block.get("slots", ())}
        found |= {slot for *_, out in _values(document) if isinstance(out, dict) for slot in out}
    return found
