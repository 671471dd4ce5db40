"""What the MC's page shows of the table's voices."""

from functools import lru_cache
from time import monotonic

from assistant.speakers.voices import Voices
from assistant.web.cards import Json


def view(voices: Voices) -> Json:
    lesson, turn = voices.lesson, next(iter(list(voices.turns)[-1:]), None)
    return {
        "people": _people(voices, int(monotonic())),
        "learning": lesson and {"name": lesson.name, "progress": round(lesson.progress, 2)},
        "round": voices.round is not None,
        "last": turn
        and {"id": turn.id, "text": turn.text, "speaker": turn.speaker, "rolled": turn.rolled_for},
    }


@lru_cache(maxsize=1)
def _people(voices: Voices, second: int) -> list[Json]:
    """Read once a second, since the page asks ten times as often."""
    learnt = voices.learnt()
    return [{"name": name, "learnt": name in learnt} for name in voices.everyone()]
