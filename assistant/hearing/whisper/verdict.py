"""From a search's sentences and scores to what was said."""

from assistant.hearing.recogniser import Transcript
from assistant.hearing.whisper.search import Found
from assistant.understanding import Phrasebook, Reach


def judge(found: Found, book: Phrasebook, counting: frozenset[Reach]) -> Transcript:
    if found.sentences and found.sentences[0].score > max(-14, found.free.score - 7):
        return Transcript(found.sentences[0].text)
    return Transcript(found.free.text)
