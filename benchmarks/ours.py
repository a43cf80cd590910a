"""Écluse, with its defaults."""

import http.client
import json
import threading
import time
import uuid
from contextlib import contextmanager
from itertools import islice

from benchmarks import work
from benchmarks.tasks import Tasks
from ecluse import App, AsyncClient, Pipeline

APP = "benchmarks.ours:app"
TENANT = "bench"

app = App(
    [
        Pipeline("trivial").stage("a", work.step).stage("b", work.step).stage("c", work.step),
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
        self.client = client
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


class Rest:
    """The standard library's client, so that the callers leave the cores to the servers."""

    def __init__(self, site, client):
        self.site, self.client, self.local = site, client, threading.local()

    def call(self, method, path, body=None, actor="ana"):
        if time.monotonic() - getattr(self.local, "used", 0) > 2:  # The server closes idle ones.
            address = self.site.settings["ECLUSE_URL"].removeprefix("http://")
            self.local.http = http.client.HTTPConnection(address)
        key = self.site.settings["ECLUSE_API_KEY"]
        headers = {"Authorization": f"Bearer {key}", "Ecluse-Tenant": TENANT, "Ecluse-Actor": actor}
        self.local.http.request(method, path, body and json.dumps(body).encode(), headers)
        response = self.local.http.getresponse()
        answer, self.local.used = json.load(response), time.monotonic()
        if response.status == 429:
            return self.call(method, path, body, actor)
        assert response.status < 300, answer
        return answer

    def submit(self, payload, flow, name=None):
        path = f"/pipelines/{flow}/messages"
        accepted = self.call("POST", path, {"payload": payload, "execution_id": name})
        return lambda: self.call("GET", f"{path}/{accepted['message_id']}?wait=300")["output"]

    def submit_many(self, payloads, flow):
        """Batches of 1,000. No route reads results in bulk, so the Python client does."""
        ids = []
        while batch := [{"payload": payload} for payload in islice(payloads, 1000)]:
            answer = self.call("POST", f"/pipelines/{flow}/messages/batch", {"messages": batch})
            ids += answer["message_ids"]
        messages = self.client.pipeline(flow).messages(ids)
        return (message.result(300).output for message in messages)

    def approve_all(self):
        request = {"entity_type": "LEAVE", "entity_id": uuid.uuid4().hex, "circuit": "three"}
        approval = self.call("POST", "/approvals", request)
        for number, actor in enumerate(work.APPROVERS, 1):
            approval = self.call(
                "POST", f"/approvals/{approval['id']}/steps/{number}/approve", actor=actor
            )
        return approval["status"]


@contextmanager
def through_python(servers, far=False):
    with servers.site(far=far) as site:
        site.worker(APP)
        set_up_circuit(client := site.client(app))
        yield Python(site, client)


@contextmanager
def through_rest(servers):
    with servers.site() as site:
        site.worker(APP)
        site.api(APP)
        set_up_circuit(client := site.client(app))
        yield Rest(site, client)
