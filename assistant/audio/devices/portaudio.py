"""Find and open a device. This runs in the worker processes."""

import sys
from queue import SimpleQueue
from typing import Any, Literal

from assistant.audio.devices.worker import Message, Send, serve
from assistant.errors import AssistantError

Direction = Literal["input", "output"]


def _library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        cure = (
            'install it with "sudo apt install libportaudio2" or "sudo dnf install portaudio"'
            if sys.platform == "linux"
            else 'reinstall it with "pip install --force-reinstall sounddevice"'
        )
        raise AssistantError(f"the PortAudio library is missing; {cure}") from error
    return sounddevice


def _devices(direction: Direction) -> list[dict[str, Any]]:
    return [device for device in _library().query_devices() if device[f"max_{direction}_channels"]]


def _find(direction: Direction, wanted: str | None) -> dict[str, Any]:
    devices = _devices(direction)
    if not devices:
        raise AssistantError("none was found; plug one in")
    if wanted is None:
        default = _library().default.device[direction]
        return next((device for device in devices if device["index"] == default), devices[0])
    # Windows lists each device once for every sound system, which sounddevice's own search calls ambiguous.
    exact = [device for device in devices if wanted in (device["name"], str(device["index"]))]
    if matches := exact or [device for device in devices if wanted.casefold() in device["name"].casefold()]:
        return matches[0]
    names = ", ".join(dict.fromkeys(device["name"] for device in devices))
    raise AssistantError(
        f'none is called "{wanted}"; plug it in, or set device in the config to one of: {names}'
    )


def open_stream(
    direction: Direction, wanted: str | None, block: float, buffer: float, callback: Any
) -> tuple[str, Any]:
    """The device's name, and a 16-bit stream at its own rate if it will. Times are in seconds."""
    sounddevice = _library()
    device = _find(direction, wanted)
    stream_type = sounddevice.RawInputStream if direction == "input" else sounddevice.RawOutputStream
    # Both channels of a stereo input, since the microphone may be on either.
    channels = dict.fromkeys(
        (min(2, device[f"max_{direction}_channels"]), device[f"max_{direction}_channels"])
    )
    rates = dict.fromkeys((int(device["default_samplerate"]), 48_000, 44_100, 16_000))
    # Windows' usual sound system crackles below its own figure.
    latency = max(buffer, device[f"default_low_{direction}_latency"])
    refusals = []
    for rate in sorted(rates, key=lambda rate: rate % 100 != 0):  # blocks should be a whole number of samples
        for count in channels:
            try:
                stream = stream_type(
                    rate, round(rate * block), device["index"], count, "int16", latency, callback=callback
                )
            except sounddevice.PortAudioError as error:
                refusals.append(error.args[0].rpartition(": ")[2])
            else:
                return device["name"], stream
    raise AssistantError(
        f'"{device["name"]}" would not open ({refusals[0]}); plug it in, or close whatever is using it'
    )


def _list(inbox: SimpleQueue[Message], send: Send, direction: Direction) -> None:
    devices = [_find(direction, None), *_devices(direction)]
    send(("devices", list(dict.fromkeys(device["name"] for device in devices))))


if __name__ == "__main__":
    serve(_list)
