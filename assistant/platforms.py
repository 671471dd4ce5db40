"""Whether this computer can hear and speak. Typed play needs none of the speech packages."""

import platform
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from assistant.errors import AssistantError

_VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


def speech_fault() -> str | None:
    """Why speech cannot work here, with the way out. None if it can."""
    try:
        import_module("soxr")
        onnx_runtime()
    except ImportError as error:
        return import_fault(error)
    return None


def require_speech() -> None:
    if fault := speech_fault():
        raise AssistantError(fault)


def import_fault(error: ImportError) -> str:
    """The sentence for a speech library that is absent, or will not load."""
    if isinstance(error, ModuleNotFoundError) and find_spec("onnxruntime") is None:
        return (
            f"Speech is not installed: its libraries were not available for Python "
            f"{platform.python_version()} on {platform.platform(terse=True)}. "
            '"Platforms" in docs/reference/settings.md says where they are.'
        )
    if sys.platform == "win32" and "DLL load failed" in str(error):
        return f"Speech needs Microsoft's Visual C++ runtime; install it from {_VISUAL_CPP} and start again."
    return f"A speech library will not load ({error}); install the assistant again."


def onnx_runtime() -> Any:
    """The library, with its telemetry off before the first session reports itself.

    Its older Windows builds ignore the variable that `assistant/__init__.py` sets.
    """
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime
