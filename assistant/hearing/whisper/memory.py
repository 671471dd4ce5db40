"""glibc keeps what a model has freed, a hundred megabytes of it, unless it is told not to."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8


def give_back_memory() -> None:
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.mallopt(_ARENA_MAX, 1)  # or each new thread would hoard a heap of its own
        libc.mallopt(_MMAP_THRESHOLD, 2 << 20)  # larger blocks go back at once, and leave no holes
        libc.mallopt(_TRIM_THRESHOLD, 64 << 20)  # but not the heap's top, in mid-search
        libc.malloc_trim(0)
