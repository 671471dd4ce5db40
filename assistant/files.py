"""Reading files as people save them, within limits, with errors that name the cause."""

import difflib
import json
import logging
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
MAX_DIGITS = 100
_TOO_LONG = 10**MAX_DIGITS
_MAX_MISTAKES = 10_000  # Listing more would take gigabytes.
_TOO_MANY = f"over {_MAX_MISTAKES:,} mistakes. Is it the right file?"

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]  # the keys that lead to a value
Mistake = tuple[Place, str]

# No other code page: "Muñoz" is "Muńoz" in Windows-1250, and "7–9" is "7ñ9" in Mac Roman.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_TOML_WORDS = re.compile(
    r"""(?s)"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*"""
)
_ESCAPES = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
_BREAKS = re.compile("[\t\n\r\x0b\x0c\x85\u2028\u2029]")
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


def encoding_of(raw: bytes) -> str:
    import chardet  # Late, since it costs memory that a file of known encoding need not.

    return chardet.detect(raw, include_encodings=ENCODINGS, max_bytes=len(raw) or 1)["encoding"] or "cp1252"


def decode(raw: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    """Text with its line ends made `\\n`."""
    text = raw.decode(encoding or encoding_of(raw), errors).lstrip("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size if path.is_file() else 0  # A pipe is measured by reading it.
            if size <= limit and len(raw := file.read(-1 if size else limit + 1)) <= limit:
                return raw
    except FileNotFoundError:
        raise AssistantError(f"There is no file {path}. Check its name and folder.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise AssistantError(f"Cannot read {path}: {cause}. Name a file that you can open.") from None
    raise AssistantError(f"{path} is over the limit of {limit // MEGABYTE} MB. Is it the right file?")


def read_text(path: Path, limit: int = MAX_BYTES, encoding: str | None = None) -> str:
    return as_text(read_bytes(path, limit), encoding, path)


def as_text(raw: bytes, encoding: str | None, source: object) -> str:
    """A file's text. With no `encoding`, one that is not Unicode is read as Windows-1252, with a warning."""
    used = encoding or encoding_of(raw)
    try:
        text = decode(raw, used, "strict" if encoding else "replace")
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise AssistantError(
            f"{source}, line {line} is not in {encoding}. Give another --encoding, or none."
        ) from None
    if "\0" in text:
        raise AssistantError(f"{source} is not a text file. Save it as plain text, in UTF-8.")
    if not encoding:
        warn_unless_unicode(raw, used, source)
    return _unpasted(text)


def warn_unless_unicode(raw: bytes, used: str, source: object) -> bool:
    """Whether it has warned."""
    if guessed := not (raw.isascii() or used.lower().startswith("utf")):
        logging.getLogger(__name__).warning(
            f"{plain(str(source))} is not Unicode, so it was read as Windows-1252. "
            "If a letter looks wrong, give its --encoding, such as mac-roman or cp1250."
        )
    return guessed


def _unpasted(text: str) -> str:
    """Without what comes along from a chat or a web page. Each line keeps its number."""
    text = re.sub("[\xa0\u2007\u2009\u202f]", " ", text)
    if fence := re.match(r"(\s*+)(`{3,}+|~{3,}+)[\w ]*", text):
        return fence[1] + text[fence.end() :].rstrip().removesuffix(fence[2])
    return text


def read_toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    return parse_toml(read_text(path, encoding=encoding), path)


def parse_toml(text: str, source: object) -> dict[str, Any]:
    # tomllib takes quadratic time over a key with thousands of dots.
    if re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}", _TOML_WORDS.sub("_", text)):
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
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, text)), "Mend that line.")
        raise AssistantError(f"{source} is not valid {kind}: {_short(error, 160)}. {hint}") from None
    except ValueError:  # Python's own limit on digits
        raise _too_long(source) from None
    level = [document]
    for _ in range(MAX_NESTING):
        if any(isinstance(item, int) and abs(item) >= _TOO_LONG for item in level):
            raise _too_long(source)
        nested = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        if not (level := [child for children in nested for child in children]):
            return document
    raise _too_deep(source)


def _too_long(source: object) -> AssistantError:
    return AssistantError(f"{source} holds a number over the limit of {MAX_DIGITS} digits. Shorten it.")


def _too_deep(source: object) -> AssistantError:
    return AssistantError(f"{source} is nested over the limit of {MAX_NESTING} levels. Is it the right file?")


def validated(model: type[Model], data: object, source: object) -> Model:
    """`data` as a `model`, or an error that gives the file, the key and the reason."""
    try:
        value = model.model_validate(data)
    except ValidationError as failure:
        if failure.error_count() > _MAX_MISTAKES:
            raise AssistantError(f"{source} has {_TOO_MANY}") from None
        # A misspelt key also makes the right one missing, and the misspelling is the cause.
        error = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise AssistantError(f"{located(source, error['loc'])}: {_reason(model, error)}") from None
    if switch := _switch_as_number(data, value):
        raise AssistantError(f"{source}: {switch.lstrip('.')}: should be a number, not true or false.")
    return value


def mistakes(model: type[BaseModel], data: object) -> list[Mistake]:
    """Every reason why `data` is no `model`."""
    try:
        model.model_validate(data)
    except ValidationError as failure:
        if failure.error_count() > _MAX_MISTAKES:
            return [((), f"it has {_TOO_MANY}")]
        return [(error["loc"], _reason(model, error)) for error in failure.errors()]
    return []


def located(source: object, place: Place) -> str:
    key = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{_short(p)}" for p in place if p != "[key]")
    return f"{source}: {key.lstrip('.')}" if key else str(source)


def _switch_as_number(given: object, value: object) -> str | None:
    """The key at which pydantic has quietly taken `true` for 1, if any."""
    if isinstance(given, dict) and isinstance(value, BaseModel | dict):
        for key, item in given.items():
            kept = value.get(key) if isinstance(value, dict) else getattr(value, str(key), None)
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
        case "int_parsing_size":
            return f"{_short(given, 20)} is far too large. Give a smaller number."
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
