"""Speech models: what can be fetched, and what is on this machine."""

from assistant.models.catalogue import Kind, Model, catalogue, kind_of
from assistant.models.store import (
    Tell,
    ensure,
    installed,
    is_installed,
    is_unfinished,
    megabytes_fetched,
    named,
    progress,
    remove,
    want,
    without_fetching,
)

__all__ = [
    "Kind",
    "Model",
    "Tell",
    "catalogue",
    "ensure",
    "installed",
    "is_installed",
    "is_unfinished",
    "kind_of",
    "megabytes_fetched",
    "named",
    "progress",
    "remove",
    "want",
    "without_fetching",
]
