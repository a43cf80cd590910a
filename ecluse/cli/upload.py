"""Sending records in batches, as fast as the pipeline has room for them."""

import re
from collections.abc import Iterable, Iterator

from ecluse.cli.output import warn
from ecluse.cli.records import Record
from ecluse.cli.remote import Remote
from ecluse.errors import EcluseError

_BATCH = 1000
_BATCH_BYTES = 4 * 2**20
_ITEM = re.compile(r"messages\[(\d+)\]\.(?:payload\.)?")


class Upload:
    def __init__(self, remote: Remote, pipeline: str) -> None:
        self.sent = self.repeats = 0
        self.last_message_id: str | None = None
        self._remote, self._pipeline = remote, pipeline
        self._most = _BATCH
        self._has_waited = False

    def send(self, records: Iterable[Record]) -> Iterator[int]:
        """Gives the size of each batch, once it is stored."""
        for batch in _batches(records):
            while batch:
                stored = self._try(batch[: self._most])
                del batch[:stored]
                yield stored

    def _try(self, batch: list[Record]) -> int:
        body = {"messages": [record.message for record in batch]}
        try:
            answer = self._remote.call(
                "POST", "/pipelines/{}/messages/batch", self._pipeline, json=body
            )
        except EcluseError as error:
            if error.code != "queue_full":
                error.args = (_ITEM.sub(lambda m: f"line {batch[int(m[1])].line}: ", str(error)),)
                raise
            self._fit(len(batch), error.details["queue_size"])
            return 0
        self.sent += len(batch)
        self.repeats += answer["repeats"]
        self.last_message_id = answer["message_ids"][-1]
        return len(batch)

    def _fit(self, refused: int, queue_size: int) -> None:
        """The API waits for room before it refuses a batch that could fit, so no pause is due."""
        self._most = min(_BATCH, max(1, queue_size // 2))
        if refused <= self._most and not self._has_waited:
            self._has_waited = True
            warn([f"the queue of {self._pipeline} is full; waiting for room"])


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch: list[Record] = []
    size = 0
    for record in records:
        batch.append(record)
        size += record.size
        if len(batch) == _BATCH or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
