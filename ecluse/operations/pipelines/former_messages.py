"""Erasing what is left of messages that retention has removed: their approvals."""

from collections.abc import Collection

from sqlalchemy import Connection

from ecluse.approval_stage.redacting import redact_approvals
from ecluse.approvals.store import former_messages
from ecluse.errors import Unavailable
from ecluse.operations.pipelines.link import Link

# A try fails while an approval is open, or has more files than one transaction removes.
_MOST_TRIES, _PAUSE_SECONDS = 100, 0.1


async def erase_former(link: Link, terms: Collection[int]) -> int:
    """Redact the approvals of the removed messages that had these terms, and count the messages."""
    count, after = 0, ""
    while found := await link.backend.read(former_messages.first, terms, after):
        await _erase(link, found)
        count, after = count + 1, found
    return count


async def _erase(link: Link, message_id: str) -> None:
    key_name = link.author.api_key if link.author else None

    def erase(conn: Connection) -> bool:
        if is_done := redact_approvals(conn, message_id, key_name):
            former_messages.remove(conn, message_id)
        return is_done

    for _ in range(_MOST_TRIES):
        if await link.backend.write(erase):
            return
        await link.backend.pause(_PAUSE_SECONDS)
    raise Unavailable(f"a worker has yet to close the approvals of message {message_id}; try again")
