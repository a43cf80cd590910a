"""Lets concurrent callers share one transaction, and so one commit."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

from ecluse.db.database import Database
from ecluse.errors import Unavailable

Item = TypeVar("Item")
T = TypeVar("T")

_MOST = 200


class Batcher(Generic[Item, T]):
    """Runs one batch at a time, of whatever came during the last one. Nothing waits to fill it.

    `run` gives one result for each item. When it raises, each item is run alone, so it must
    change nothing unless it succeeds.
    """

    def __init__(self, db: Database, run: Callable[[Sequence[Item]], Sequence[T]]) -> None:
        self._db = db
        self._run = run
        self._waiting: list[tuple[Item, Future[T]]] = []
        self._lock = threading.Lock()
        self._draining = False

    def add(self, item: Item, *, may_block: bool = False) -> Future[T]:
        """With `may_block`, an item that finds no batch running is run in the caller's thread."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # Once added, it cannot be cancelled.
        with self._lock:
            if self._draining or not may_block:
                self._waiting.append((item, future))
                self._start()
                return future
            self._draining = True
        try:
            self._settle([(item, future)])
        finally:
            with self._lock:
                self._draining = False
                self._start()
        return future

    def _start(self) -> None:
        if self._waiting and not self._draining:
            self._db.threads.submit(self._drain)
            self._draining = True

    def _drain(self) -> None:
        while True:
            with self._lock:
                batch, self._waiting = self._waiting[:_MOST], self._waiting[_MOST:]
                if not batch:
                    self._draining = False
                    return
            self._settle(batch)

    def _settle(self, batch: list[tuple[Item, Future[T]]]) -> None:
        try:
            results = self._run([item for item, _ in batch])
        except Exception as error:
            # After an outage nobody knows whether it committed, so it is not run again.
            if len(batch) == 1 or isinstance(error, Unavailable):
                for _, future in batch:
                    future.set_exception(error)
            else:
                for entry in batch:
                    self._settle([entry])
        else:
            for (_, future), result in zip(batch, results, strict=True):
                future.set_result(result)
