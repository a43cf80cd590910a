"""The approval engine's Prometheus series, for all tenants together."""

from collections.abc import Iterator

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from sqlalchemy import ColumnElement, Connection, TextClause, func, select

from ecluse.approvals.store import subscriptions
from ecluse.approvals.store.tables import DECISION_BUCKETS, IS_PENDING, IS_STUCK, instances, totals
from ecluse.db.dialect import clock

_SUMS = select(
    *(func.coalesce(func.sum(c), 0).label(c.name) for c in totals.c if not c.primary_key)
)


def approval_metrics(conn: Connection) -> Iterator[Metric]:
    """Yield the metrics of approvals, over all tenants."""

    def count(*conditions: ColumnElement[bool] | TextClause) -> int:
        return conn.scalar(select(func.count()).select_from(instances).where(*conditions)) or 0

    now = clock(conn)
    sums = {name: int(value) for name, value in conn.execute(_SUMS).one()._asdict().items()}
    gauges = {
        "open": ("Approvals that are open.", sums["in_progress"] + count(IS_PENDING)),
        "overdue": ("Open approvals past their deadline.", count(instances.c.due_at < now)),
        "unassigned": ("Approvals with no approver.", count(IS_STUCK, instances.c.unassigned)),
        "stuck": ("Approvals that are unassigned or wait only on absent people.", count(IS_STUCK)),
    }
    for name, (meaning, value) in gauges.items():
        yield GaugeMetricFamily(f"ecluse_approvals_{name}", meaning, value)
    buckets = [(str(float(bound)), sums[f"within_{bound}"]) for bound in DECISION_BUCKETS]
    yield HistogramMetricFamily(
        "ecluse_approval_decision_seconds",
        "Time from a step's opening to its approval or rejection.",
        [*buckets, ("+Inf", sums["decisions"])],
        sums["decision_ms"] / 1000,
    )
    yield CounterMetricFamily(
        "ecluse_emails_dropped", "E-mails that were given up.", sums["dropped_emails"]
    )


def subscriber_lags(conn: Connection) -> dict[str, tuple[int, float]]:
    """Return by name how many events each subscriber has yet to get, and the age of the oldest."""
    now, found = clock(conn), dict.fromkeys(subscriptions.subscribers(conn), (0, 0.0))
    for lag in subscriptions.lags(conn):
        events, age = found.get(lag.name, (0, 0.0))
        its_age = (now - lag.oldest).total_seconds() if lag.oldest else 0
        found[lag.name] = (events + lag.events, max(age, its_age))
    return found
