"""Keeping glibc from holding on to freed memory. With other C libraries, these do nothing."""

import ctypes
import os

# The number of this setting of `mallopt`.
_M_ARENA_MAX = -8


def limit_arenas() -> None:
    """Have threads reuse each other's freed memory, of which glibc would keep a pool for each."""
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None)
    if mallopt and "MALLOC_ARENA_MAX" not in os.environ:
        mallopt(_M_ARENA_MAX, 2)


def return_freed_memory() -> None:
    """Give the system the gaps that large values have left, which the next seldom fit into."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
