"""What a run prints at its end."""

from collections import defaultdict
from statistics import median

from tests.chaos.checker import CHECKS
from tests.chaos.flows import UNDOS
from tests.chaos.message_checks import wasted_calls
from tests.chaos.run import waits_for_nothing

_SHOWN = 5


def report(evidence, breaches):
    actions = [action for request in evidence.requests for action in request.actions]
    deaths = sum(n for (_, cause), n in evidence.replays.items() if cause == "WorkerDied")
    yield (
        f"\n{len(evidence.accepted):,} messages, {len(evidence.requests):,} approvals, "
        f"{len(actions):,} actions ({sum(a.acknowledged for a in actions):,} acknowledged), "
        f"{len(evidence.feed):,} events, {len(evidence.blows)} faults"
    )
    undos = sum(call.stage in UNDOS.values() for call in evidence.calls.values())
    yield (
        f"{sum(evidence.items.values()):,} items of maps, {len(evidence.signals):,} signals, "
        f"{undos:,} undos, {len(evidence.entries):,} transactional writes"
    )
    yield (
        f"Repeated: {sum(1 for _ in wasted_calls(evidence)):,} unacked stage runs and "
        f"{len(evidence.deliveries) - len(set(evidence.deliveries)):,} event deliveries. "
        f"Dead letters for being hit by three kills: {deaths}\n"
    )
    yield from _recovery_table(evidence)
    yield ""
    for check in CHECKS:
        found = breaches.get(check, [])
        yield f"{f'BROKEN {len(found):,} times' if found else 'held'}: {check.__doc__}"
        yield from (f"    {breach}" for breach in found[:_SHOWN])


def _recovery_table(evidence):
    spans = [
        (message.accepted_at, acked.ended)
        for n, message in evidence.accepted.items()
        if waits_for_nothing(message) and (acked := evidence.acked(n, "store"))
    ]
    times = defaultdict(list)
    for blow in evidence.blows:
        caught = [ended for accepted, ended in spans if accepted < blow.struck_at]
        finished_at = max([blow.since, *caught])
        times[blow.fault].append((blow.serving_at - blow.since, finished_at - blow.since))
    yield "| Fault | Count | New work: median, worst (s) | Caught work: median, worst (s) |"
    yield "|---|---|---|---|"
    for fault, pairs in sorted(times.items()):
        cells = [f"{median(one):.1f}, {max(one):.1f}" for one in zip(*pairs, strict=True)]
        yield f"| {fault} | {len(pairs)} | {' | '.join(cells)} |"
