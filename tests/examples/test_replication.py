"""examples/replication.py does what it says."""

import signal

from sqlalchemy import select

from examples.replication import balance_history, read_log, replication


def positions(site):
    in_order = select(balance_history.c.position).order_by(balance_history.c.id)
    return site.db.read(lambda conn: list(conn.scalars(in_order)))


def test_changes_arrive_in_order_and_once_through_a_kill(site):
    doomed, replica = site.worker("tests.examples.doomed:app"), site.client().pipeline(replication)
    replica.submit_many(read_log("bank", 2000), all_or_none=True)
    assert doomed.popen.wait(60) == -signal.SIGKILL
    assert positions(site) == list(range(1000))

    site.worker("examples.replication:app")
    messages = replica.submit_many(read_log("bank", 2020))
    assert {message.result(60).status for message in messages} == {"SUCCESS"}
    assert positions(site) == list(range(2020))
