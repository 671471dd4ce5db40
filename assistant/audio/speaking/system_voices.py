"""Which of the operating system's voices speaks."""

from contextlib import suppress
from typing import Any, NamedTuple

from assistant.errors import AssistantError

_ENGLISH = 9  # in the low ten bits of Windows' number for a language
_PLAIN = ("samantha", "daniel", "alex", "karen")  # macOS lists its novelty voices first


class SystemVoice(NamedTuple):
    id: str
    name: str
    english: bool


def choose(engine: Any, wanted: str | None) -> bool:
    """Set the wanted voice on pyttsx3's engine, or else an English one. False if the system has none."""
    voices = _voices(engine)
    english = sorted((voice for voice in voices if voice.english), key=lambda v: v.name.lower() not in _PLAIN)
    if wanted:
        folded = wanted.casefold()
        exact = [voice for voice in voices if folded in (voice.name.casefold(), voice.id.casefold())]
        found = exact or [voice for voice in voices if folded in f"{voice.name} {voice.id}".casefold()]
        if not found:
            names = "; ".join(voice.name for voice in english[:12])
            raise AssistantError(f'no voice is called "{wanted}"; set voice to one of: {names}')
    elif engine.getProperty("voice") in {voice.id for voice in english}:
        return True
    elif not (found := english):
        return False
    engine.setProperty("voice", found[0].name if engine.driver_name == "espeak" else found[0].id)
    return True


def _voices(engine: Any) -> list[SystemVoice]:
    if engine.driver_name == "sapi5":  # pyttsx3's own list fails on a voice with two languages, "409;9"
        return [_from_sapi(token) for token in engine.proxy._driver._tts.GetVoices()]
    return [
        SystemVoice(voice.id, voice.name, any(str(tag).startswith("en") for tag in voice.languages))
        for voice in engine.getProperty("voices")
    ]


def _from_sapi(token: Any) -> SystemVoice:
    english = False
    with suppress(Exception):  # a voice that names no language raises COM's own error
        english = int(token.GetAttribute("Language").split(";")[0], 16) & 0x3FF == _ENGLISH
    return SystemVoice(token.Id, token.GetDescription(), english)
