"""Changes to the directory that take more than one row."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator
from sqlalchemy import Connection, select

from ecluse.approvals.directory.org import Department, Person
from ecluse.approvals.model.actions import Action
from ecluse.approvals.model.views import View
from ecluse.approvals.store import directory, instances
from ecluse.approvals.store.directory import Entry
from ecluse.approvals.store.tables import events, step_instances
from ecluse.approvals.store.tables import instances as instance_rows
from ecluse.values import Strict

MAX_IMPORT = 200_000
_WARNINGS_SHOWN = 100


class Import(Strict):
    """A field that an entry leaves out keeps its value, and so does anyone who is not listed."""

    users: Annotated[list[Person], Field(max_length=MAX_IMPORT)] = Field([])
    departments: Annotated[list[Department], Field(max_length=MAX_IMPORT)] = Field([])

    @model_validator(mode="after")
    def _lists_each_once(self) -> Self:
        for name, entries in (("users", self.users), ("departments", self.departments)):
            for id, count in Counter(entry.id for entry in entries).most_common(1):
                if count > 1:
                    raise ValueError(f"{name} lists {id!r} {count} times; keep one")
        return self


class Changes(View):
    created: int
    updated: int
    unchanged: int


class ImportReport(View):
    dry_run: bool
    users: Changes
    departments: Changes
    warnings: list[str]


def merge(old: Entry | None, given: Entry) -> Entry:
    changes = {name: getattr(given, name) for name in given.model_fields_set}
    return old.model_copy(update=changes) if old else given


def import_entries(conn: Connection, tenant: str, given: Import, dry_run: bool) -> ImportReport:
    def apply(known: dict[str, Entry], entries: list[Entry]) -> Changes:
        merged = [merge(known.get(entry.id), entry) for entry in entries]
        changed = [e for e in merged if e.id not in known or dict(e) != dict(known[e.id])]
        created = sum(entry.id not in known for entry in changed)
        known |= {entry.id: entry for entry in changed}
        if not dry_run:
            directory.put(conn, tenant, changed)
        unchanged = len(entries) - len(changed)
        return Changes(created=created, updated=len(changed) - created, unchanged=unchanged)

    if not dry_run:
        directory.touch(conn, tenant)
    people = directory.everyone(conn, Person, tenant)
    departments = directory.everyone(conn, Department, tenant)
    return ImportReport(
        dry_run=dry_run,
        users=apply(people, given.users),
        departments=apply(departments, given.departments),
        warnings=_dangling(given, people, departments)[:_WARNINGS_SHOWN],
    )


def _dangling(
    given: Import, people: dict[str, Person], departments: dict[str, Department]
) -> list[str]:
    """Not errors, since entries may be loaded in any order."""
    managers = {p.manager: p.id for p in given.users if p.manager and p.manager not in people}
    heads = {d.head: d.id for d in given.departments if d.head and d.head not in people}
    units = {p.department for p in given.users if p.department} - departments.keys()
    return [
        *(f"{id!r}, the manager of {of!r}, is not in the directory" for id, of in managers.items()),
        *(f"{id!r}, the head of {of!r}, is not in the directory" for id, of in heads.items()),
        *(f"department {id!r} is not in the directory, so it has no head" for id in sorted(units)),
    ]


def erase(conn: Connection, tenant: str, id: str) -> None:
    """Remove a person's name, e-mail and comments. Their id and their decisions stay."""
    directory.set_absence(conn, tenant, id, None)
    if person := directory.find(conn, Person, tenant, id):
        blank = person.model_copy(update={"name": None, "email": None, "active": False})
        directory.put(conn, tenant, [blank])
    # First those that await a verdict: once locked, they cannot slip into the history unseen.
    rows = instance_rows.c
    waiting = select(rows.id).where(rows.tenant_id == tenant, rows.actions.is_not(None))
    for approval_id in conn.scalars(waiting.order_by(rows.id)).all():
        stored = instances.load(conn, approval_id, lock=True)
        actions = [
            replace(a, comment=None) if isinstance(a, Action) and a.actor == id else a
            for a in stored.actions
        ]
        instances.save_actions(conn, approval_id, actions, stored.wake_at)
    wrote = (events.c.tenant_id == tenant, events.c.actor == id, events.c.comment.is_not(None))
    decided = step_instances.update().where(
        step_instances.c.instance_id.in_(select(events.c.approval_id).where(*wrote)),
        step_instances.c.acted_by == id,
    )
    conn.execute(decided.values(comment=None))
    conn.execute(events.update().where(*wrote).values(comment=None))
