"""Ids that sort by age."""

import secrets
import time
from uuid import UUID


def new_id() -> str:
    """A version 7 UUID."""
    milliseconds, rest = divmod(time.time_ns(), 10**6)
    fraction = rest * 4096 // 10**6
    bits = milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | secrets.randbits(62)
    return str(UUID(int=bits))
