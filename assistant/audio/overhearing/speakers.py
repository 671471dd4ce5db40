"""A microphone's part in knowing voices: it gives lessons their speech, and keeps turns to be mended."""

import re
from collections.abc import Callable

from assistant.audio.listening.ears import Utterance
from assistant.errors import AssistantError
from assistant.reply import Reply, Status
from assistant.speakers.voices import MC, Turn
from assistant.table import Table
from assistant.wording.lines import aloud

_INTRODUCTION = re.compile(
    r"(?i)\b(?:this is|i'm playing|i am playing|i play|i'm|i am|my name is|my name's|my character is|it's)\s"
)
_ALL_DONE = re.compile(r"(?i)\bthat(?:'s| is| was) (?:everyone|everybody|all)\b|^\W*(?:done|cancel|stop)\W*$")
_LONGEST_NAME = 4  # words
_TALKING_ON = 2.5  # seconds; whoever introduces themselves at such length needs no prompt


class Speakers:
    """For a microphone that hears the whole table. `model` is that of its recogniser's voiceprints."""

    def __init__(self, table: Table, model: str | None) -> None:
        self._table, self._voices = table, table.voices
        self._voices.microphones[self] = model
        self._roller: str | None = None
        self._asked_who = False
        self._unsubscribe = table.subscribe(self._note)

    def answer(self, utterance: Utterance, overhear: Callable[[Utterance], Reply]) -> Reply:
        """Speech that belongs to a lesson goes no further. The rest is overheard."""
        text, voiceprint = utterance.transcript.text, utterance.transcript.voiceprint
        if voiceprint is None:
            return overhear(utterance)
        with self._voices.hearing(text, voiceprint, utterance.speaker) as turn:
            try:
                reply = self._lesson(utterance) or overhear(utterance)
            except AssistantError as fault:
                return self._say("refused", text, str(fault))
        turn.rolled_for = reply.roll["character"] if reply.roll and reply.intent != "correct" else None
        if self._voices.round is not None and reply.status == "ignored" and self._is_unnamed(turn):
            self._asked_who = True
            return self._say("asking", text, 'Who is that? Say "this is" and your character.')
        return reply

    def wait(self, seconds: float) -> list[Reply]:
        said = self._voices.wait(seconds)
        return [self._say("done", "", said)] if said else []

    def flush(self) -> list[Reply]:
        """When the sound ends, so does a lesson that has enough."""
        lesson = self._voices.lesson
        return self.wait(float("inf")) if lesson and lesson.has_enough else []

    def close(self) -> None:
        self._unsubscribe()
        self._voices.microphones.pop(self, None)

    def _say(self, status: Status, heard: str, text: str, quiet: bool = False) -> Reply:
        spoken = "" if quiet else aloud(text)
        return self._table.announce(Reply(status, heard, "learn_voice", text=text, spoken=spoken))

    def _lesson(self, utterance: Utterance) -> Reply | None:
        text, voiceprint, voices = utterance.transcript.text, utterance.transcript.voiceprint, self._voices
        assert voiceprint
        woke = self._table.config.listen.wake_word.casefold() in text[:50].casefold()
        if voices.round is not None and len(text.split()) < 7 and _ALL_DONE.search(text):
            return self._say("done", text, voices.finish())
        lesson = voices.lesson
        name = self._introduced(text) if woke or voices.round is not None else None
        if name and not (lesson and lesson.name == name):
            self._asked_who, prompt = False, voices.begin(name)
            if said := voices.study(voiceprint):
                return self._say("done", text, said)
            quiet = voiceprint.seconds > _TALKING_ON or voices.round is not None
            return self._say("asking", text, prompt, quiet)
        if (woke and not name) or (said := voices.study(voiceprint)) is None:
            return None
        return self._say("done", text, said) if said else Reply.ignored(text, "learning a voice")

    def _introduced(self, text: str) -> str | None:
        """Who they say that they are, at the start of what may be a long speech."""
        if (found := _INTRODUCTION.search(text)) is None:
            return None
        before = text[: found.start()].casefold().replace(self._table.config.listen.wake_word.casefold(), "")
        if len(before.split()) > 3 or not (self._voices.round is not None or "this" in found[0].lower()):
            return None
        words, book = text[found.end() :].split(), self._table.phrasebook()
        for length in range(1, _LONGEST_NAME + 1):
            name = " ".join(words[:length]).strip(".,!")
            intent = book.read(f"this is {name}").intent
            if intent and intent.name == "learn_voice" and not name.endswith(("'s", "?")):
                who = intent.slots.get("character", MC)
                return who if who in self._voices.everyone() else None
        return None

    def _is_unnamed(self, turn: Turn) -> bool:
        """Whether someone has begun their part in the round, and their name was missed."""
        return not (self._asked_who or self._voices.lesson or turn.speaker) and turn.voiceprint.seconds > 2

    def _note(self, reply: Reply, seat: str | None) -> None:
        if reply.roll:
            before, self._roller = self._roller, reply.roll["character"]
            if reply.intent == "correct" and before and before != self._roller:
                self._voices.corrected(before, reply.roll["character"])
