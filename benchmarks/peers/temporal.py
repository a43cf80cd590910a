"""Hand-written Temporal: a workflow for each message, and an activity for each stage.

Async activities, no sandbox, more pollers, no compression and uvloop: all that makes it quicker.
"""

import os
import uuid
from contextlib import contextmanager
from datetime import timedelta

import psycopg
import uvloop
from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.service import GrpcCompression
from temporalio.worker import PollerBehaviorSimpleMaximum, UnsandboxedWorkflowRunner, Worker

from benchmarks import work
from benchmarks.tasks import Tasks

QUEUE = "peer"
TIMEOUT = {"start_to_close_timeout": timedelta(minutes=5)}


@activity.defn
async def step(job):
    return work.step(job)


@activity.defn
async def slow_step(job):
    return await work.slow_async_step(job)


@workflow.defn
class Flow:
    @workflow.run
    async def run(self, job, stages):
        for stage in stages:
            job = await workflow.execute_activity(stage, job, **TIMEOUT)
        return job


class Records:
    def __init__(self, conn):
        self.conn = conn

    @activity.defn
    async def assign(self, approval, number):
        actor = work.APPROVERS[number]
        await self.conn.execute("INSERT INTO steps VALUES (%s, %s, %s)", (approval, number, actor))
        return actor

    @activity.defn
    async def record(self, approval, number):
        query = "UPDATE steps SET approved = true WHERE approval = %s AND number = %s"
        await self.conn.execute(query, (approval, number))


@workflow.defn
class Approval:
    def __init__(self):
        self.approvers, self.recorded = set(), set()

    @workflow.signal
    def approve(self, actor):
        self.approvers.add(actor)

    @workflow.update
    async def approve_and_wait(self, actor):
        self.approve(actor)
        await workflow.wait_condition(lambda: actor in self.recorded)

    @workflow.run
    async def run(self):
        for number in range(len(work.APPROVERS)):
            args = [workflow.info().workflow_id, number]
            actor = await workflow.execute_activity("assign", args=args, **TIMEOUT)
            await workflow.wait_condition(lambda actor=actor: actor in self.approvers)
            await workflow.execute_activity("record", args=args, **TIMEOUT)
            self.recorded.add(actor)
        await workflow.wait_condition(workflow.all_handlers_finished)
        return "APPROVED"


def connect(address):
    return Client.connect(address, grpc_compression=GrpcCompression.NONE)


async def serve():
    conn = await psycopg.AsyncConnection.connect(os.environ["DATABASE"], autocommit=True)
    await conn.execute(
        "CREATE TABLE steps (approval text, number int, actor text, approved bool, "
        "PRIMARY KEY (approval, number))"
    )
    records = Records(conn)
    worker = Worker(
        await connect(os.environ["ADDRESS"]),
        task_queue=QUEUE,
        workflows=[Flow, Approval],
        activities=[step, slow_step, records.assign, records.record],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_concurrent_activities=work.SLOW_SLOTS,
        workflow_task_poller_behavior=PollerBehaviorSimpleMaximum(16),
        activity_task_poller_behavior=PollerBehaviorSimpleMaximum(16),
    )
    print("ready", flush=True)
    await worker.run()


class Caller(Tasks):
    def __init__(self, address):
        self.client = self.run(connect(address))

    async def asubmit(self, payload, flow, name=None):
        stages = ["step"] * 3 if flow == "trivial" else ["slow_step"]
        options = {"args": [payload, stages], "id": name or uuid.uuid4().hex, "task_queue": QUEUE}
        return (await self.client.start_workflow("Flow", **options)).result

    def approve_all(self):
        options = {"id": uuid.uuid4().hex, "task_queue": QUEUE}
        handle = self.run(self.client.start_workflow("Approval", **options))
        for actor in work.APPROVERS:
            self.run(self.approve(handle, actor))
        return self.run(handle.result())

    def approve(self, handle, actor):
        """Unlike Écluse's callers, it does not wait to hear that the decision counted."""
        return handle.signal("approve", actor)


class WaitingCaller(Caller):
    def approve(self, handle, actor):
        return handle.execute_update("approve_and_wait", actor)


@contextmanager
def contender(servers, kind=Caller):
    with servers.temporal() as address:
        env = {"ADDRESS": address, "DATABASE": servers.postgres.new_database()}
        with servers.process(["-m", __name__], "ready", **env):
            yield kind(address)


if __name__ == "__main__":
    uvloop.run(serve())
