"""The replication example, on a worker that gets `kill -9` once it has written its third batch."""

import itertools
import os
import signal

from sqlalchemy import Engine, event

from examples.replication import app, balance_history

__all__ = ["app"]

_batches = itertools.count(1)


@event.listens_for(Engine, "after_execute")
def _die_before_the_commit(_conn, statement, *_):
    if getattr(statement, "table", None) is balance_history and next(_batches) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
