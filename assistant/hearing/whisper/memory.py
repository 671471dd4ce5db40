"""glibc keeps what a model has freed, a hundred megabytes of it, unless it is told not to."""

import ctypes
import sys

_ARENA_MAX = -8


def give_back_memory() -> None:
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.mallopt(_ARENA_MAX, 1)  # or each new thread would hoard a heap of its own
        libc.malloc_trim(0)
