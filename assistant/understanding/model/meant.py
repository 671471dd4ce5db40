"""Whether some words are meant now, or are only supposed, recalled, quoted or put off."""

from assistant.understanding.model.mentions import mentions
from assistant.understanding.model.tagging import Mention, Tagged
from assistant.understanding.natural.line import Line

# Below the first a command is talk, and below the second it is only shown to the MC. Raise them to make fewer
# wrong changes, and miss more commands.
POSSIBLE, LIKELY = 0.05, 0.4
CERTAIN = 0.9  # for the model alone to make a roll of words that no pattern fits
# The model knows no pack's wordings. It judges the words around a command, with one of these in its place.
TOLD, ORDERED = "NAME takes NUM TRACK", "take NUM TRACK"
DEALT, STATED = "deals NUM TRACK to NAME", "that s NUM TRACK"
ROLLS, CALLED_FOR, REQUESTED = "NAME rolls MOVE", "give me a MOVE", "can i get a MOVE"


def in_its_frame(line: Line, start: int, end: int, plain: str = ORDERED) -> float:
    """The chance that the rest of the line leaves these words a command."""
    if start >= end or (start, end) == (0, line.size):
        return 1.0
    others = (each for each in mentions(line) if each.end <= start or end <= each.start)
    tags = Tagged(line, [Mention(start, end, plain), *others])
    return tags.best(start, end, "call", "will") if "MOVE" in plain else tags.best(start, end, "change")
