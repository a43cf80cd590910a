"""How fast messages leave a pipeline, and which stage holds them up."""

import math

from pydantic import BaseModel
from sqlalchemy import Connection

from ecluse.pipelines.store.counters import PERIOD_SECONDS, PERIODS_KEPT, Kind, period
from ecluse.pipelines.store.overview import Overview, StageState


class Flow(BaseModel):
    """`ended` counts messages in each period, up to the present one.

    The `bottleneck` is the stage whose queue would take longest to clear. With no queue
    anywhere, it is the stage that can take the fewest messages a second.
    """

    period_seconds: int
    ended: list[int]
    bottleneck: str | None


def flow(conn: Connection, name: str) -> Flow:
    """Its last quarter of an hour."""
    overview = Overview(conn, name)
    periods = (period(overview.now, ago) for ago in range(PERIODS_KEPT))
    ended = [overview.totals.total([""], Kind.PERIOD, label) for label in periods]
    known = [stage for stage in overview.stage_states() if stage.pending or stage.mean_seconds]
    worst = max(known, key=_strain, default=None)
    return Flow(
        period_seconds=PERIOD_SECONDS, ended=ended[::-1], bottleneck=worst.name if worst else None
    )


def _strain(stage: StageState) -> tuple[float, int, float]:
    each = 0.0
    if options := stage.options:
        call = max(
            (stage.mean_seconds or 0) / options.concurrency, 1 / (options.rate_limit or math.inf)
        )
        each = call / (options.batch_size or 1)
    halted = stage.pending and not (stage.running and stage.served)
    return math.inf if halted else stage.pending * each, stage.pending, each
