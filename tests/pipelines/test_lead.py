"""Which of several workers dispatches."""

import pytest

from ecluse.pipelines.store.lead import led_elsewhere, take_lead
from ecluse.pipelines.store.transaction import locked
from ecluse.runtime import load
from tests.pipelines import fleet


@pytest.fixture
def dispatches(site):
    """Lets a worker try at a time, and says whether it could."""
    site.client(fleet.app).pipelines()

    def attempt(tx, worker, at, saturated):
        tx.worker, tx.now = worker, at
        if allowed := not led_elsewhere(tx):
            take_lead(tx, saturated=saturated)
        return allowed

    return lambda worker, at, saturated=False: site.db.write(
        locked, "work", attempt, worker, at, saturated
    )


def test_a_worker_keeps_the_lead_for_as_long_as_it_uses_it(dispatches):
    assert [dispatches(*turn) for turn in [("a", 100), ("b", 100.4), ("a", 100.4)]] == [1, 0, 1]
    assert [dispatches(*turn) for turn in [("b", 100.8), ("b", 101), ("a", 101.1)]] == [0, 1, 0]


def test_a_saturated_worker_shares_the_lead_for_a_while(dispatches):
    assert dispatches("a", 100, saturated=True)
    assert all(dispatches(*turn) for turn in [("b", 100.1), ("a", 100.2), ("b", 104.9)])
    assert [dispatches(*turn) for turn in [("a", 105.1), ("b", 105.2)]] == [1, 0]


def test_a_clock_that_steps_back_does_not_stop_dispatching(dispatches):
    assert dispatches("dead", 4000)
    assert dispatches("b", 400)


@pytest.mark.parametrize(("quota", "cores"), [("max", 1), ("50000", 0.5), ("400000", 1)])
def test_a_worker_saturates_at_its_container_s_quota(monkeypatch, tmp_path, quota, cores):
    monkeypatch.setattr(load, "_QUOTA", path := tmp_path / "cpu.max")
    assert load.usable_cores() == 1
    path.write_text(f"{quota} 100000\n")
    assert load.usable_cores() == cores
