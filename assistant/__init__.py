"""An offline voice and chat assistant for the MC of a tabletop vampire game."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assistant.config import load_config
    from assistant.errors import AssistantError
    from assistant.reply import Reply
    from assistant.table import Table

# Nothing may leave the machine, and ONNX Runtime reports its use to Microsoft unless told before it loads.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Likewise Hugging Face's library, at each download.

__all__ = ["AssistantError", "Reply", "Table", "load_config"]

_HOMES = {"AssistantError": "errors", "Reply": "reply", "Table": "table", "load_config": "config"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the audio worker processes start without the game.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
