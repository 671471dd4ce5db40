"""A pack's sums, conditions and wordings.

They are written like Python's expressions, but are only walked here: there is no loop, no power, no access to
any object, and no call but those below.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from assistant.english import listing, plural
from assistant.values import tidy

Lookup = Callable[[str], Any]

MAX_FORMULA = 400
MAX_WORDING = 4000
SHEETS = (
    "roller",
    "target",
    "ally",
    "other",
    "group",
    "before",
    "least",
    "sheet",
)  # each has a sheet's names
_LARGEST = 10**9
_DEEPEST = 20


def number(value: Any) -> int:
    """Whatever is not a number counts as 0, and a list as its length."""
    return int(value) if isinstance(value, int) else len(value) if isinstance(value, tuple) else 0


def items(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, tuple | Mapping) else () if value is None else (value,)


def words(value: Any) -> str:
    """A table or a sheet has none."""
    if isinstance(value, tuple):
        return listing(map(words, value))[:MAX_WORDING]
    return str(value)[:MAX_WORDING] if isinstance(value, str | int) else ""


def _count(among: Any = None, *wanted: Any) -> int:
    sought = {words(each).casefold() for each in wanted}
    return sum(not wanted or words(each).casefold() in sought for each in items(among))


def _numeric(how: Callable[[int, int], Any]) -> Callable[[Any, Any], Any]:
    return lambda one, other: how(number(one), number(other))


_SUMS = {
    ast.Add: _numeric(operator.add),
    ast.Sub: _numeric(operator.sub),
    ast.Mult: _numeric(operator.mul),
    ast.FloorDiv: _numeric(lambda one, other: other and one // other),
}
_TESTS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: _numeric(operator.lt),
    ast.LtE: _numeric(operator.le),
    ast.Gt: _numeric(operator.gt),
    ast.GtE: _numeric(operator.ge),
    ast.In: lambda item, among: item in items(among),
    ast.NotIn: lambda item, among: item not in items(among),
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": lambda *values: min(map(number, values), default=0),
    "max": lambda *values: max(map(number, values), default=0),
    "count": _count,
    "plural": lambda amount=0, noun="", *_: plural(number(amount), words(noun)),
    "join": lambda *parts: "".join(map(words, parts))[:MAX_WORDING],
    "title": lambda text="", *_: words(text).title(),
}
_ALLOWED = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.List, ast.Call, ast.IfExp, ast.Load),
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.UAdd, ast.BinOp, ast.Compare),
    *_SUMS,
    *_TESTS,
)
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_CONSTANTS = {"true": True, "false": False, "none": None}


@lru_cache(maxsize=8192)
def _parsed(formula: str) -> ast.expr:
    if formula.isidentifier():  # "{is}" is no Python
        return ast.Name(formula)
    if len(formula) > MAX_FORMULA:
        raise ValueError(
            f"a formula is over the limit of {MAX_FORMULA} letters; name a part under [formulas]"
        )
    try:
        tree = ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f'"{formula}" is not a formula; check its brackets and quotes') from None
    level: list[ast.AST] = [tree]
    for _ in range(_DEEPEST):
        if not all(map(_allowed, level)):
            raise ValueError(
                f'"{formula}" may hold only whole numbers, words in quotes, names, + - * //, comparisons, '
                f"and, or, not, if-else, and {listing(FUNCTIONS)}"
            )
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise ValueError(f'"{formula}" is nested too deep; name a part of it under [formulas]')
    return tree


def _allowed(node: ast.AST) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, str) or (isinstance(value, int) and value <= _LARGEST)
        case ast.Attribute(attr=part) if part.startswith("_"):
            raise ValueError(f'".{part}" is not a placeholder or a name; remove it')
        case ast.Call(function):
            return isinstance(function, ast.Name) and function.id in FUNCTIONS
    return isinstance(node, _ALLOWED)


def evaluate(formula: str, lookup: Lookup) -> Any:
    return _value(_parsed(formula), lookup)


def _value(node: ast.expr, lookup: Lookup) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return _CONSTANTS[name] if name in _CONSTANTS else lookup(name)
        case ast.Attribute(owner, name):
            return _part(_value(owner, lookup), name)
        case ast.Subscript(owner, index):
            return _part(_value(owner, lookup), _value(index, lookup))
        case ast.List(parts):
            return tuple(item for part in parts for item in items(_value(part, lookup)))[:MAX_FORMULA]
        case ast.Call(ast.Name(name), arguments):
            return FUNCTIONS[name](*(_value(argument, lookup) for argument in arguments))
        case ast.IfExp(test, body, otherwise):
            return _value(body if _value(test, lookup) else otherwise, lookup)
        case ast.UnaryOp(ast.Not(), operand):
            return not _value(operand, lookup)
        case ast.UnaryOp(sign, operand):
            return number(_value(operand, lookup)) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, how, right):
            return max(
                -_LARGEST, min(_SUMS[type(how)](_value(left, lookup), _value(right, lookup)), _LARGEST)
            )
        case ast.Compare(left, tests, rights):
            sides = [_value(side, lookup) for side in (left, *rights)]
            return all(_TESTS[type(test)](*sides[at : at + 2]) for at, test in enumerate(tests))
        case ast.BoolOp(joint, parts):
            for part in parts:
                if bool(found := _value(part, lookup)) == isinstance(joint, ast.Or):
                    break
            return found


def _part(owner: Any, key: Any) -> Any:
    """A row of a table, or a name on another sheet. What is not there is none."""
    if isinstance(owner, tuple):
        return owner[key] if isinstance(key, int) and 0 <= key < len(owner) else None
    if not isinstance(key, str | int):
        return None
    return owner.get(str(key)) if isinstance(owner, Mapping) else owner(str(key)) if callable(owner) else None


def fill(wording: str, lookup: Lookup) -> str:
    """A wording, with each {formula} worked out."""

    def filled(found: re.Match[str]) -> str:
        return found[0][0] if found[1] is None else words(evaluate(found[1], lookup))

    return " ".join(_PLACEHOLDER.sub(filled, wording)[: 2 * MAX_WORDING].split())


def literal(text: str) -> str:
    """A wording that says just this."""
    return text.replace("{", "{{").replace("}", "}}")


def placeholders(wording: str) -> Iterator[str]:
    for found in _PLACEHOLDER.finditer(wording):
        if found[0] in "{}":
            raise ValueError("has a brace that is not closed; write {{ or }} for a brace itself")
        if found[1] is not None:
            yield found[1]


@lru_cache(maxsize=8192)
def names(formula: str) -> tuple[str, ...]:
    """The names that a formula looks up, and each `name.part`."""
    return tuple(_names(formula))


def _names(formula: str) -> Iterator[str]:
    nodes = list(ast.walk(_parsed(formula)))
    called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        match node:
            case ast.Name(name) if id(node) not in called and name not in _CONSTANTS:
                yield name
            case ast.Attribute(ast.Name(name), part):
                yield f"{name}.{part}"


def _written(value: object) -> object:
    return str(value).lower() if isinstance(value, int) else value


def _formula(text: str) -> str:
    _parsed(text)
    return text


def _wording(text: str) -> str:
    for formula in placeholders(text):
        _parsed(formula)
    return tidy(text)


# The last mark on each lets the checker find every one in a pack.
Formula = Annotated[
    str, Field(max_length=MAX_FORMULA), BeforeValidator(_written), AfterValidator(_formula), "formula"
]
Wording = Annotated[str, Field(max_length=MAX_WORDING), AfterValidator(_wording), "wording"]
