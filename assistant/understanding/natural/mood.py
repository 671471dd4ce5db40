"""Whether some words tell us to do something now. Questions, conditions, denials and the past do not."""

from assistant.understanding.model import meant
from assistant.understanding.natural.line import STOP, Line


def is_hedged(line: Line, start: int, end: int) -> bool:
    """Whether these words deny, doubt, narrate or ask."""
    harmless = line.within("aside", start, end)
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


def is_idle(line: Line, start: int, end: int) -> bool:
    """Whether the sentence around these words makes them a supposition, a rule, a story or a joke."""
    return meant.in_its_frame(line, start, end) < meant.LIKELY
