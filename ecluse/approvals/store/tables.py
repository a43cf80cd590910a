"""The approval engine's tables. On PostgreSQL they are in the schema `workflow`.

SQLite has no schemas, so their names carry it too: the file may be an application's own.
"""

from functools import partial
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from ecluse.db.schema import APPROVALS_SCHEMA, Moment, metadata, partial_index

# Literals, so that both planners see that a query matches a partial index.
IS_OPEN = text("closed_at IS NULL")
IS_PENDING = text("status = 'PENDING'")
IS_REPLACEMENT = text("replaces IS NOT NULL AND status <> 'CANCELLED'")
IS_STUCK = text("stuck")
AWAITS_STAGE = text("awaits_stage")

# The bounds, in seconds, of the time-to-decide histogram.
DECISION_BUCKETS = (60, 600, 3600, 14_400, 86_400, 259_200, 604_800, 2_592_000)

_key = partial(Column, primary_key=True, autoincrement=False)
_required = partial(Column, nullable=False)


def _table(name: str, *parts: Any, **options: Any) -> Table:
    return Table(name, metadata, *parts, schema=APPROVALS_SCHEMA, **options)


definitions = _table(
    "workflow_definitions",
    _key("id", Text),
    Column("tenant_id", Text),  # NULL for a global circuit
    _required("key", Text),
    _required("version", Integer),
    _required("entity_type", Text),
    Column("name", Text),
    _required("distinct_approvers", Boolean),
    _required("is_active", Boolean),  # the latest version, unless it is retired
    _required("published_at", Moment),
    Column("retired_at", Moment),
    _required("subject_can_read", Boolean, server_default=false()),
    Column("amendable", Text),  # JSON
    Column("options", Text),  # JSON: the form, the computed fields, the title and who may start
    Index("workflow_definitions_versions", "tenant_id", "key", "version", unique=True),
    partial_index(
        "workflow_definitions_global",
        "key",
        "version",
        where="tenant_id IS NULL",
        unique=True,
    ),
)

step_definitions = _table(
    "workflow_step_definitions",
    _key(
        "definition_id", Text, ForeignKey(definitions.c.id, name="workflow_step_definitions_fkey")
    ),
    _key("number", Integer),
    _required("name", Text),
    _required("approver_type", Text),
    _required("is_optional", Boolean),
    _required("on_rejection", Text),
    _required("options", Text),  # JSON: the step's other keys
)

instances = _table(
    "workflow_instances",
    _key("id", Text),
    _required("tenant_id", Text),
    _required("definition_id", Text),
    _required("entity_type", Text),
    _required("entity_id", Text),
    _required("initiator", Text),  # empty for a machine
    _required("subject", Text),  # empty for nobody
    Column("title", Text),
    _required("data", Text),
    _required("status", Text),
    Column("current_step", Integer),
    Column("due_at", Moment),
    _required("stuck", Boolean),
    _required("unassigned", Boolean),
    _required("created_at", Moment),
    Column("closed_at", Moment),
    _required("event_count", BigInteger),
    Column("actions", Text),  # JSON: those that have no verdict yet
    Column("wake_at", Double),  # when a dispatcher should signal its workflow
    _required("checked_at", Double),  # when its workflow was last looked for
    Column("redacted_at", Moment),
    _required("revision", Integer, server_default="1"),
    Column("revisions", Text),  # JSON: how the data has changed
    Column("links", Text),  # JSON
    Column("replaces", Text),
    Column("revoked_at", Moment),
    # Of a pipeline's approval: the fields of its `Origin`, and whether it waits for a worker that
    # has the code of its stage.
    Column("pipeline", Text),
    Column("message_id", Text),
    _required("input_revision", Integer, server_default="1"),
    Column("fixed_by", Text),
    _required("awaits_stage", Boolean, server_default=false()),
    Column("conversions", Text),  # JSON: how its computed sums were converted
    partial_index(
        "workflow_instances_one_open",
        "tenant_id",
        "entity_type",
        "entity_id",
        where="status IN ('PENDING', 'IN_PROGRESS')",
        unique=True,
    ),
    partial_index(
        "workflow_instances_one_replacement", "replaces", where=IS_REPLACEMENT.text, unique=True
    ),
    Index("workflow_instances_by_tenant", "tenant_id", "id"),
    Index("workflow_instances_by_status", "tenant_id", "status", "id"),
    Index("workflow_instances_by_type", "tenant_id", "entity_type", "id"),
    Index("workflow_instances_by_entity", "tenant_id", "entity_id", "id"),
    Index("workflow_instances_by_initiator", "tenant_id", "initiator", "id"),
    partial_index("workflow_instances_stuck", "tenant_id", "id", where=IS_STUCK.text),
    partial_index("workflow_instances_pending", "status", where=IS_PENDING.text),
    partial_index("workflow_instances_due", "due_at", where="due_at IS NOT NULL"),
    partial_index(
        "workflow_instances_to_wake", "tenant_id", "wake_at", where="wake_at IS NOT NULL"
    ),
    partial_index("workflow_instances_to_check", "checked_at", where=IS_OPEN.text),
    partial_index("workflow_instances_awaiting_stage", "id", where=AWAITS_STAGE.text),
    partial_index("workflow_instances_by_message", "message_id", where="message_id IS NOT NULL"),
)

step_instances = _table(
    "workflow_step_instances",
    _key("instance_id", Text, ForeignKey(instances.c.id, name="workflow_step_instances_fkey")),
    _key("number", Integer),
    _required("name", Text),
    _required("status", Text),
    Column("opened_at", Moment),
    Column("due_at", Moment),
    Column("acted_by", Text),
    Column("acted_at", Moment),
    Column("comment", Text),
    _required("progress", Text),  # JSON: assignees, votes, delegations and timers
)

# Everyone who takes part in an approval. Those who can decide it now have an urgency: their inbox.
participants = _table(
    "workflow_participants",
    _key("tenant_id", Text),
    _key("person", Text),
    _key("instance_id", Text),
    Column("step", Integer),  # the open step, if it waits on them
    Column("urgency", BigInteger),
    partial_index(
        "workflow_participants_inbox",
        "tenant_id",
        "person",
        "urgency",
        "instance_id",
        where="step IS NOT NULL",
    ),
)

# How far a person has read an approval. One with no comment and no amendment needs no row.
reads = _table(
    "workflow_reads",
    _key("tenant_id", Text),
    _key("person", Text),
    _key("instance_id", Text),
    _required("event_id", BigInteger),  # of the last comment that they read
    _required("revision", Integer),
    _required("earlier_revision", Integer),  # the one that they had read before that
    sqlite_with_rowid=False,
)

files = _table(
    "workflow_files",
    _key("id", Text),
    _required("tenant_id", Text),
    _required("uploader", Text),  # empty for a machine
    _required("name", Text),
    _required("sha256", Text),
    _required("size", Integer),
    Column("expires_at", Double),  # NULL while a request holds it
    Index("workflow_files_by_uploader", "tenant_id", "uploader", "expires_at"),
    Index("workflow_files_by_expiry", "expires_at"),
)

file_chunks = _table(
    "workflow_file_chunks",
    _key("file_id", Text),
    _key("number", Integer),
    _required("content", LargeBinary),
)

# The files that each request holds, those of its earlier revisions included.
attachments = _table(
    "workflow_attachments",
    _key("tenant_id", Text),
    _key("instance_id", Text),
    _key("file_id", Text),
    Index("workflow_attachments_by_file", "file_id"),
)

# The mails that the server has put off. They are written afresh from their event at each try.
deferred_emails = _table(
    "workflow_deferred_emails",
    _key("tenant_id", Text),
    _key("person", Text),
    _key("event_id", BigInteger),
    _required("deferred_at", Double),
    _required("try_at", Double),
    Index("workflow_deferred_emails_to_send", "try_at"),
)

slack_messages = _table(
    "workflow_slack_messages",
    _key("id", Text),
    *(_required(name, Text) for name in ("tenant_id", "instance_id", "person")),
    *(_required(name, Integer) for name in ("step", "revision")),
    *(Column(name, Text) for name in ("address", "slack_user", "channel", "ts")),
    _required("phase", Text),
    Index("workflow_slack_messages_by_request", "tenant_id", "instance_id"),
)

# What finds an approval: its words, its circuit, and who decided it.
terms = _table(
    "workflow_terms",
    _key("tenant_id", Text),
    _key("term", Text),
    _key("instance_id", Text),
    sqlite_with_rowid=False,
)

# What finds the approvals of a message that retention has removed: the digests of its metadata.
former_messages = _table(
    "workflow_former_messages",
    _key("tenant_id", Text),
    _key("message_id", Text),
    _key("term", BigInteger),
    Index("workflow_former_messages_by_term", "term", "message_id"),
)

# What the report adds up: how often each outcome came, and after how long in all.
tallies = _table(
    "workflow_tallies",
    _key("tenant_id", Text),
    _key("span", Text),  # a day, or a month
    _key("circuit", Text),  # empty in an approver's rows
    _key("step", Text),  # its name; empty in a circuit's own rows
    _key("approver", Text),
    _key("outcome", Text),
    _required("count", BigInteger),
    _required("seconds", Double),
    sqlite_with_rowid=False,
)

# The audit trail and the feed are the same rows.
events = _table(
    "workflow_events",
    _key("tenant_id", Text),
    _key("id", BigInteger),
    _required("approval_id", Text),
    _required("type", Text),
    _required("at", Moment),
    Column("actor", Text),
    Column("comment", Text),
    _required("details", Text),  # JSON: the event's other fields
    Index("workflow_events_by_approval", "approval_id", "id"),
)

# A transaction holds its tenant's row from numbering its events until it commits,
# so events become visible in the order of their ids.
totals = _table(
    "workflow_totals",
    _key("tenant_id", Text),
    *(
        _required(name, BigInteger, server_default="0")
        for name in ("events", "in_progress", "decisions", "decision_ms")
    ),
    *(_required(f"within_{bound}", BigInteger, server_default="0") for bound in DECISION_BUCKETS),
    _required("dropped_emails", BigInteger, server_default="0"),
)

subscriptions = _table(
    "workflow_subscriptions",
    _key("name", Text),
    _key("tenant_id", Text),
    _required("position", BigInteger),  # the last event delivered
    _required("failures", Integer, server_default="0"),
    Column("last_error", Text),
    _required("free_at", Double, server_default="0"),  # the end of a lease or of a backoff
    Column("lease", Text),
)

webhooks = _table(
    "workflow_webhooks",
    _key("tenant_id", Text),
    _key("id", Text),
    _required("url", Text),
    _required("secret", Text),
    _required("types", Text),
    _required("created_at", Moment),
)

directories = _table(
    "workflow_directories",
    _key("tenant_id", Text),
    _required("revision", Text),  # new at each change, so that what was read can be cached
    Column("calendar", Text),
    _required("erasing", Boolean, server_default=false()),  # its tenant is being deleted
    Column("review_at", Double),  # when open approvals should be compared with it
    Column("rates", Text),  # JSON
    partial_index("workflow_directories_to_review", "review_at", where="review_at IS NOT NULL"),
)

people = _table(
    "workflow_people",
    _key("tenant_id", Text),
    _key("id", Text),
    _required("profile", Text),
    Column("email", Text),  # the profile's, with its ASCII letters in lower case
    Index("workflow_people_by_email", "email"),
)

erased_people = _table("workflow_erased_people", _key("tenant_id", Text), _key("id", Text))

roles = _table(
    "workflow_roles",
    _key("tenant_id", Text),
    _key("person", Text),
    _key("role", Text),
    Index("workflow_roles_holders", "tenant_id", "role", "person"),
)

departments = _table(
    "workflow_departments",
    _key("tenant_id", Text),
    _key("id", Text),
    _required("profile", Text),
)

# The users and groups that an identity provider has sent. A user has the id of their person.
scim_resources = _table(
    "workflow_scim_resources",
    _key("tenant_id", Text),
    _key("id", Text),
    _required("kind", Text),
    _required("document", Text),  # JSON, without a group's members
    _required("given", Text),  # JSON: what it last gave the person's profile
)

# Each value of those documents, as filters compare it.
scim_values = _table(
    "workflow_scim_values",
    _key("tenant_id", Text),
    _key("id", Text),
    _key("attribute", Text),
    _key("position", Integer),
    _required("value", Text),
    Index("workflow_scim_values_by_value", "attribute", "value", "tenant_id"),
)

scim_members = _table(
    "workflow_scim_members",
    _key("tenant_id", Text),
    _key("group_id", Text),
    _key("person", Text),
    _required("gave_role", Boolean),  # false for someone who had the group's role already
    Index("workflow_scim_members_by_person", "person", "tenant_id"),
)

calendars = _table(
    "workflow_calendars",
    _key("tenant_id", Text),
    _key("name", Text),
    _required("calendar", Text),
)

# Those who chose a daily digest, and when their next one is due.
digests = _table(
    "workflow_digests",
    _key("tenant_id", Text),
    _key("person", Text),
    _required("due_at", Moment),
    _required("try_at", Moment),  # later while a worker sends it, or after a failure
    Index("workflow_digests_to_send", "try_at"),
)

absences = _table(
    "workflow_absences",
    _key("tenant_id", Text),
    _key("person", Text),
    _key("id", Text),
    _required("starts_at", Moment),
    _required("ends_at", Moment),
    Column("stand_in", Text),
    Column("booked_by", Text),
    Column("withdrawn_by", Text),  # It then holds only for that person's requests.
)

changes = _table(
    "workflow_changes",
    _key("tenant_id", Text),
    _key("id", BigInteger),
    _required("type", Text),
    _required("at", Double),
    Column("actor", Text),
    Column("api_key", Text),  # its name
    Column("target", Text),
    _required("details", Text),  # JSON: before and after
    Index("workflow_changes_by_target", "tenant_id", "target", "id"),
)

# The open approvals of a deleted tenant, until a worker has ended their workflows.
endings = _table("workflow_endings", _key("approval_id", Text))
