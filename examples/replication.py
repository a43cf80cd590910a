"""Changed rows reach a table in batches of 500 or 2 seconds, in order, and exactly once.

The table is in Écluse's database, so a batch commits with its ack: a `kill -9` keeps both or
neither. Run it with `ecluse dev examples.replication:app`.
"""

import uuid
from collections.abc import Iterator

from pydantic import BaseModel
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert

from ecluse import App, Client, Context, Pipeline, Submission

# It has no unique key on a change, and needs none.
balance_history = Table(
    "balance_history",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("account", Text, nullable=False),
    Column("cents", Integer, nullable=False),
)


class Change(BaseModel):
    # Its place in the source's log.
    position: int
    account: str
    cents: int


def write(changes: list[Change], contexts: list[Context]) -> list[Change]:
    connection = contexts[0].connection
    balance_history.create(connection, checkfirst=True)  # Stands for your own migration.
    connection.execute(insert(balance_history), [change.model_dump() for change in changes])
    return changes


replication = Pipeline("replication", description="Changed balances, copied to a table").stage(
    "write", write, batch_size=500, batch_wait=2, transactional=True
)
app = App(pipelines=[replication])


def read_log(source: str, count: int) -> Iterator[Submission[Change]]:
    """One ordering key keeps the log's order. Dedupe keys let its reader start again anywhere."""
    for position in range(count):
        change = Change(position=position, account=f"account-{position % 40}", cents=7 * position)
        yield Submission(change, ordering_key=source, dedupe_key=f"{source}/{position}")


def demo(client: Client) -> Iterator[str]:
    """Says what happens, a line at a time."""
    replica, source = client.pipeline(replication), f"bank-{uuid.uuid4().hex[:8]}"
    replica.submit_many(read_log(source, 700))
    messages = replica.submit_many(read_log(source, 1000))  # As after a crash of the reader.
    written = sum(message.result(60).is_success for message in messages)
    yield f"Replication: {written:,} changes written once each; {messages.repeats} were sent twice."
