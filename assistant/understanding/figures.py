"""Text as it is searched, so that "Søren owes forty two" is "Soren owes 42"."""

from assistant.understanding.numbers import whole_numbers
from assistant.understanding.words import split


def in_figures(text: str) -> list[str]:
    """A text's folded words, with each number as one word in figures, however it was written."""
    words, found, at = split(text), [], 0
    numbers = whole_numbers(words)
    while at < len(words):
        found.append(str(numbers[at].value) if at in numbers else words[at].text)
        at = numbers[at].end if at in numbers else at + 1
    return found
