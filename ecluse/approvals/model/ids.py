"""Ids that sort by age."""

import secrets
import time
from datetime import datetime
from uuid import UUID


def new_id() -> str:
    """A version 7 UUID."""
    milliseconds, rest = divmod(time.time_ns(), 10**6)
    fraction = rest * 4096 // 10**6
    bits = milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | secrets.randbits(62)
    return str(UUID(int=bits))


def first_id(moment: datetime) -> str:
    """What sorts before every id that is made from then on."""
    return str(UUID(int=max(0, int(moment.timestamp() * 1000)) << 80))
