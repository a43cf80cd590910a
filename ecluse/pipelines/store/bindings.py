"""Binding claimed messages to the workflows that will drive their calls."""

import os
from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto

from ecluse.pipelines.definition.plan import Plan
from ecluse.pipelines.running.assignments import workflow_id
from ecluse.pipelines.running.message import Message, State
from ecluse.pipelines.store.named import add_workflows, find_workflows
from ecluse.pipelines.store.transaction import Transaction


class Handover(Enum):
    """How a group's workflow is to hear of it."""

    START = auto()
    SIGNAL = auto()
    # In the answer to the activity that has just ended.
    ANSWER = auto()


@dataclass(slots=True)
class Binding:
    """Newly claimed messages, in the order of their turns, and their workflow."""

    messages: list[Message]
    workflow_id: str
    execution_id: str
    plan: Plan
    handover: Handover


@dataclass
class Binder:
    """For one worker, in one round."""

    tx: Transaction
    worker: str
    # Workflows whose activity has just ended, and those that are busy with another.
    idle_workflows: set[str]
    busy_workflows: set[str]
    # How many more workflows Temporal may be asked to start or to wake.
    handovers: int

    def bind(self, chosen: list[Message]) -> list[Binding]:
        """Unnamed messages share one workflow. A named execution has its own, or is left out."""
        by_execution = defaultdict[str | None, list[Message]](list)
        for message in chosen:
            by_execution[message.execution_id if message.named else None].append(message)
        idle = {
            name: next((m.workflow_id for m in group if m.workflow_id in self.idle_workflows), None)
            for name, group in by_execution.items()
        }
        unknown = [name for name in by_execution if name and not idle[name]][: self.handovers]
        known = find_workflows(self.tx.conn, self.tx.name, unknown)
        bindings, started = [], {}
        for name, group in by_execution.items():
            execution_id = name or _new_execution_id(group)
            if id := idle[name]:
                self.idle_workflows.remove(id)
                handover = Handover.ANSWER
            elif not self.handovers:
                continue
            elif name and name in known:
                id, handover = known[name], Handover.SIGNAL
            else:
                id, handover = workflow_id(self.tx.name, execution_id), Handover.START
                if all(message.plan for message in group):  # Not the execution's first workflow.
                    id += f"~{os.urandom(4).hex()}"
                if name:
                    started[name] = id
            self.handovers -= handover is not Handover.ANSWER
            self.busy_workflows.add(id)
            taken = [self._take(message, id, execution_id) for message in group]
            bindings.append(Binding(taken, id, execution_id, self.tx.plan(taken[0].plan), handover))
        add_workflows(self.tx.conn, self.tx.name, started)
        return bindings

    def _take(self, message: Message, workflow_id: str, execution_id: str) -> Message:
        message = self.tx.edit(message)
        if message.plan is None:
            self.tx.put(message, None)
            first = (plan := self.tx.definition.plan).stages[0]
            message.plan, message.stage, message.kind = plan.id, first.name, first.kind
            message.execution_id = execution_id
        self.tx.put(message, State.CLAIMED)
        message.version += 1
        message.worker, message.workflow_id = self.worker, workflow_id
        return message


def _new_execution_id(group: list[Message]) -> str:
    """For the messages that have none yet. If all have, their workflow is named after the first."""
    known = all(message.execution_id for message in group) and group[0].execution_id
    return known or os.urandom(10).hex()
