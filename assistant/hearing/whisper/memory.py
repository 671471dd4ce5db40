"""glibc keeps what a model has freed, a hundred megabytes of it, unless it is told not to."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LARGE, _LARGE_IF_THRIFTY = 2 << 20, 400 << 10  # blocks this large go back as they are freed
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def give_back_memory(thrifty: bool = False) -> None:
    """After a `thrifty` call and until the next, more is given back as it is freed, which is slower."""
    if _LIBC and hasattr(_LIBC, "malloc_trim"):
        _LIBC.mallopt(_ARENA_MAX, 1)  # or each new thread would hoard a heap of its own
        _LIBC.mallopt(_MMAP_THRESHOLD, _LARGE_IF_THRIFTY if thrifty else _LARGE)
        _LIBC.mallopt(_TRIM_THRESHOLD, 64 << 20)  # the heap's top is wanted again in a moment
        _LIBC.malloc_trim(0)
