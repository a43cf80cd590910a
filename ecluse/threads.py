"""The threads on which users' blocking code runs."""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import Context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")
_Inbox = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]

_idle: list[_Inbox] = []
os.register_at_fork(after_in_child=_idle.clear)


def in_thread(work: Callable[[], T]) -> Future[T]:
    """Start `work` at once, in an empty context. Callers bound how many run.

    Not a `ThreadPoolExecutor`: a process that one of its threads forks exits with status 1.
    """
    try:
        inbox = _idle.pop()
    except IndexError:
        inbox = _Inbox()
        threading.Thread(target=_serve, args=(inbox,), name="ecluse-handler", daemon=True).start()
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()
    inbox.put((work, future))
    return future


def close_old_connections() -> None:
    """Close this thread's old Django connections, as Django does between two requests."""
    if django := sys.modules.get("django.db"):
        with suppress(Exception):  # It may not be set up, or not be imported whole.
            django.close_old_connections()


async def close_old_async_connections() -> None:
    """Close Django's old connections on the one thread where it runs async code's queries."""
    if "django.db" in sys.modules and (asgiref := sys.modules.get("asgiref.sync")):
        await asgiref.sync_to_async(close_old_connections)()


def _serve(inbox: _Inbox) -> None:
    while True:
        _run(inbox, *inbox.get())


def _run(inbox: _Inbox, work: Callable[[], Any], future: Future[Any]) -> None:
    close_old_connections()
    try:
        answer = partial(future.set_result, Context().run(work))
    except BaseException as error:
        answer = partial(future.set_exception, error)
    close_old_connections()
    _idle.append(inbox)
    answer()
