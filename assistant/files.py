"""Reading files as people save them, within limits, with errors that name the cause."""

import codecs
import difflib
import json
import os
import re
import tomllib
import typing
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from assistant.errors import AssistantError

MEGABYTE = 2**20
MAX_BYTES = 2 * MEGABYTE
MAX_NESTING = 32

Model = TypeVar("Model", bound=BaseModel)

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ESCAPES = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_BREAKS = re.compile("[\t\n\r\x0b\x0c\x85\u2028\u2029]")
_WORD = re.compile("[‘“]?(?:[A-ZÀ-ÞŒŠŽ]?[a-zß-ÿœšž]*|[A-ZÀ-ÞŒŠŽ]+)”?")
_HINTS = {
    "(?m)^```": "Keep only what is between the ``` lines.",
    "[=:] *[−–]\\d": "Use a plain hyphen (-) for a minus.",
    "[=:] *[“‘]": 'Use straight quotes ("), not curly ones.',
    r'= *"[A-Za-z]:\\\w': "Put a Windows path in single quotes.",
}


def expanded(path: str | os.PathLike[str]) -> Path:
    """With `~` as the home folder. Unlike `Path.expanduser`, it allows a name such as "~old.db"."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def plain(text: str) -> str:
    """One line with no terminal escapes, control characters or direction overrides."""
    if text.isprintable():
        return text
    return _CONTROLS.sub("", _BREAKS.sub(" ", _ESCAPES.sub("", text)))


def decode(raw: bytes) -> str:
    """Text from any usual encoding, with its line ends made `\\n`."""
    text = raw.decode(_encoding(raw), errors="replace").lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(raw: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    even, odd = raw[0:4096:2].count(0), raw[1:4096:2].count(0)
    if abs(even - odd) > min(len(raw), 4096) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        raw.decode("utf-8")
    except UnicodeDecodeError:
        # A few names are too little for statistics. In the wrong one of these two, accented
        # letters turn into punctuation or into capitals inside a word.
        return max(
            ("cp1252", "mac-roman"), key=lambda name: _word_likeness(raw[:65536].decode(name, "replace"))
        )
    return "utf-8"


def _word_likeness(text: str) -> int:
    """How many of the words with a special character look like real words."""
    words = [word for word in re.findall(r"[A-Za-z\x80-\uffff]+", text) if not word.isascii()]
    return sum(
        bool(re.search("[A-Za-z]", word)) and all(map(_WORD.fullmatch, re.split("[’—…\xa0]", word)))
        for word in words
    )


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except FileNotFoundError:
        raise AssistantError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise AssistantError(f"Cannot read {path}: {cause}. Name a file that you can open.") from None
    if len(raw) > limit:
        raise AssistantError(f"{path} is over the limit of {limit // MEGABYTE} MB. Is it the right file?")
    text = decode(raw)
    if "\0" in text:
        raise AssistantError(
            f"{path} is not a text file. Save it as plain text, or from a spreadsheet as CSV."
        )
    return _unpasted(text)


def _unpasted(text: str) -> str:
    """Without what comes along from a chat or a web page. Each line keeps its number."""
    text = re.sub("[\xa0\u2007\u2009\u202f]", " ", text)
    if fence := re.match(r"(\s*+)(`{3,}+|~{3,}+)[\w ]*", text):
        return fence[1] + text[fence.end() :].rstrip().removesuffix(fence[2])
    return text


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, source: object) -> dict[str, Any]:
    # tomllib takes quadratic time over a key with thousands of dots.
    if re.search(rf"""(?m)^[ \t\[]*+(?:[\w"' \t-]++\.){{{MAX_NESTING}}}""", text):
        raise _too_deep(source)
    document: dict[str, Any] = _parse(tomllib.loads, "TOML", text, source)
    return document


def parse_json(text: str, source: object) -> Any:
    loads = partial(json.loads, object_pairs_hook=partial(once_each, source=source))
    return _parse(loads, "JSON", text, source)


def once_each(pairs: Iterable[tuple[str, Any]], source: object) -> dict[str, Any]:
    """A dict, unless one value would silently replace another."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise AssistantError(f'{source} gives "{_short(key)}" twice. Keep one of them.')
        found[key] = value
    return found


def _parse(loads: Callable[[str], Any], kind: str, text: str, source: object) -> Any:
    try:
        document = loads(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, text)), "Mend that line.")
        raise AssistantError(f"{source} is not valid {kind}: {_short(error, 160)}. {hint}") from None
    level = [document]
    for _ in range(MAX_NESTING):
        nested = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        level = [child for children in nested for child in children]
    if level:
        raise _too_deep(source)
    return document


def _too_deep(source: object) -> AssistantError:
    return AssistantError(f"{source} is nested over the limit of {MAX_NESTING} levels. Is it the right file?")


def validated(model: type[Model], data: object, source: object) -> Model:
    """`data` as a `model`, or an error that gives the file, the key and the reason."""
    try:
        value = model.model_validate(data)
    except ValidationError as failure:
        # A misspelt key also makes the right one missing, and the misspelling is the cause.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        key = "".join(
            f"[{p + 1}]" if isinstance(p, int) else f".{_short(p)}" for p in error["loc"] if p != "[key]"
        )
        place = f"{source}: {key.lstrip('.')}" if key else source
        raise AssistantError(f"{place}: {_reason(model, error)}") from None
    if switch := _switch_as_number(data, value):
        raise AssistantError(f"{source}: {switch.lstrip('.')}: should be a number, not true or false.")
    return value


def _switch_as_number(given: object, value: object) -> str | None:
    """The key at which pydantic has quietly taken `true` for 1, if any."""
    if isinstance(given, dict) and isinstance(value, BaseModel):
        for key, item in given.items():
            kept = getattr(value, str(key), None)
            if isinstance(item, bool) and type(kept) in (int, float):
                return f".{key}"
            if inner := _switch_as_number(item, kept):
                return f".{key}{inner}"
    return None


def suggestion(word: object, known: Iterable[str]) -> str:
    """The sentence that follows an unknown word: its nearest known one, or else all of them."""
    names = list(known)
    if near := difflib.get_close_matches(_short(word).lower(), names, n=1, cutoff=0.65):
        return f'Did you mean "{near[0]}"?'
    return f"Use one of: {', '.join(names)}."


def _reason(model: type[BaseModel], error: ErrorDetails) -> str:
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "extra_forbidden":
            *parents, key = error["loc"]
            owner = _model_at(model, parents)
            known = [field.alias or name for name, field in owner.model_fields.items()]
            for section in known:
                if (inner := _model_at(owner, [section])) is not owner and key in inner.model_fields:
                    return f'unknown key here. It belongs under "{section}".'
            return f"unknown key. {suggestion(key, known)}"
        case "missing":
            return "this is missing. Add it."
        case "literal_error" | "enum" if known := re.findall(r"'([^']*)'", context["expected"]):
            return f'"{_short(given)}" is not allowed. {suggestion(given, known)}'
        case "value_error":
            return f"{_short(context['error'], 300).rstrip('.')}.".replace("?.", "?")
        case "model_type" | "dict_type":
            return f"should be a table of keys and values, not {_short(given)}."
        case "path_type":
            return f"should be a file's name in quotes, not {_short(given)}."
        case "list_type" | "tuple_type" if isinstance(given, dict):
            return f"should be a list. In TOML, start each item with [[{error['loc'][-1]}]]."
        case "tuple_type" | "list_type" | "frozen_set_type":
            return f"should be a list in square brackets, not {_short(given)}."
    wanted = re.sub(r"^\w+ should| after validation|, (unable to|got a) .*", "", error["msg"]).strip()
    wanted = wanted.replace("a valid integer", "a whole number").replace("a valid boolean", "true or false")
    if " should " not in error["msg"]:
        return f"{wanted}."
    return (
        f"should {wanted}." if error["type"] == "too_long" else f"should {wanted}, not {_short(repr(given))}."
    )


def _model_at(model: type[BaseModel], path: Iterable[str | int]) -> type[BaseModel]:
    for part in path:
        fields = {field.alias or name: field.annotation for name, field in model.model_fields.items()}
        kinds: list[Any] = [fields.get(str(part))]
        for kind in kinds:
            if isinstance(kind, type) and not typing.get_args(kind) and issubclass(kind, BaseModel):
                model = kind
                break
            kinds.extend(typing.get_args(kind))
    return model


def _short(value: object, most: int = 60) -> str:
    text = plain(str(value)[: most + 1])
    return text if len(text) <= most else f"{text[:most]}..."
