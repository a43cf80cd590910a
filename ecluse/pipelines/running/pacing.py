"""When a stage's calls may start in a worker, under its rate limits."""

import threading
import time
from collections import deque

from ecluse.pipelines.definition.options import StageOptions

# A start that is missed by more than this is given up, or late calls would bunch.
_PERMIT_SLACK = 0.1
_KEYS_KEPT = 1000


class Pace:
    """Slots on any thread ask it for how long to wait."""

    def __init__(self, options: StageOptions) -> None:
        # Under `rate_limit`: when calls may start. All times are by `time.monotonic`.
        self.permits: deque[float] = deque()
        self._interval = 1 / (options.rate_limit_per_key or 1)
        self._next_of_key: dict[str, float] = {}
        self._lock = threading.Lock()

    def take_permit(self) -> float | None:
        """Seconds until the next start that `rate_limit` allows, or None if none is left."""
        with self._lock:
            while self.permits:
                if (delay := self.permits.popleft() - time.monotonic()) > -_PERMIT_SLACK:
                    return delay
        return None

    def take_start(self, key: str) -> float:
        """Use a start of this key and give 0, or else say in how many seconds one is due."""
        with self._lock:
            now = time.monotonic()
            if (delay := self._next_of_key.get(key, now) - now) > 0:
                return delay
            if len(self._next_of_key) > _KEYS_KEPT:
                self._next_of_key = {key: at for key, at in self._next_of_key.items() if at > now}
            self._next_of_key[key] = now + self._interval
        return 0
