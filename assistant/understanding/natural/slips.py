"""Slips of the tongue: hesitations, false starts, and "Ann, sorry, Bo". The last version stands."""

from collections.abc import Callable, Sequence

from assistant.understanding.natural.line import NO_PAUSE, PAUSE, STOP, Found, Line, Token

_KINDS = ("who", "a_slip", "addition", "span", "faces", "track", "number", "plus")
_MOST_SLIPS = 6


def mended(line: Line, again: Callable[[Sequence[Token]], Line]) -> Line:
    """The line as its speaker meant it."""
    for mend in (
        _misheard,
        _hesitation,
        _digression,
        _stutter,
        _denial,
        _second_thought,
        _reduction,
        _shared_span,
    ):
        for _ in range(_MOST_SLIPS):
            if not (said := mend(line)):
                break
            line = again(said)
    return line


def _without(line: Line, start: int, end: int, pause: int | None = None) -> list[Token]:
    rest = list(line.tokens[end:])
    if rest:
        kept = max(line.tokens[start].pause, rest[0].pause) if pause is None else pause
        rest[0] = rest[0]._replace(pause=kept)
    return [*line.tokens[:start], *rest]


def _misheard(line: Line) -> list[Token] | None:
    """ "That's too Gold"."""
    for found in line.all("misheard"):
        token = line.tokens[found.start]
        meant = token._replace(word=token.word._replace(text=found.slots["word"]))
        return [*line.tokens[: found.start], meant, *line.tokens[found.start + 1 :]]
    return None


def _hesitation(line: Line) -> list[Token] | None:
    found = next((each for each in line.all("hesitation") if not line.at("name", each.start)), None)
    if found is None:
        return None
    # "Ann, er, Bo" is a second thought, unless the list goes on.
    for kind in ("name", "some", "a_slip"):
        for old, new in zip(line.ending(kind, found.start)[:1], line.at(kind, found.end)[:1], strict=False):
            goes_on = line.any_at(new.end, "and_also", "name", "several") or line.ending("name", old.start)
            # A score after a move adds to it.
            adds = "move" in old.slots.keys() - new.slots.keys() and not line.at("roll_word", new.end)
            if not (goes_on or adds):
                return _without(line, old.start, found.end, line.tokens[old.start].pause)
    return _without(line, found.start, found.end)


def _digression(line: Line) -> list[Token] | None:
    for found in line.all("breaks_off"):
        for resumed in line.within("resumes", found.end, line.on_to(found.end, STOP)):
            return _without(line, found.end - 1, resumed.start, NO_PAUSE)
    return None


def _stutter(line: Line) -> list[Token] | None:
    """ "Make a, make a roll"."""
    for at in range(line.size):
        for length in (4, 3, 2, 1):
            words = line.words[at : at + length]
            if words == line.words[at + length : at + 2 * length] and not any(
                place in line.numbers or line.at("rolled", place) for place in range(at, at + length)
            ):
                return _without(line, at, at + length, line.tokens[at].pause)
    return None


def _denial(line: Line) -> list[Token] | None:
    """ "Ann, not Bo": what is denied beside another of its kind is dropped."""
    for denial in line.all("not_that"):
        for kind in _KINDS:
            for found in line.at(kind, denial.end)[:1]:
                others = (o for o in line.all(kind) if o.end <= denial.start or o.start >= found.end)
                if any(_alike(kind, found, other) for other in others):
                    return _without(line, denial.start, found.end, PAUSE)
    return None


def _second_thought(line: Line) -> list[Token] | None:
    for slip in line.all("slips"):
        for start in (slip.end, *(glue.end for glue in line.at("slip_glues", slip.end))):
            for kind in _KINDS:
                for new in line.at(kind, start)[:1]:
                    olds = [o for o in line.all(kind) if o.end <= slip.start and _alike(kind, new, o)]
                    old = max(olds, key=lambda each: (each.end, -each.start), default=None)
                    if old and _is_slip(line, slip, kind, old, new):
                        return _replaced(line, slip, old, new)
    return None


def _reduction(line: Line) -> list[Token] | None:
    """ "Four wounds, halved to two"."""
    for cut in line.all("halved_to"):
        olds = line.within("number", line.back_to(max(cut.start - 1, 0), STOP), cut.start)
        for new in line.at("number", cut.end)[:1]:
            if len(olds) == 1 and line.at("hurt", olds[0].end):
                return _replaced(line, cut, olds[0], new)
    return None


def _shared_span(line: Line) -> list[Token] | None:
    """ "Advantage and plus one forward": both are forward."""
    for first in line.all("bonus"):
        seconds = line.at("bonus", first.end + 1) if line.word(first.end) == "and" else ()
        for span in (span for second in seconds for span in line.at("span", second.end)):
            return [*line.tokens[: first.end], *line.tokens[span.start : span.end], *line.tokens[first.end :]]
    return None


def _is_slip(line: Line, slip: Found, kind: str, old: Found, new: Found) -> bool:
    punctuated = any(map(line.is_edge, range(1, line.size)))
    denies = line.words[slip.start : slip.end] == ["no"] and kind in ("addition", "track", "a_slip")
    if not line.is_edge(slip.end) and (denies or (punctuated and not line.is_edge(slip.start))):
        return False
    if kind == "who" and old.end < slip.start - 1 and not line.at("closes", new.end):
        # "Ann jumps, sorry, Bo jumps" starts again. "Ann ducks, and actually Bo jumps" does not.
        return line.word(old.end) == line.word(new.end)
    return True


def _replaced(line: Line, slip: Found, old: Found, new: Found) -> list[Token]:
    """The new words in the place of the old, with as much after them as is said over again."""
    old_end, new_end = old.end, new.end
    while old_end < slip.start and new_end < line.size:
        pairs = (
            (first, second)
            for kind in _KINDS
            for first in line.at(kind, old_end)[:1]
            for second in line.at(kind, new_end)[:1]
            if first.end <= slip.start and _alike(kind, first, second)
        )
        if pair := next(pairs, None):
            old_end, new_end = pair[0].end, pair[1].end
        elif line.words[old_end] == line.words[new_end]:
            old_end, new_end = old_end + 1, new_end + 1
        else:
            break
    first, *others = line.tokens[new.start : new_end]
    said = line.tokens
    return [
        *said[: old.start],
        first._replace(pause=said[old.start].pause),
        *others,
        *said[old_end : slip.start],
        *said[new_end:],
    ]


def _alike(kind: str, one: Found, other: Found) -> bool:
    if kind == "who":
        return bool(one.slots["value"].names and other.slots["value"].names)
    if kind == "addition":
        first, second = ({name.removeprefix("dis") for name in each.slots} for each in (one, other))
        return bool(first & second)
    return True
