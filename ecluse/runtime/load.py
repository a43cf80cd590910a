"""Whether this process has CPU to spare."""

import time

_SAMPLE_SECONDS = 1
# Python code runs on one core at a time.
_SATURATED = 0.9


class Load:
    def __init__(self) -> None:
        self._sample = time.monotonic(), time.process_time()
        self._cores = 0.0

    def saturated(self) -> bool:
        (then, used_then), now = self._sample, time.monotonic()
        if now - then >= _SAMPLE_SECONDS:
            self._sample = now, (used := time.process_time())
            self._cores = (used - used_then) / (now - then)
        return self._cores >= _SATURATED
