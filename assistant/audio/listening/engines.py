"""Which recogniser the settings ask for."""

from pathlib import Path

from assistant import models
from assistant.audio.listening.recogniser import Recogniser
from assistant.config import ListenConfig
from assistant.errors import AssistantError

VOSK = "vosk-small-en-us"
# A model to listen with, and the larger one that gives it a second opinion. The best pair comes first.
WHISPERS = (("whisper-base.en", "whisper-small.en"), ("whisper-base", "whisper-small"))


def open_recogniser(
    listen: ListenConfig, tell: models.Tell = models.progress, alone: bool = False
) -> Recogniser:
    """The recogniser. Only what it cannot start without is fetched; see `second_opinion`.

    `alone`, it has no second opinion, and starts sooner.
    """
    name, larger = _chosen(listen)
    if larger and not models.is_installed(str(name)):
        models.want(larger)  # only on a first run: after that it is the user's to remove or get
    folder = models.ensure(name, tell)
    kind = models.kind_of(folder)
    if kind not in ("whisper", "vosk") or listen.engine not in ("auto", kind):
        raise AssistantError(
            f"{listen.model} is a {kind} model, which the {listen.engine} engine cannot hear with; "
            "change model or engine under [listen]."
        )
    if kind == "vosk":
        from assistant.audio.listening.vosk import VoskRecogniser

        return VoskRecogniser(folder)
    from assistant.audio.listening.whisper import WhisperRecogniser

    return WhisperRecogniser(
        folder, models.ensure(larger) if larger and not alone and models.is_installed(larger) else None
    )


def second_opinion(listen: ListenConfig) -> str | None:
    """The larger model that these settings would use too, if it is not installed."""
    _, larger = _chosen(listen)
    return larger if larger and not models.is_installed(larger) else None


def unfetched(listen: ListenConfig) -> str | None:
    """The model that must be fetched before anything can be heard."""
    model = models.named(str(_chosen(listen)[0]))
    return model.name if model and not models.is_installed(model.name) else None


def model_name(listen: ListenConfig) -> str:
    return Path(_chosen(listen)[0]).name


def engine_of(listen: ListenConfig) -> str:
    """Which engine the settings come to. Their model is fetched if need be."""
    return str(models.kind_of(models.ensure(_chosen(listen)[0])))


def rival_of(listen: ListenConfig) -> ListenConfig | None:
    """The settings for the other engine, if it is installed too."""
    other = "whisper" if engine_of(listen) == "vosk" else "vosk"
    rival = listen.model_copy(update={"engine": other, "model": None})
    return None if unfetched(rival) else rival


def _chosen(listen: ListenConfig) -> tuple[str | Path, str | None]:
    if listen.model:
        return listen.model, None
    if listen.engine != "whisper" and (vosk := models.installed("vosk")):
        return vosk[0], None
    if listen.engine == "vosk":
        return VOSK, None
    return max(WHISPERS, key=lambda pair: (models.is_installed(pair[0]), all(map(models.is_installed, pair))))
