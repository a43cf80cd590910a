"""Reading messages, with or without what they carry."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, Select, bindparam, func, select

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared
from ecluse.db.rows import Gathered, Given, InSubquery
from ecluse.pipelines.definition.plan import shown_name
from ecluse.pipelines.definition.results import Step, StepStatus
from ecluse.pipelines.running.message import ENTRY, AttemptStatus, Message
from ecluse.pipelines.store.tables import attempts, messages, queue, values

_m, _q, _a, _v = messages.c, queue.c, attempts.c, values.c

FIELDS = tuple(field.name for field in fields(Message))
_STORED = FIELDS[: FIELDS.index("values")]
_REPLAYS = (AttemptStatus.REPLAYED.value, AttemptStatus.EDITED.value)

# The payload has a column of its own, where it needs no escaping.
_PAYLOAD = select(_v.json).where(_v.seq == _m.seq, _v.name == "payload")
_OTHERS = select(Gathered(_v.name, _v.json)).where(_v.seq == _m.seq, _v.name != "payload")
_STEP = (_a.version, _a.stage, _a.step, _a.number, _a.step_seconds, _a.failure, _a.recorded_at)
_STEPS = select(Gathered(*_STEP)).where(
    _a.seq == _m.seq, _a.step.is_not(None) | (_a.status == _REPLAYS[0]) | (_a.status == _REPLAYS[1])
)
_CONTENTS = [query.scalar_subquery().label(None) for query in (_PAYLOAD, _OTHERS, _STEPS)]

_COLUMNS = [_m[name] if name in _m else _q[name] for name in _STORED]
# Messages in the queue of the pipeline `this`.
QUEUED: Select[*tuple[Any, ...]] = (
    select(*_COLUMNS)
    .join_from(queue, messages, _m.seq == _q.seq)
    .where(_q.pipeline == bindparam("this"))
)
# Any message of it. The concatenation keeps planners from choosing the pipeline's index.
ANY_MESSAGE: Select[*tuple[Any, ...]] = (
    select(func.coalesce(_q.stage, ENTRY), func.coalesce(_q.attempts, 0), *_COLUMNS[2:])
    .join_from(messages, queue, _m.seq == _q.seq, isouter=True)
    .where(_m.pipeline.concat("") == bindparam("this"))
)


def found_for_each(given: Given, seqs: Select[Any]) -> Select[*tuple[Any, ...]]:
    """The messages in the queue that a subquery finds for each of some rows."""
    rows = next(iter(given.c)).table
    found = select(*_COLUMNS).join_from(rows, queue, InSubquery(_q.seq, seqs.scalar_subquery()))
    return found.join(messages, _m.seq == _q.seq)


def whole(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """The same messages, with their values and steps."""
    return query.add_columns(*_CONTENTS)


_BY_IDS = Prepared(whole(ANY_MESSAGE).where(Among(_m.id, bindparam("ids"))))
_FINISHED = Prepared(_BY_IDS.statement.where(_m.finished_at + 0 > 0))
_CONTENTS_OF = Prepared(select(_m.seq, *_CONTENTS).where(Among(_m.seq, bindparam("seqs"))))


def load(conn: Connection, pipeline: str, query: Any, **parameters: Any) -> list[Message]:
    """Run a query that is made from `QUEUED` or `ANY_MESSAGE`, prepared or not."""
    if isinstance(query, Prepared):
        rows = query.fetch(conn, this=pipeline, **parameters)
    else:
        rows = conn.execute(query, {"this": pipeline, **parameters}).all()
    return _messages(rows)


def ask_for(
    conn: Connection, pipeline: str, query: Prepared, **parameters: Any
) -> Callable[[], list[Message]]:
    """`load`, in a round trip that other statements may share."""
    answer = query.send(conn, this=pipeline, **parameters)
    return lambda: _messages(answer().rows)


def read_messages(conn: Connection, pipeline: str, ids: Sequence[str]) -> list[Message]:
    """Those of these ids that exist, whole."""
    return load(conn, pipeline, _BY_IDS, ids=list(ids))


def read_finished(conn: Connection, pipeline: str, ids: Sequence[str]) -> list[Message]:
    """Those of these messages that have a final status, whole."""
    return load(conn, pipeline, _FINISHED, ids=list(ids))


def ask_for_contents(conn: Connection, wanted: Sequence[Message]) -> Callable[[], None]:
    """Gives a function that fills these messages in. It may be called after the commit."""
    by_seq = {message.seq: message for message in wanted if message.values is None}
    answer = _CONTENTS_OF.send(conn, seqs=list(by_seq)) if by_seq else None

    def fill() -> None:
        for seq, *contents in answer().rows if answer else ():
            _fill(by_seq[seq], *contents)

    return fill


def _messages(rows: Sequence[Any]) -> list[Message]:
    if rows and len(rows[0]) > len(_STORED):
        return [_fill(Message(*row[:-3]), *row[-3:]) for row in rows]
    return [Message(*row) for row in rows]


def _fill(message: Message, payload: str, others: str | None, entries: str | None) -> Message:
    message.values = dict(from_json(others or "[]"), payload=payload)
    steps: list[Step] = []
    for _, stage, status, number, seconds, failure, at in sorted(from_json(entries or "[]")):
        name = shown_name(stage)
        if status is None:  # A replay takes back the steps from where it starts.
            del steps[next((n for n, s in enumerate(steps) if s.name == name), len(steps)) :]
            continue
        steps.append(step := Step(name, StepStatus(status), number, seconds, ended_at=at))
        if cause := failure and from_json(failure):
            step.error, step.error_type = cause["message"], cause["type"] or None
    message.steps = tuple(steps)
    return message
