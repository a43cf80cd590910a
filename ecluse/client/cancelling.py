"""Cancelling messages, which reaches into both engines."""

from sqlalchemy import ColumnElement

from ecluse.approvals.recording import store_cancellation
from ecluse.pipelines.store import controls
from ecluse.pipelines.store.book import Book


def cancel_messages(book: Book, which: ColumnElement[bool]) -> int:
    """With their approvals, in one transaction. Says how many were open."""
    count, approval_ids = controls.cancel(book, which)
    for approval_id in approval_ids:
        store_cancellation(book.conn, approval_id, "its pipeline message was cancelled")
    return count
