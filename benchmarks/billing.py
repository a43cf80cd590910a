"""What 1,000 messages leave in Temporal's histories, since Temporal Cloud bills by them."""

import asyncio
from collections import Counter
from functools import partial

from temporalio.api.enums.v1 import EventType
from temporalio.client import Client

from benchmarks import cases, ours
from benchmarks.report import print_table

COUNT = 1000
LOADS = {
    "At 50 a second": partial(cases.steady, per_second=50),
    "In bulk": cases.bulk,
    "Named executions": cases.named,
}
COUNTED = {
    "Workflows": EventType.EVENT_TYPE_WORKFLOW_EXECUTION_STARTED,
    "Workflow tasks": EventType.EVENT_TYPE_WORKFLOW_TASK_COMPLETED,
    "Local activities": EventType.EVENT_TYPE_MARKER_RECORDED,
    "Plain activities": EventType.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED,
    "Signals": EventType.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED,
}


async def events(site):
    """Count the events of all workflows by their type, once none is running."""
    namespace = site.settings["TEMPORAL_NAMESPACE"]
    temporal, found = await Client.connect(site.temporal_address, namespace=namespace), Counter()
    while (await temporal.count_workflows("ExecutionStatus = 'Running'")).count:
        await asyncio.sleep(1)
    async for workflow in temporal.list_workflows():
        history = temporal.get_workflow_handle(workflow.id, run_id=workflow.run_id)
        found.update([event.event_type async for event in history.fetch_history_events()])
    return found


def report(servers):
    figures = {}
    for title, load in LOADS.items():
        with ours.through_python(servers) as python:
            load(python, COUNT)
            found = asyncio.run(events(python.site))
        figures[title] = {name: f"{found[kind]:,}" for name, kind in COUNTED.items()}
    print_table(f"{COUNT:,} messages of three stages", figures)
