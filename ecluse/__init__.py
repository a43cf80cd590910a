"""Durable staged pipelines and human approvals, on Temporal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecluse.app import App as App
    from ecluse.approvals.directory.org import Department as Department
    from ecluse.approvals.directory.org import Directory as Directory
    from ecluse.approvals.directory.org import Person as Person
    from ecluse.approvals.model.circuits import Circuit as Circuit
    from ecluse.approvals.model.events import Event as Event
    from ecluse.approvals.model.files import File as File
    from ecluse.approvals.model.views import Approval as Approval
    from ecluse.client.clients import AsyncClient as AsyncClient
    from ecluse.client.clients import Client as Client
    from ecluse.errors import Conflict as Conflict
    from ecluse.errors import DecisionPending as DecisionPending
    from ecluse.errors import EcluseError as EcluseError
    from ecluse.errors import Forbidden as Forbidden
    from ecluse.errors import Invalid as Invalid
    from ecluse.errors import NotFound as NotFound
    from ecluse.errors import QueueFull as QueueFull
    from ecluse.errors import TooLarge as TooLarge
    from ecluse.errors import Unavailable as Unavailable
    from ecluse.operations.pipelines.handle import AsyncPipelineHandle as AsyncPipelineHandle
    from ecluse.operations.pipelines.handle import PipelineHandle as PipelineHandle
    from ecluse.operations.pipelines.messages import AsyncMessage as AsyncMessage
    from ecluse.operations.pipelines.messages import Message as Message
    from ecluse.pipelines.definition.budget import Budget as Budget
    from ecluse.pipelines.definition.context import ApprovalOutcome as ApprovalOutcome
    from ecluse.pipelines.definition.context import ApprovalRequest as ApprovalRequest
    from ecluse.pipelines.definition.context import Context as Context
    from ecluse.pipelines.definition.endings import Result as Result
    from ecluse.pipelines.definition.exceptions import ApprovalMissing as ApprovalMissing
    from ecluse.pipelines.definition.exceptions import DataChanged as DataChanged
    from ecluse.pipelines.definition.exceptions import DeadlineExceeded as DeadlineExceeded
    from ecluse.pipelines.definition.exceptions import Drop as Drop
    from ecluse.pipelines.definition.exceptions import ItemsMissing as ItemsMissing
    from ecluse.pipelines.definition.exceptions import NoRoute as NoRoute
    from ecluse.pipelines.definition.exceptions import OutputsTooLarge as OutputsTooLarge
    from ecluse.pipelines.definition.exceptions import OverBudget as OverBudget
    from ecluse.pipelines.definition.exceptions import PauseStage as PauseStage
    from ecluse.pipelines.definition.exceptions import PermanentError as PermanentError
    from ecluse.pipelines.definition.exceptions import ReplayDiverged as ReplayDiverged
    from ecluse.pipelines.definition.exceptions import RetryLater as RetryLater
    from ecluse.pipelines.definition.exceptions import Skip as Skip
    from ecluse.pipelines.definition.exceptions import TooManyRounds as TooManyRounds
    from ecluse.pipelines.definition.exceptions import WaitTimedOut as WaitTimedOut
    from ecluse.pipelines.definition.handler import StageHandler as StageHandler
    from ecluse.pipelines.definition.options import Backoff as Backoff
    from ecluse.pipelines.definition.results import DeadLetter as DeadLetter
    from ecluse.pipelines.definition.results import Status as Status
    from ecluse.pipelines.definition.results import Step as Step
    from ecluse.pipelines.definition.results import StepStatus as StepStatus
    from ecluse.pipelines.definition.submission import Submission as Submission
    from ecluse.pipelines.pipeline import Pipeline as Pipeline
    from ecluse.pipelines.store.reading.views import MessageState as MessageState
    from ecluse.runtime.embedding import asgi as asgi
    from ecluse.values import Page as Page

# Imported on first use: a command or an in-process run does not pay for the servers' libraries.
_EXPORTS = {
    "app": "App",
    "approvals.model.circuits": "Circuit",
    "approvals.directory.org": "Department Directory Person",
    "approvals.model.events": "Event",
    "approvals.model.files": "File",
    "approvals.model.views": "Approval",
    "client.clients": "AsyncClient Client",
    "errors": "Conflict DecisionPending EcluseError Forbidden Invalid NotFound QueueFull TooLarge "
    "Unavailable",
    "operations.pipelines.handle": "AsyncPipelineHandle PipelineHandle",
    "operations.pipelines.messages": "AsyncMessage Message",
    "pipelines.definition.budget": "Budget",
    "pipelines.definition.context": "ApprovalOutcome ApprovalRequest Context",
    "pipelines.definition.endings": "Result",
    "pipelines.definition.exceptions": "ApprovalMissing DataChanged DeadlineExceeded Drop "
    "ItemsMissing NoRoute OutputsTooLarge OverBudget PauseStage PermanentError ReplayDiverged "
    "RetryLater Skip TooManyRounds WaitTimedOut",
    "pipelines.definition.handler": "StageHandler",
    "pipelines.definition.options": "Backoff",
    "pipelines.pipeline": "Pipeline",
    "pipelines.definition.results": "DeadLetter Status Step StepStatus",
    "pipelines.definition.submission": "Submission",
    "pipelines.store.reading.views": "MessageState",
    "runtime.embedding": "asgi",
    "values": "Page",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'ecluse' has no attribute {name!r}")
        return getattr(import_module(f"ecluse.{_HOMES[name]}"), name)
