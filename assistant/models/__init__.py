"""Speech models: what can be fetched, and what is on this machine."""

from assistant.models.catalogue import Kind, Model, catalogue, kind_of
from assistant.models.store import ensure, installed, is_installed, remove, without_fetching

__all__ = [
    "Kind",
    "Model",
    "catalogue",
    "ensure",
    "installed",
    "is_installed",
    "kind_of",
    "remove",
    "without_fetching",
]
