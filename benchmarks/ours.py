"""Écluse, with its defaults but for the stages' slots."""

import uuid
from contextlib import contextmanager

from benchmarks import work
from benchmarks.tasks import Tasks
from ecluse import App, AsyncClient, Pipeline

APP = "benchmarks.ours:app"
TENANT = "bench"

app = App(
    [
        Pipeline("trivial")
        .stage("a", work.step, concurrency=work.SLOTS)
        .stage("b", work.step, concurrency=work.SLOTS)
        .stage("c", work.step, concurrency=work.SLOTS),
        Pipeline("slow").stage("a", work.slow_step, concurrency=work.SLOW_SLOTS),
        Pipeline("slow-async").stage("a", work.slow_async_step, concurrency=work.SLOW_SLOTS),
    ]
)


def set_up_circuit(client, tenant=TENANT):
    client.directory(tenant).load([{"id": person} for person in ["ana", *work.APPROVERS]])
    steps = [{"name": who, "approver_type": "SPECIFIC_USER", "user": who} for who in work.APPROVERS]
    client.circuits(tenant).publish("three", {"entity_type": "LEAVE", "steps": steps})


class Python(Tasks):
    """`AsyncClient` for the callers of single messages, and `Client` for the rest."""

    def __init__(self, site, client):
        self.site, self.client = site, client
        self.async_client = site.enter_context(self.holding(site.client(app, AsyncClient)))

    async def asubmit(self, payload, flow, name=None):
        message = await self.async_client.pipeline(flow).submit(payload, name)

        async def output():
            return (await message.result(300)).output

        return output

    def submit(self, payload, flow, name=None):
        message = self.client.pipeline(flow).submit(payload, name)
        return lambda: message.result(300).output

    def submit_many(self, payloads, flow):
        messages = self.client.pipeline(flow).submit_many(payloads)
        return (message.result(300).output for message in messages)

    def approve_all(self):
        approvals = self.client.approvals(TENANT)
        approval = approvals.start("LEAVE", uuid.uuid4().hex, circuit="three", initiator="ana")
        for number, actor in enumerate(work.APPROVERS, 1):
            approval = approvals.approve(approval.id, step=number, actor=actor)
        return approval.status


@contextmanager
def through_python(servers, far=False):
    with servers.site(far=far) as site:
        site.worker(APP)
        set_up_circuit(client := site.client(app))
        yield Python(site, client)
