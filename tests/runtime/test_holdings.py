import asyncio
from contextlib import closing

from ecluse import Pipeline
from ecluse.host import Host
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.reports import Acked
from ecluse.pipelines.running.slots import Slots
from ecluse.runtime.pipelines import holdings
from ecluse.runtime.pipelines.groups import Group
from ecluse.runtime.pipelines.holdings import Holding, Isolation
from tests.servers import eventually


def test_each_workflow_that_does_not_come_gives_the_next_twice_as_long():
    [stage] = Pipeline("p").stage("a", str).stages

    def seconds_waited():
        holding.add(group := Group(str(len(holding.groups)), stage, "workflow", [Message()]))
        for seconds in range(1, 60):
            holding.needs_round(group.claimed_at + seconds + 0.5)
            if group.finished:
                break
        group.started_at = 0  # So that it counts no more.
        return seconds

    with closing(Host()) as host:
        slots = Slots(host, "a", stage, (), None, None, lambda: False, lambda: None)
        slots.limit, holding = 1, Holding(stage, slots, Isolation(), 30)
        assert [seconds_waited() for _ in range(5)] == [5, 10, 20, 40, 40]
        holding.hand_to_slots(holding.groups["0"])
        assert seconds_waited() == 5


def test_a_round_stores_one_large_split_and_the_next_waits_for_a_rest(monkeypatch):
    split, *_ = Pipeline("p").map("m", len, over=lambda size: ["x" * size] * 2).stages
    sizes = [3 * 2**20, 1, 3 * 2**20, 1]
    messages = [Message(seq=n, values={"payload": str(size)}) for n, size in enumerate(sizes)]

    def store_round():
        reports = holding.report(group.claimed_at + 1)
        for _ in reports:
            holding.stored(group, Acked())
        return [seq for report in reports for seq in report.leaving]

    async def rounds():
        monkeypatch.setattr(holdings, "_REST_SECONDS", 0)
        stored = [store_round()]
        monkeypatch.setattr(holdings, "_REST_SECONDS", 600)
        return [*stored, store_round(), store_round()]

    with closing(Host()) as host:
        slots = Slots(host, "m", split, (), None, None, lambda: True, lambda: None)
        slots.limit, holding = 1, Holding(split, slots, Isolation(), 30)
        holding.add(group := Group("0", split, "workflow", messages))
        holding.hand_to_slots(group)
        slots.fill()
        eventually(lambda: not slots.busy)
        assert asyncio.run(rounds()) == [[0], [1, 2], []]
