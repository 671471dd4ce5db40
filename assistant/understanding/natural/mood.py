"""Whether some words tell us to do something now. Questions, conditions, denials and the past do not."""

from assistant.understanding.natural.line import STOP, Line

_SHORT_CLAUSE = 4


def is_hedged(line: Line, start: int, end: int) -> bool:
    """Whether these words deny, doubt, narrate or ask."""
    harmless = line.within("aside", start, end) + line.within("no_supposing", start, line.size)
    return opens_a_question(line, start, end) or any(
        not any(each.start <= found.start and found.end <= each.end for each in harmless)
        for kind in ("denies", "doubts", "narrates", "another_time")
        for found in line.within(kind, start, end)
    )


def opens_a_question(line: Line, start: int, end: int) -> bool:
    while start < end:
        if line.at("asks", start):
            return True
        if not (passed := line.at("aside", start) or line.at("name", start)):
            break
        start = passed[0].end
    return False


def is_question(line: Line, start: int, end: int) -> bool:
    """Whether a question mark belongs to these words, and not to a tag or a later question."""
    stop = line.on_to(end, STOP)
    if not line.is_asked(stop):
        return (
            stop == line.size
            and line.words[-1] == "right"
            and line.word(stop - 2) not in ("all", "the", "your", "s")
        )
    tagged = any(line.is_edge(tag.start) and tag.start >= end for tag in line.ending("tag", stop))
    return not tagged and not any(
        line.is_edge(at) and opens_a_question(line, at, stop) and not line.at("seeks_assent", at)
        for at in range(end, stop)
    )


def is_idle(line: Line, start: int, end: int, ordered: bool = False) -> bool:
    """Whether the sentence around a command makes it a supposition, a rule, a story or a joke."""
    if _is_supposed(line, start, end, ordered) or line.within("retracts", end, line.size):
        return True
    return any(test(line, start, end) for test in (_is_a_rule, _is_for_another_time, _is_quoted))


def is_framed(line: Line, start: int, end: int) -> bool:
    """Whether the rest of its sentence may make a statement a guess, a proposal or a wish."""
    first, last = line.back_to(start, STOP), line.on_to(end, STOP)
    # In "I hate to do it, but ..." and "bad idea, so ..." the statement stands by itself.
    first = max((at for at in range(first, start + 1) if line.at("follows", at)), default=first)
    last = next((at for at in range(end, last) if line.any_at(at, "follows", "reason")), last)
    harmless = line.all("aside") + line.all("courtesy")
    frames = (*line.within("frames", first, start), *line.within("frames", end, last))
    return any(not any(map(found.overlaps, harmless)) for found in frames)


def _is_supposed(line: Line, start: int, end: int, ordered: bool) -> bool:
    first, last = line.back_to(start, STOP), line.on_to(end, STOP)
    # In "roll it, and if you fail ..." the condition is another clause's.
    joined = next(
        (at for at in range(end, last) if line.word(at) in ("and", "but", "because", "since")), last
    )
    harmless = line.within("no_supposing", first, last) + line.within("granting", first, start * ordered)
    for found in line.within("supposing", first, joined):
        if not start <= found.start < end and not any(
            each.start <= found.start < each.end for each in harmless
        ):
            return True
    threats = (at for at in range(first, start) if line.is_edge(at) and line.at("threat", at))
    return any("and" in line.words[at:start] for at in threats)


def _is_a_rule(line: Line, start: int, end: int) -> bool:
    first, last = line.back_to(start, STOP), line.on_to(end, STOP)
    explained = next((at for at in range(end, last) if line.at("because", at)), last)
    return any(
        (line.is_edge(found.start) or found.start < explained) and not line.ending("as_ever", found.end)
        for found in line.within("in_general", first, last)
    )


def _is_for_another_time(line: Line, start: int, end: int) -> bool:
    first, last = line.back_to(start, STOP), line.on_to(end, STOP)
    for found in line.within("another_time", first, last):
        alone = line.on_to(found.end) - line.back_to(found.start) <= found.end - found.start + 1
        follows = end <= found.start < line.on_to(end) and not line.ending("from_then", found.start)
        if (alone or follows) and not line.within("reason", end, found.start):
            return True
    return False


def _is_quoted(line: Line, start: int, end: int) -> bool:
    """ "She says, take two", "take two, she says" and "maybe, take two"."""
    for at in range(line.back_to(start, STOP) + 1, start + 1):
        short = line.is_edge(at) and at - line.back_to(at - 1) <= _SHORT_CLAUSE
        if (line.ending("quoting", at) and not line.ending("aside", at)) or (
            short and line.ending("maybe", at)
        ):
            return True
    return any(line.is_edge(found.start) for found in line.within("quoted", end, line.on_to(end, STOP)))
