"""Sending records in batches, as fast as the pipeline has room for them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from ecluse.cli.output import warn
from ecluse.cli.remote import Remote
from ecluse.cli.spool import Spool, Spooled
from ecluse.errors import EcluseError

_BATCH = 1000
_KEYS_AT_ONCE = 5000
_BATCH_BYTES = 4 * 2**20
_ITEM = re.compile(r"messages\[(\d+)\]\.(?:payload\.)?")


class Upload:
    """Sends a spool's records to a pipeline. Each message gets the `options`.

    `sent` counts the records that the API has taken, and `repeats` those that it had already.
    """

    def __init__(self, remote: Remote, pipeline: str, options: Mapping[str, float]) -> None:
        self.sent = self.repeats = 0
        self.last_message_id: str | None = None
        self._remote, self._pipeline = remote, pipeline
        self._options = {name: value for name, value in options.items() if value}
        self._most = _BATCH
        self._has_waited = False

    def mark_stored(self, spool: Spool) -> None:
        """Ask which of the spool's records the pipeline already has."""
        for keys in spool.keys(_KEYS_AT_ONCE):
            path, body = "/pipelines/{}/dedupe-keys/search", {"dedupe_keys": keys}
            found = self._remote.call("POST", path, self._pipeline, json=body)
            spool.mark_stored(found["message_ids"])

    def latest_key(self, prefix: str) -> str | None:
        """The dedupe key of the last record that was sent under a spool's label."""
        path, query = "/pipelines/{}/dedupe-keys/latest", {"prefix": prefix}
        key: str | None = self._remote.call("GET", path, self._pipeline, params=query)["dedupe_key"]
        return key

    def send(self, records: Iterable[Spooled]) -> Iterator[int]:
        """Send the records, and yield the size of each batch once it is stored."""
        for batch in _batches(records):
            while batch:
                stored = self._try(batch[: self._most])
                del batch[:stored]
                yield stored

    def _try(self, batch: list[Spooled]) -> int:
        messages = ",".join(_message(record, self._options) for record in batch)
        body = f'{{"messages":[{messages}]}}'.encode()
        try:
            answer = self._remote.call(
                "POST", "/pipelines/{}/messages/batch", self._pipeline, json=body
            )
        except EcluseError as error:
            if error.code != "queue_full":
                error.args = (_ITEM.sub(lambda m: f"{batch[int(m[1])].place}: ", str(error)),)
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


def _message(record: Spooled, options: Mapping[str, float]) -> str:
    """Return the JSON of one message of a batch. Its payload is JSON already."""
    keys = {name: key for name in Spooled._fields[2:] if (key := getattr(record, name))}
    return f'{{"payload":{record.payload},{json.dumps({**keys, **options})[1:]}'


def _batches(records: Iterable[Spooled]) -> Iterator[list[Spooled]]:
    batch: list[Spooled] = []
    size = 0
    for record in records:
        batch.append(record)
        size += len(record.payload.encode())
        if len(batch) == _BATCH or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
