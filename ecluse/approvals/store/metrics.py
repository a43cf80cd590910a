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
    yield from _subscriber_metrics(conn, now.timestamp())


def _subscriber_metrics(conn: Connection, now: float) -> Iterator[Metric]:
    waiting = dict.fromkeys(subscriptions.subscribers(conn), 0)
    ages = dict.fromkeys(waiting, 0.0)
    for lag in subscriptions.lags(conn):
        waiting[lag.name] = waiting.get(lag.name, 0) + lag.events
        age = now - lag.oldest.timestamp() if lag.oldest else 0
        ages[lag.name] = max(ages.get(lag.name, 0), age)
    for unit, meaning, values in (
        ("events", "Events that a subscriber has yet to get.", waiting),
        ("seconds", "Age of the oldest event that a subscriber has yet to get.", ages),
    ):
        family = GaugeMetricFamily(f"ecluse_subscriber_lag_{unit}", meaning, labels=["subscriber"])
        for name, value in values.items():
            family.add_metric([name], value)
        yield family
