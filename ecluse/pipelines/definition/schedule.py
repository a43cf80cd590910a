"""A message that a pipeline gives itself at set times."""

from typing import Any
from zoneinfo import ZoneInfo

from pydantic import Field

from ecluse.values import Name, Strict


class Schedule(Strict):
    name: Name
    # Temporal checks the fields themselves, when a worker starts.
    cron: str = Field(pattern=r"^\s*(@\w+.*|(\S+\s+){4,6}\S+)\s*$")
    time_zone: ZoneInfo
    payload: Any
