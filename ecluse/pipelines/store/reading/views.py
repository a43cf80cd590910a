"""Messages and executions as callers see them."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select, text, union

from ecluse.db.dialect import moment
from ecluse.errors import NotFound
from ecluse.pipelines.definition.options import DEFAULT_POOL
from ecluse.pipelines.definition.plan import shown_name
from ecluse.pipelines.definition.results import FINAL, PASSED, Status, Step, StepStatus
from ecluse.pipelines.running.assignments import Wait
from ecluse.pipelines.running.message import ENTRY, Message
from ecluse.pipelines.running.states import WAITS, State
from ecluse.pipelines.running.visits import rounds_of
from ecluse.pipelines.store.changes.snapshot import Snapshot
from ecluse.pipelines.store.rows import progress
from ecluse.pipelines.store.rows.family import children_of, count_children
from ecluse.pipelines.store.rows.history import (
    LATEST_SHOWN,
    HistoryEntry,
    last_failures,
    latest_entries,
    page_of_entries,
)
from ecluse.pipelines.store.rows.messages import (
    ANY_MESSAGE,
    QUEUED,
    load,
    read_messages,
    read_one,
    read_page,
    read_whole,
)
from ecluse.pipelines.store.rows.named import find_workflows, workflow_id
from ecluse.pipelines.store.rows.tables import (
    HAS_FAIRNESS_KEY,
    LISTED_KEYS,
    is_in_the_way,
    message_keys,
    messages,
    queue,
    workflows,
)
from ecluse.pipelines.store.rows.workers import live_workers
from ecluse.pipelines.values.codec import ANY
from ecluse.values import Page, Paging

_SHOWN_CHARACTERS = 300
_FOUND_AT_MOST = 100
# The status of an execution is the first of these that one of its messages has.
_PRECEDENCE = [
    *(Status.RUNNING, Status.PENDING, Status.AWAITING_APPROVAL, Status.FAILURE, Status.REJECTED),
    *(Status.CANCELLED, Status.PARTIAL_SUCCESS, Status.SUCCESS, Status.FILTERED),
]

_m, _q = messages.c, queue.c


class StepState(BaseModel):
    """A stage that a message has been through."""

    name: str
    status: StepStatus
    attempts: int
    duration_ms: float
    error: str | None
    error_type: str | None
    ended_at: datetime | None


class MessageState(BaseModel):
    """Where a message stands. RUNNING means that a worker has claimed it."""

    message_id: str
    execution_id: str | None
    status: Status
    stage: str | None
    rounds: list[int] = Field([], description="Its round in each loop, outermost first.")
    output: Any
    progress: Any = Field(description="What a handler last gave to `ctx.progress`.")
    progress_at: datetime | None
    approval_id: str | None
    steps: list[StepState]
    history: list[HistoryEntry] = Field(description=f"Its latest {LATEST_SHOWN} entries at most.")
    history_is_cut: bool = Field(description="It has earlier entries too.")
    attempts: int
    waiting_for: str | None
    blocked_by: str | None
    is_superseding: bool = Field(description="It waits for the end of messages that it supersedes.")
    ordering_key: str | None
    priority: int
    fairness_key: str | None
    signal_key: str | None = Field(description="At a wait stage: the key that it waits for.")
    due_at: datetime | None = Field(description="When its wait ends, if nothing ends it before.")
    deadline: datetime | None = Field(description="When it fails, if it is still open then.")
    undoing: Status | None = Field(description="How it will end, once its stages are undone.")
    parent_id: str | None = Field(description="Of an item of a map: the message that it is of.")
    children: dict[Status, int] = Field(description="Its items by status. Open ones are PENDING.")
    metadata: dict[str, Any]
    workflow_id: str | None
    rerun_of: str | None = Field(description="The message whose input it was made from.")
    submitted_at: datetime
    finished_at: datetime | None
    erased_at: datetime | None

    @property
    def last_workflow_id(self) -> str | None:
        """The workflow that has it now, or else the one that made its latest call."""
        past = (entry.workflow_id for entry in reversed(self.history))
        return self.workflow_id or next(filter(None, past), None)


class MessageContents(BaseModel):
    """What a message carries. `payload` is its stage's input or its output, or None if deleted."""

    payload: Any
    dedupe_key: str | None
    debounce_key: str | None
    supersede_key: str | None


class ExecutionState(BaseModel):
    """Where an execution stands. If its workflow answered, it is `live`, with that `workflow`."""

    execution_id: str
    status: Status
    current_stage: str | None
    duration_ms: float
    started_at: datetime
    messages: dict[Status, int]
    message_ids: list[str] = Field(description=f"The first {_FOUND_AT_MOST}.")
    waiting_for: str | None
    workflow_id: str
    live: bool = False
    workflow: dict[str, Any] | None = None
    temporal_url: str = ""


def message_contents(conn: Connection, pipeline: str, message_id: str) -> MessageContents:
    """Return what one message carries."""
    [message] = read_whole(conn, pipeline, [message_id])
    keys = select(*_m["dedupe_key", "debounce_key", "supersede_key"]).where(_m.seq == message.seq)
    payload = ANY.load(message.value("payload", "null"), "")
    return MessageContents(payload=payload, **conn.execute(keys).mappings().one())


def message_history(
    conn: Connection, pipeline: str, message_id: str, paging: Paging
) -> Page[HistoryEntry]:
    """Return a page of one message's history, oldest first."""
    return page_of_entries(conn, read_one(conn, pipeline, message_id).seq, paging)


def child_states(
    conn: Connection, pipeline: str, message_id: str, status: Status | None, paging: Paging
) -> Page[MessageState]:
    """Return a page of a message's items, oldest first. Large values make it shorter."""
    parent = read_one(conn, pipeline, message_id)
    query = select(_m.seq).where(children_of(conn, parent), _m.seq > paging.position)
    query = query.where(_m.status == status) if status else query
    # Adding 0 keeps a planner from walking all messages in the order of `seq`.
    found = conn.scalars(query.order_by(_m.seq + 0).limit(paging.limit + 1)).all()
    shown = read_page(conn, pipeline, found[: paging.limit])
    after = str(shown[-1].seq) if len(shown) < len(found) else None
    return Page(items=Viewer(conn, pipeline).messages(shown), next=after)


def find_messages(conn: Connection, pipeline: str, key: str) -> list[MessageState]:
    """Find messages by their id, or by a key of any kind."""
    viewer, _k = Viewer(conn, pipeline), message_keys.c
    its = select(_m.seq).where(_m.pipeline == viewer.snapshot.name)
    matches = [its.where(column == key) for column in (_m.id, _m.dedupe_key, _m.execution_id)]
    newest = its.order_by(_m.submitted_at.desc(), _m.seq.desc())
    matches += [
        *(newest.where(column == key) for column in _m[LISTED_KEYS]),
        newest.where(text(HAS_FAIRNESS_KEY), _m.fairness_key == key),
        select(_k.seq).where(_k.pipeline == pipeline, _k.key == key),
    ]
    some = (select(match.limit(_FOUND_AT_MOST).subquery()) for match in matches)
    query = select(_m.seq).where(_m.seq.in_(union(*some))).order_by(_m.seq)
    seqs = conn.scalars(query.limit(_FOUND_AT_MOST)).all()
    return viewer.messages(read_page(conn, pipeline, seqs))


def execution_state(conn: Connection, pipeline: str, execution_id: str) -> ExecutionState:
    """Return where one execution stands."""
    if found := Viewer(conn, pipeline).executions([execution_id]):
        return found[0]
    raise NotFound(
        f"pipeline {pipeline!r} has no execution {execution_id!r}", code="unknown_execution"
    )


def open_executions(conn: Connection, pipeline: str, paging: Paging) -> Page[ExecutionState]:
    """Return a page of the executions that have an open message, oldest first."""
    first = func.min(_q.seq)
    # With `concat`, a planner starts from the queue and not from every execution that is stored.
    query = (
        select(_m.execution_id, first)
        .where(_q.pipeline == pipeline, _q.state != State.DEAD, _m.seq == _q.seq)
        .where(_m.execution_id.concat("") != "", _m.map.is_(None))
        .group_by(_m.execution_id)
        .having(first > paging.position)
    )
    found = conn.execute(query.order_by(first).limit(paging.limit + 1)).all()
    items = Viewer(conn, pipeline).executions([name for name, _ in found[: paging.limit]])
    return Page(items=items, next=str(found[-2][1]) if len(found) > paging.limit else None)


def execution_wait(conn: Connection, workflow_id: str) -> Wait | None:
    """Return what a named execution's first open message waits for, or None if it has none."""
    this = select(workflows).where(workflows.c.id == workflow_id, ~workflows.c.ended)
    if (row := conn.execute(this).first()) is None:
        return None
    its = (_m.pipeline == row.pipeline, _m.execution_id == row.execution_id, _m.position >= 0)
    query = ANY_MESSAGE.where(*its, _m.finished_at.is_(None)).order_by(_m.position).limit(1)
    for message in load(conn, row.pipeline, query):
        viewer = Viewer(conn, row.pipeline, is_discreet=True)
        return Wait(viewer.stage(message), viewer.waiting_for(message)[0][:_SHOWN_CHARACTERS])
    return None


class Viewer:
    """Describes messages and executions. It reads the pipeline's state only if one is open.

    One that `is_discreet` quotes no key and no error's text, since nothing could erase its words.
    """

    def __init__(self, conn: Connection, pipeline: str, *, is_discreet: bool = False) -> None:
        self._is_discreet = is_discreet
        self._conn = conn
        self._pipeline = pipeline

    @cached_property
    def snapshot(self) -> Snapshot:
        """The pipeline's state."""
        return Snapshot(self._conn, self._pipeline)

    def messages(self, found: Sequence[Message]) -> list[MessageState]:
        """Describe messages that were read with their values and steps."""
        histories = latest_entries(self._conn, [message.seq for message in found])
        split = [m.seq for m in found if _may_have_items(histories[m.seq])]
        children = count_children(self._conn, split)
        return [self._message(m, histories[m.seq], children.get(m.seq, {})) for m in found]

    def executions(self, ids: Sequence[str]) -> list[ExecutionState]:
        """Describe those of these executions that exist, in this order."""
        members: dict[str | None, list[Message]] = {execution_id: [] for execution_id in ids}
        these = (_m.pipeline == self.snapshot.name, _m.execution_id.in_(ids), _m.map.is_(None))
        for message in load(self._conn, self._pipeline, ANY_MESSAGE.where(*these)):
            members[message.execution_id].append(message)
        return [self._execution(found) for found in members.values() if found]

    def stage(self, message: Message) -> str:
        """Return the name of an open message's stage, as people know it."""
        return shown_name(message.stage or self.snapshot.definition.first.name)

    def waiting_for(self, message: Message) -> tuple[str, str | None]:
        """Say what holds an open message, with the id of the message that blocks it, if any."""
        if asked := self._asked_for(message):
            return asked, None
        if rival := self._rival(message):
            what = "dead letter" if rival.state == State.DEAD else "message"
            return f"the end of {what} {rival.id}, which it supersedes", rival.id
        if blocker := self._blocker(message):
            what = "dead letter" if blocker.state == State.DEAD else "message"
            return f"{what} {blocker.id}, which has the same ordering key", blocker.id
        return self._held_by(message), None

    def _asked_for(self, message: Message) -> str | None:
        """Describe the wait, if it is one that the message's stage or sender asked for."""
        until = message.due_at and _time(message.due_at)
        match message.state:
            case State.LISTENING:
                signal = f"the signal {self.stage(message)!r}"
                signal += "" if self._is_discreet else f" with the key {message.signal_key!r}"
                return f"{signal}, until {until}" if until else signal
            case State.SLEEPING | State.DELAYED if message.kind in ("delay", ENTRY):
                return f"the end of its delay, at {until}"
            case State.SPLITTING | State.JOINING:
                items = count_children(self._conn, [message.seq], message.visit).get(
                    message.seq, {}
                )
                dead = f", and {n:,} failed" if (n := items.get(Status.FAILURE)) else ""
                left = sum(count for status, count in items.items() if status not in FINAL)
                return f"{'the undoing of ' * bool(message.undoing)}its items: {left:,} open{dead}"
            case str(state) if (wait := WAITS[State(state)]).is_past_call:
                return f"{wait.waiting_for}, until {until}" if until else wait.waiting_for
        return None

    def _held_by(self, message: Message) -> str:
        snapshot, stage = self.snapshot, self.stage(message)
        name = message.stage or snapshot.definition.first.name
        if not snapshot.running:
            return "the pipeline, which is stopped"
        if snapshot.is_halted([name]):
            return f"stage {stage!r}, which is stopped"
        if message.state == State.STRANDED:
            role = snapshot.plan(message.plan).roles[name]
            return f"a worker whose stage {stage!r} is still {role}, as before a deploy"
        if (self._pipeline, name) not in self._workers:
            known = snapshot.definition.by_name.get(name)
            pool = known.options.pool if known else DEFAULT_POOL
            of_pool = "" if pool == DEFAULT_POOL else f" of the pool {pool!r}"
            return f"a worker{of_pool} that serves stage {stage!r}"
        if pause := snapshot.paused_for([name]):
            return f"stage {stage!r}, which its handler paused until {_time(snapshot.now + pause)}"
        if message.due_at and message.due_at > snapshot.now:
            cause = last_failures(self._conn, [message.seq]).get(message.seq)
            after = f", after {cause.type}" if cause else ""
            after += f": {cause.message}" if cause and not self._is_discreet else ""
            return f"a retry at {_time(message.due_at)}{after}"
        if message.state == State.READY and (budget := snapshot.budget_holding(name)):
            return f"the budget {budget!r}, which holds stage {stage!r} back"
        return f"its turn at stage {stage!r}"

    @cached_property
    def _workers(self) -> Counter[tuple[str, str]]:
        return live_workers(self._conn)

    def _message(
        self, message: Message, history: list[HistoryEntry], children: dict[Status, int]
    ) -> MessageState:
        status = self._status(message)
        reason, blocker = self.waiting_for(message) if status is Status.PENDING else (None, None)
        stage, attempts = message.stage, message.attempts
        if status not in FINAL:
            stage = self.stage(message)
        elif history:  # It may have left the queue.
            stage = shown_name(history[-1].stage)
            attempts = attempts or (message.steps[-1].attempts if status is Status.FAILURE else 0)
        reported_at, reported = progress.read(message)
        return MessageState(
            message_id=message.id,
            execution_id=message.execution_id,
            status=status,
            stage=None if status in PASSED else stage or None,
            output=ANY.load(message.value("payload", "null"), "output")
            if status in PASSED
            else None,
            progress=reported,
            progress_at=moment(reported_at) if reported_at else None,
            rounds=list(rounds_of(message.visit)),
            approval_id=message.approval_id,
            steps=list(map(_step, message.steps)),
            history=history[-LATEST_SHOWN:],
            history_is_cut=len(history) > LATEST_SHOWN,
            attempts=attempts,
            waiting_for=reason,
            blocked_by=blocker,
            is_superseding=message.state == State.SUPERSEDING,
            ordering_key=message.ordering_key,
            priority=message.priority,
            fairness_key=message.fairness_key or None,
            signal_key=message.signal_key,
            due_at=moment(message.due_at) if message.due_at else None,
            deadline=moment(at) if (at := message.expires_at) and status not in FINAL else None,
            undoing=Status(message.undoing) if message.undoing else None,
            parent_id=message.parent_id,
            children=children,
            metadata=ANY.load(message.value("metadata"), "metadata"),
            workflow_id=None if status in FINAL else self._workflow(message),
            rerun_of=message.rerun_of,
            erased_at=moment(message.erased_at) if message.erased_at else None,
            submitted_at=moment(message.submitted_at),
            finished_at=moment(message.finished_at) if message.finished_at else None,
        )

    def _execution(self, members: list[Message]) -> ExecutionState:
        members.sort(key=lambda message: message.seq)
        statuses = Counter(map(self._status, members))
        status = min(statuses, key=_PRECEDENCE.index)
        first = next(message for message in members if self._status(message) is status)
        [shown] = self.messages(read_messages(self._conn, self._pipeline, [first.id]))
        began = min(message.submitted_at for message in members)
        ended = max(message.finished_at or self.snapshot.now for message in members)
        return ExecutionState(
            execution_id=shown.execution_id or "",
            status=status,
            current_stage=shown.stage,
            duration_ms=(ended - began) * 1000,
            started_at=moment(began),
            messages=statuses,
            message_ids=[message.id for message in members[:_FOUND_AT_MOST]],
            waiting_for=shown.waiting_for,
            workflow_id=shown.last_workflow_id
            or workflow_id(self._pipeline, first.execution_id or ""),
        )

    def _status(self, message: Message) -> Status:
        if message.state != State.CLAIMED or message.finished_at:
            return Status(message.status)
        live = {claim.worker for claim in self.snapshot.live_claims}
        return Status.RUNNING if message.worker in live else Status.PENDING

    def _workflow(self, message: Message) -> str | None:
        """Return its workflow's id. One that waits has none, unless its execution is named."""
        if message.state == State.CLAIMED:
            return message.workflow_id
        if not (message.named and (name := message.execution_id)):
            return None
        return find_workflows(self._conn, self._pipeline, [name]).get(name)

    def _rival(self, message: Message) -> Message | None:
        if message.state != State.SUPERSEDING:
            return None
        others = QUEUED.where(_q.rival_key == message.rival_key, _q.seq != message.seq)
        found = load(self._conn, self._pipeline, others.where(is_in_the_way(queue)).limit(1))
        return next(iter(found), None)

    def _blocker(self, message: Message) -> Message | None:
        if message.ordering_key is None or message.undoing:
            return None
        earlier = QUEUED.where(_q.ordering_key == message.ordering_key, _q.seq < message.seq)
        return next(iter(load(self._conn, self._pipeline, earlier.order_by(_q.seq).limit(1))), None)


def _may_have_items(history: list[HistoryEntry]) -> bool:
    return len(history) > LATEST_SHOWN or any(one.stage.endswith(":split") for one in history)


def _time(seconds: float) -> str:
    return f"{moment(seconds):%Y-%m-%dT%H:%M:%SZ}"


def _step(step: Step) -> StepState:
    return StepState(
        name=step.name,
        status=step.status,
        attempts=step.attempts,
        duration_ms=round(step.seconds * 1000, 3),
        error=step.error,
        error_type=step.error_type,
        ended_at=moment(step.ended_at) if step.ended_at else None,
    )
