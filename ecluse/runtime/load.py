"""Whether this process has CPU to spare."""

import time
from pathlib import Path

_SAMPLE_SECONDS = 1
_SATURATED = 0.9
_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def usable_cores() -> float:
    """Python code runs on one core at a time, and a container may be allowed less."""
    quota, period = _QUOTA.read_text().split() if _QUOTA.exists() else ("max", "")
    return 1 if quota == "max" else min(1, int(quota) / int(period))


class Load:
    def __init__(self) -> None:
        self._sample = time.monotonic(), time.process_time()
        self._cores, self._usable = 0.0, usable_cores()

    def saturated(self) -> bool:
        (then, used_then), now = self._sample, time.monotonic()
        if now - then >= _SAMPLE_SECONDS:
            self._sample = now, (used := time.process_time())
            self._cores = (used - used_then) / (now - then)
        return self._cores >= _SATURATED * self._usable
