"""Which recogniser the settings ask for."""

import sys
from pathlib import Path

from assistant.config import ListenConfig
from assistant.errors import AssistantError
from assistant.hearing.recogniser import Recogniser
from assistant.models import ensure, installed, is_installed, kind_of

_DEFAULT_MODELS = {"whisper": "whisper-base", "vosk": "vosk-small-en-us"}
_SECOND_OPINION = "whisper-small"


def open_recogniser(listen: ListenConfig) -> Recogniser:
    """The recogniser, with its model fetched first if it is not here yet."""
    first_run = not installed("whisper")
    folder = _model_folder(listen)
    kind = kind_of(folder)
    if kind not in _DEFAULT_MODELS or listen.engine not in ("auto", kind):
        raise AssistantError(
            f"{listen.model} is a {kind} model, which the {listen.engine} engine cannot hear with; "
            "change model or engine under [listen]."
        )
    if kind == "vosk":
        from assistant.hearing.vosk import VoskRecogniser

        return VoskRecogniser(folder)
    from assistant.hearing.whisper import WhisperRecogniser

    return WhisperRecogniser(folder, None if listen.model else _second_opinion(fetch=first_run))


def _second_opinion(fetch: bool) -> Path | None:
    """Only the first run fetches it. After that it is the user's to remove or get."""
    try:
        return ensure(_SECOND_OPINION) if fetch or is_installed(_SECOND_OPINION) else None
    except AssistantError as error:
        print(f"{error} Going on without it, which hears less well in noise.", file=sys.stderr)
        return None


def _model_folder(listen: ListenConfig) -> Path:
    if listen.model:
        return ensure(listen.model)
    if listen.engine != "whisper" and (vosk := installed("vosk")):
        return vosk[0]
    return ensure(_DEFAULT_MODELS["vosk" if listen.engine == "vosk" else "whisper"])
