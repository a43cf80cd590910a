"""Overriding a stage's limits at run time."""

from collections.abc import Sequence

from ecluse.db.dialect import moment
from ecluse.errors import Invalid, NotFound, suggest
from ecluse.pipelines.definition.plan import whole_name
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.rows.audit import ChangeType
from ecluse.pipelines.store.rows.definition import StageDefinition
from ecluse.pipelines.store.rows.overrides import Limits, Override, dump_overrides, overrides_of
from ecluse.pipelines.store.rows.tables import pipelines


def configure(tx: Transaction, name: str, limits: Limits) -> None:
    """Set or clear the limits that are given.

    Every claim from this commit on keeps to them, since claims take the same lock.
    """
    if not (parts := tx.definition.parts.get(name)):
        raise NotFound(
            f"pipeline {tx.name!r} has no stage {name!r}; {suggest(name, tx.definition.parts)}",
            code="unknown_stage",
        )
    names = [whole_name(one) for one in parts[0].names]
    given = limits.model_dump(exclude_unset=True)
    _check(tx, names[0], parts, {limit for limit, value in given.items() if value is not None})
    before = overrides_of(tx.overrides, names, parts[0].options)
    changed = {k: v for k, v in given.items() if v != (before[k].value if k in before else None)}
    if not changed:
        return
    author = tx.author.model_dump() if tx.author else {}
    after = {limit: one for limit, one in before.items() if limit not in changed} | {
        limit: Override(value=value, set_at=moment(tx.now), **author)
        for limit, value in changed.items()
        if value is not None
    }
    others = {stage: its for stage, its in tx.overrides.items() if stage not in names}
    text = dump_overrides(others | {names[0]: after})
    tx.conn.execute(pipelines.update().where(pipelines.c.name == tx.name).values(overrides=text))
    tx.define(overrides=text)
    for part in parts:
        _move_next_starts(tx, part, tx.definition.by_name[part.name])
    replaced = {limit: before[limit].value if limit in before else None for limit in changed}
    tx.record_change(ChangeType.CONFIGURED, names[0], before=replaced, after=changed)


def _check(tx: Transaction, name: str, parts: Sequence[StageDefinition], limits: set[str]) -> None:
    """Refuse limits that would not do what their names say."""
    held = {whole_name(stage.name): None for stage in tx.definition.stages if stage.within == name}
    if held and limits - {"queue_size"}:
        raise Invalid(
            f"stage {name!r} holds other stages, so it takes a queue_size and no other "
            f"limit; configure {', '.join(held)}",
            code="holds_stages",
        )
    if "concurrency_per_key" in limits and any(part.options.batch_size for part in parts):
        raise Invalid(
            f"concurrency_per_key is for single calls, and stage {name!r} has a batch_size",
            code="has_batches",
        )


def _move_next_starts(tx: Transaction, before: StageDefinition, after: StageDefinition) -> None:
    """Space the next call by the new rate, or a slow old one would hold a stage back for long."""
    old, new = before.options, after.options
    for name in after.names:
        tx.stages[name].next_call_at += _interval(new.rate_limit) - _interval(old.rate_limit)


def _interval(rate: float | None) -> float:
    return 1 / rate if rate else 0
