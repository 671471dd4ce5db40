"""Text to intent: sentence templates, matched by spelling and by sound. Knows no game."""

from assistant.understanding.grammar import Grammar
from assistant.understanding.graph import expand
from assistant.understanding.lists import Term, spoken_numbers
from assistant.understanding.phrasebook import Phrasebook
from assistant.understanding.readings import Cue, Intent, Reach, Reading, Template
from assistant.understanding.situation import Done, Offer, Situation
from assistant.understanding.sounds import sounds_alike
from assistant.understanding.words import fold

__all__ = [
    "Cue",
    "Done",
    "Grammar",
    "Intent",
    "Offer",
    "Phrasebook",
    "Reach",
    "Reading",
    "Situation",
    "Template",
    "Term",
    "expand",
    "fold",
    "sounds_alike",
    "spoken_numbers",
]
