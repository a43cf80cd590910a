"""The pipeline engine's tables. Times are seconds since the epoch, by the database's clock.

JSON is kept as text, which keeps every digit and NUL on both databases.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    BindParameter,
    Boolean,
    CheckConstraint,
    Column,
    ColumnElement,
    Double,
    FromClause,
    Index,
    Integer,
    Table,
    Text,
    bindparam,
    false,
    literal_column,
    text,
    true,
)

from ecluse.db.contention import UP_TO_DATE
from ecluse.db.schema import Serial, metadata, partial_index
from ecluse.pipelines.running.states import State

# The parameter that names the pipeline, in most statements.
THIS: BindParameter[str] = bindparam("this")


def _key(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = Text, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, server_default=default)


pipelines = Table(
    "ecluse_pipelines",
    metadata,
    _key("name"),
    _required("running", Boolean),
    _required("definition"),
    # How many messages the first queue can take, but for the `arrivals`.
    _required("room", BigInteger, "0"),
    # JSON: the large changes that are still being carried out. See `changes/jobs.py`.
    _required("jobs", Text, "[]"),
    # JSON: the limits that operators have set. See `overrides.py`.
    _required("overrides", Text, "{}"),
    # JSON: the bulk actions that have messages left to cancel.
    _required("cancels", Text, "[]"),
    # The ids of its webhooks, with spaces between. A round thus needs no query to know them.
    _required("webhooks", Text, ""),
    # Each locked transaction raises it. One that finds it other than it assumed sets -1, and fails.
    _required("revision", BigInteger, "0"),
    CheckConstraint("revision >= 0", name=UP_TO_DATE),
)

plans = Table("ecluse_plans", metadata, _key("id"), _required("stages"))

# The conditions of the indexes that only a search uses. Other queries tell an item by its `map`, so
# these never tempt their planner.
IS_LISTED = "item IS NULL OR NOT closed"
HAS_FAIRNESS_KEY = "fairness_key <> '' AND item IS NULL"
HAS_DURATION = "finished_at IS NOT NULL AND item IS NULL"
# The keys whose index lists every message that has one, items too, in the order of submission.
LISTED_KEYS = ("ordering_key", "debounce_key", "supersede_key")
_IN_ORDER = ("pipeline", "submitted_at", "seq")

# Who a message is, and how it ended.
messages = Table(
    "ecluse_messages",
    metadata,
    Column("seq", Serial, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _required("pipeline"),
    Column("execution_id", Text),
    Column("position", Integer),
    Column("dedupe_key", Text),
    Column("digests", Text),
    Column("ordering_key", Text),
    _required("priority", Integer, "0"),
    _required("fairness_key", Text, ""),
    Column("delay", Double),
    Column("deadline", Double),
    Column("debounce_key", Text),
    Column("supersede_key", Text),
    Column("trace", Text),
    Column("restarted_at", Double),
    # Of an item: its map, and its place in it.
    Column("map", Text),
    Column("item", Integer),
    _required("status", Text, "PENDING"),
    _required("revision", Integer, "0"),
    _required("submitted_at", Double),
    Column("finished_at", Double),
    Column("approval_id", Text),
    _required("visit", Text, ""),
    _required("steps_from", Integer, "0"),
    # It has left the queue. A dead letter has finished, but is not closed.
    _required("closed", Boolean, false()),
    # The id of the message whose input it was made from.
    Column("rerun_of", Text),
    Column("erased_at", Double),
    partial_index(
        "ecluse_messages_by_execution",
        *("pipeline", "execution_id", "position"),
        where="execution_id IS NOT NULL",
        unique=True,
    ),
    partial_index(
        "ecluse_messages_by_dedupe_key",
        *("pipeline", "dedupe_key"),
        where="dedupe_key IS NOT NULL",
        unique=True,
    ),
    partial_index("ecluse_messages_by_approval", "approval_id", where="approval_id IS NOT NULL"),
    partial_index("ecluse_messages_by_map", "map", "item", where="map IS NOT NULL"),
    partial_index("ecluse_messages_by_end", "finished_at", where="closed AND map IS NULL"),
    partial_index("ecluse_messages_by_status", "status", *_IN_ORDER, where=IS_LISTED),
    partial_index(
        "ecluse_messages_by_fairness_key", "fairness_key", *_IN_ORDER, where=HAS_FAIRNESS_KEY
    ),
    *(
        partial_index(f"ecluse_messages_by_{key}", key, *_IN_ORDER, where=f"{key} IS NOT NULL")
        for key in LISTED_KEYS
    ),
    partial_index(
        "ecluse_messages_by_duration",
        *("pipeline", text("(finished_at - submitted_at)")),
        where=HAS_DURATION,
    ),
    partial_index("ecluse_messages_by_original", "rerun_of", where="rerun_of IS NOT NULL"),
    sqlite_autoincrement=True,
)

# The index of metadata. `terms.py` says what a term is.
terms = Table(
    "ecluse_terms",
    metadata,
    _key("seq", BigInteger),
    _key("term", BigInteger),
    _required("submitted_at", Double),
    Index("ecluse_terms_in_order", "term", "submitted_at", "seq"),
)

# The keys of what other tables hold of a message, such as its signals. `keys.py` has the kinds.
message_keys = Table(
    "ecluse_message_keys",
    metadata,
    _key("seq", BigInteger),
    _key("kind"),
    _key("key"),
    _required("pipeline"),
    Index("ecluse_message_keys_by_key", "pipeline", "key"),
)

# With `keep_inputs`, what each stage was given. `Input` describes the columns.
inputs = Table(
    "ecluse_inputs",
    metadata,
    _key("seq", BigInteger),
    _key("stage"),
    _required("payload"),
    _required("state"),
    _required("failed_steps", Integer),
)

# Where each open message and each dead letter stands. `Message` describes the columns.
queue = Table(
    "ecluse_queue",
    metadata,
    _key("seq", Serial),
    _required("pipeline"),
    Column("ordering_key", Text),
    _required("priority", Integer, "0"),
    _required("fairness_key", Text, ""),
    _required("stage", Text, ""),
    _required("attempts", Integer, "0"),
    _required("seconds", Double, "0"),
    _required("failed_steps", Integer, "0"),
    _required("state"),
    Column("plan", Text),
    _required("kind", Text, ""),
    _required("version", Integer, "0"),
    Column("worker", Text),
    Column("workflow_id", Text),
    Column("due_at", Double),
    _required("size", Integer),
    _required("deaths", Integer, "0"),
    _required("began", Boolean, false()),
    Column("error_type", Text),
    Column("signal_key", Text),
    Column("undoing", Text),
    Column("expires_at", Double),
    Column("rival_key", Text),
    partial_index(
        "ecluse_queue_by_deadline", "pipeline", "expires_at", where="expires_at IS NOT NULL"
    ),
    partial_index(
        "ecluse_queue_by_rival_key", "pipeline", "rival_key", "state", where="rival_key IS NOT NULL"
    ),
    partial_index("ecluse_queue_contending", "pipeline", "seq", where="state = 'contending'"),
    Index("ecluse_queue_in_turn", "pipeline", "state", "stage", "priority", "fairness_key", "seq"),
    partial_index(
        "ecluse_queue_by_signal", "pipeline", "signal_key", "seq", where="state = 'listening'"
    ),
    partial_index("ecluse_queue_by_time", "pipeline", "due_at", where="due_at IS NOT NULL"),
    partial_index(
        "ecluse_queue_by_ordering_key",
        *("pipeline", "ordering_key", "seq"),
        where="ordering_key IS NOT NULL",
    ),
    partial_index("ecluse_queue_dead", "pipeline", "seq", where="state = 'dead'"),
    partial_index(
        "ecluse_queue_by_cause", "pipeline", "stage", "error_type", "seq", where="state = 'dead'"
    ),
)

# What a message carries, by name. `values.py` reads and writes these three tables.
values = Table(
    "ecluse_values",
    metadata,
    _key("seq", BigInteger),
    _key("name"),
    _required("json"),
    # The id of a shared value, which then stands in place of `json`.
    Column("shared", Text),
    partial_index("ecluse_values_by_shared", "shared", where="shared IS NOT NULL"),
)
shared_values = Table(
    "ecluse_shared_values", metadata, _key("id"), _required("stored_at", Double), _required("json")
)

# What a loop has set aside to undo one of its rounds. It is read only when that is undone.
round_values = Table(
    "ecluse_round_values", metadata, _key("seq", BigInteger), _key("round"), _required("json")
)

# A message's history: each call, and each thing that people did to it.
attempts = Table(
    "ecluse_attempts",
    metadata,
    _key("seq", BigInteger),
    _key("version", Integer),
    _required("stage"),
    _required("number", Integer),
    _required("status"),
    _required("started_at", Double),
    _required("seconds", Double),
    _required("recorded_at", Double),
    Column("failure", Text),
    Column("worker", Text),
    Column("workflow_id", Text),
    # If it closed its stage: the step's status, and its time over all attempts.
    Column("step", Text),
    Column("step_seconds", Double),
    # How many earlier POSTPONED entries this one has absorbed.
    _required("repeats", Integer, "0"),
    _required("visit", Text, ""),
    # JSON: who did it, if it is what people did. See `audit.py`.
    Column("author", Text),
)

# What operators did to a pipeline. `audit.py` reads and writes it.
changes = Table(
    "ecluse_pipeline_changes",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("pipeline"),
    _required("type"),
    _required("at", Double),
    Column("author", Text),
    Column("target", Text),
    _required("details"),
    Index("ecluse_pipeline_changes_by_pipeline", "pipeline", "id"),
    sqlite_autoincrement=True,
)

# What an operator does to many messages. `BulkAction` describes most columns.
bulk_actions = Table(
    "ecluse_bulk_actions",
    metadata,
    Column("id", Serial, primary_key=True),
    _required("pipeline"),
    _required("verb"),
    _required("total", Integer),
    _required("done", Integer),
    _required("skipped", Integer),
    Column("from_stage", Text),
    Column("waiting_for", Text),
    Column("author", Text),
    # Its entry in `changes`.
    Column("change_id", BigInteger),
    _required("started_at", Double),
    # When a worker should take it up, if nobody has carried it on by then.
    _required("due_at", Double),
    Column("finished_at", Double),
    Index("ecluse_bulk_actions_by_pipeline", "pipeline", "id"),
    Index("ecluse_bulk_actions_by_end", "finished_at"),
    sqlite_autoincrement=True,
)

# The messages that a bulk action has yet to go through: JSON lists of `seq`, from `first` on.
bulk_slices = Table(
    "ecluse_bulk_slices",
    metadata,
    _key("action", BigInteger),
    _key("phase", Integer),
    _key("first", BigInteger),
    _required("seqs"),
    _required("due_at", Double),
)

# What one worker holds at one stage, until its lease ends. `Claim` describes the columns.
claims = Table(
    "ecluse_claims",
    metadata,
    _key("pipeline"),
    _key("stage"),
    _key("worker"),
    _required("aliases"),
    _required("slots", Integer),
    _required("messages", Integer),
    _required("running", Integer),
    _required("workflows", Integer),
    _required("expires_at", Double),
    _required("stale", Boolean),
)

# What decides whether a stage may start a call. `StageRow` describes the columns.
stages = Table(
    "ecluse_stages",
    metadata,
    _key("pipeline"),
    _key("name"),
    _required("paused", Boolean),
    _required("next_call_at", Double),
    Column("mean_seconds", Double),
    _required("recent_calls"),
    _required("ready_from", BigInteger),
    _required("paused_until", Double),
    Column("gathering_since", Double),
    _required("turn", Double),
    _required("ready_in_lanes", BigInteger),
    _required("waiting_in_lanes", BigInteger),
    _required("counts", Text, "{}"),
    Column("next_deadline", Double),
)

# At a stage, the messages of one priority and fairness key. Those with neither have no row here.
lanes = Table(
    "ecluse_lanes",
    metadata,
    _key("pipeline"),
    _key("stage"),
    # The priority with its sign changed, so that one index has lanes in the order of their turns.
    _key("rank", Integer),
    _key("fairness_key"),
    _required("ready", BigInteger),
    # How many take room in the stage's queue, and no worker has.
    _required("waiting", BigInteger),
    # When it was last served.
    _required("turn", Double),
    partial_index("ecluse_lanes_in_turn", "pipeline", "stage", "rank", "turn", where="ready > 0"),
)

# Under `rate_limit_per_key`, the first start that nobody has reserved.
key_starts = Table(
    "ecluse_key_starts",
    metadata,
    _key("pipeline"),
    _key("stage"),
    _key("fairness_key"),
    _required("next_call_at", Double),
    # How long after the key's last call that is, at the rate of the time. 0.2.0 stored none.
    Column("spacing", Double),
)

# What has been spent of each budget, and who waits for it. `budgets.py` describes these two tables.
budgets = Table("ecluse_budgets", metadata, _key("name"), _required("spent"), _required("line"))
reservations = Table(
    "ecluse_reservations",
    metadata,
    _key("budget"),
    _key("place"),
    _key("worker"),
    _required("charges"),
    _required("amount", BigInteger),
    _required("held_until", Double),
)

# Each time that a message was split. `Map` describes the columns.
maps = Table(
    "ecluse_maps",
    metadata,
    _key("id"),
    _required("parent", BigInteger),
    _required("stage"),
    _required("size", Integer),
    _required("released", Integer),
    _required("open", Integer),
    _required("undoing", Boolean),
    # Its parent has been removed, and its items are next.
    _required("expired", Boolean, false()),
    _required("pipeline", Text, ""),
    _required("rank", Integer, "0"),
    _required("output_bytes", BigInteger, "0"),
    _required("refused_at", Double, "0"),
    _required("visit", Text, ""),
    _required("split_at", Double, "0"),
    partial_index("ecluse_maps_by_rank", "pipeline", "rank", "parent", where="released < size"),
    partial_index(
        "ecluse_maps_in_turn", "pipeline", "refused_at", "parent", where="released < size"
    ),
    Index("ecluse_maps_by_parent", "parent", "visit"),
    partial_index("ecluse_maps_expired", "id", where="expired"),
)

# A map's items until they are released as messages: JSON lists of payloads, from the place `first`.
items = Table("ecluse_items", metadata, _key("map"), _key("first", Integer), _required("json"))

signals = Table(
    "ecluse_signals",
    metadata,
    _key("pipeline"),
    _key("key"),
    _key("stage"),
    # What makes another signal a repeat of this one.
    _key("digest"),
    _required("json"),
    _required("sent_at", Double),
    # When it first ended a wait.
    Column("used_at", Double),
    # It came after a message had stopped waiting for it, and is kept for that message alone.
    _required("is_late", Boolean, false()),
    Column("author", Text),
    Index("ecluse_signals_by_time", "sent_at"),
    partial_index("ecluse_signals_unused", "key", where="used_at IS NULL"),
    partial_index("ecluse_signals_used", "key", "used_at", where="used_at IS NOT NULL"),
)

# The waits that have ended without their signal, until that signal comes.
missed_signals = Table(
    "ecluse_missed_signals",
    metadata,
    _key("pipeline"),
    _key("key"),
    _key("stage"),
    _required("missed_at", Double),
    Index("ecluse_missed_signals_by_time", "missed_at"),
)

# What `on_end`, `on_failure` and each webhook have yet to hear, as it was when it happened.
notices = Table(
    "ecluse_notices",
    metadata,
    _key("seq", BigInteger),
    _key("subscriber"),
    _key("version", Integer),
    _required("pipeline"),
    # Four JSON texts. An erasure leaves only the first, which has an id, a status and times.
    _required("summary"),
    _required("details"),
    _required("payload"),
    _required("metadata"),
    _required("stored_at", Double),
    _required("due_at", Double),
    _required("attempts", Integer),
    Column("last_error", Text),
    Index("ecluse_notices_by_time", "pipeline", "subscriber", "due_at"),
)

webhooks = Table(
    "ecluse_pipeline_webhooks",
    metadata,
    _key("id"),
    _required("pipeline"),
    _required("url"),
    _required("secret"),
    _required("created_at", Double),
)

# Totals, which outlive the messages that they count.
counters = Table(
    "ecluse_counters",
    metadata,
    _key("pipeline"),
    _key("stage"),
    _key("kind"),
    _key("label"),
    _required("count", BigInteger),
    _required("seconds", Double),
)

# A submit adds a row for each lane, with no lock. The next locked transaction counts them.
arrivals = Table(
    "ecluse_arrivals",
    metadata,
    _key("pipeline"),
    _key("first_seq", BigInteger),
    _required("priority", Integer),
    _required("fairness_key"),
    _required("ready", Integer),
    _required("blocked", Integer),
    _required("delayed", Integer),
    # JSON: their ordering keys, each in a list.
    Column("ordering_keys", Text),
    _required("contending", Integer, "0"),
    Column("first_deadline", Double),
)

# The workflows of named executions. One that has `ended` is removed once it has been told.
workflows = Table(
    "ecluse_named_workflows",
    metadata,
    _key("id"),
    _required("pipeline"),
    _required("execution_id"),
    _required("ended", Boolean),
    Index("ecluse_named_workflows_by_execution", "pipeline", "execution_id"),
    partial_index("ecluse_named_workflows_ended", "id", where="ended"),
)

# Workflows of an earlier release, which a worker will terminate.
retired_workflows = Table("ecluse_retired_workflows", metadata, _key("id"))

workers = Table(
    "ecluse_workers",
    metadata,
    _key("id"),
    # JSON: the stage names that it serves, by pipeline.
    _required("serves"),
    _required("expires_at", Double),
    _required("started_at", Double, "0"),
)

# A schedule holds its own timetable, so it needs neither Temporal nor code to say when it ticks.
schedules = Table(
    "ecluse_schedules",
    metadata,
    _key("pipeline"),
    _key("name"),
    _required("cron"),
    _required("time_zone"),
    _required("paused", Boolean),
    # The first tick that has no message yet. None while it is paused, or Temporal still has it.
    Column("next_tick", Double),
    _required("overlap", Text, "allow"),
    # It came with the code, and ticks only while the definition in force has it.
    _required("in_code", Boolean, true()),
    Column("payload", Text),
    # The last tick that has a message, that message's id, and the last tick that was left out.
    Column("last_tick", Double),
    Column("last_message", Text),
    Column("last_skipped", Double),
    Index("ecluse_schedules_by_time", "pipeline", "next_tick"),
)

# Schedules that an earlier release left in Temporal, until a worker has taken them over.
temporal_schedules = Table(
    "ecluse_temporal_schedules",
    metadata,
    _key("pipeline"),
    _key("name"),
    _required("upgraded_at", Double),
)


def in_state(state: State, table: FromClause = queue) -> ColumnElement[bool]:
    """Select a state. The value is spelled out, or a planner could not use a partial index."""
    return table.c.state == literal_column(f"'{state}'")


def is_in_the_way(table: FromClause) -> ColumnElement[bool]:
    """Select the queue's rows that a new message of their `rival_key` must cancel or wait for.

    A dead letter is among them only while it has stages left to undo.
    """
    is_live = ~in_state(State.DEAD, table) | table.c.undoing.is_not(None)
    return is_live & ~in_state(State.CONTENDING, table)
