"""Reaching Temporal."""

import asyncio
import os
from collections.abc import Awaitable
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client, WorkflowExecutionStatus, WorkflowQueryFailedError
from temporalio.contrib.pydantic import PydanticJSONPlainPayloadConverter
from temporalio.converter import (
    BinaryNullPayloadConverter,
    BinaryPlainPayloadConverter,
    CompositePayloadConverter,
    DataConverter,
)
from temporalio.envconfig import ClientConfig
from temporalio.runtime import Runtime, TelemetryConfig
from temporalio.service import GrpcCompression, RPCError, RPCStatusCode

from ecluse.errors import Unavailable
from ecluse.settings import Settings

T = TypeVar("T")

# How long a workflow stays with a worker that has died.
TASK_TIMEOUT = timedelta(seconds=5)
STICKY_TIMEOUT = timedelta(seconds=2)
RPC_TIMEOUT = timedelta(seconds=5)
_QUERY_SECONDS = 1.0
_FIRST_PID = os.getpid()


class _Payloads(CompositePayloadConverter):
    """The default's JSON, read several times quicker. The SDK makes one for each workflow."""

    _json = PydanticJSONPlainPayloadConverter()

    def __init__(self) -> None:
        super().__init__(BinaryNullPayloadConverter(), BinaryPlainPayloadConverter(), self._json)


CONVERTER = DataConverter(payload_converter_class=_Payloads)


def _configuration(settings: Settings) -> dict[str, Any]:
    config: dict[str, Any] = {"target_host": "127.0.0.1:7233", "namespace": "default"}
    # The user's profile, key and certificates are for some other server than the local stack's.
    if not settings.uses_local_temporal:
        try:
            config |= ClientConfig.load_client_connect_config()
        except (RuntimeError, OSError) as error:
            raise Unavailable(f"Temporal's settings cannot be read: {error}") from error
    if settings.temporal_namespace:
        config["namespace"] = settings.temporal_namespace
    if settings.temporal_address:
        config["target_host"] = settings.temporal_address
    return config


@cache
def _runtime(pid: int) -> Runtime:
    """A runtime does not survive a fork."""
    return Runtime.default() if pid == _FIRST_PID else Runtime(telemetry=TelemetryConfig())


async def connect(settings: Settings) -> Client:
    """Connect to Temporal. Raises `Unavailable` with the cause, unless our namespace answers."""
    config = _configuration(settings)
    try:
        # Workflows carry only ids and summaries: too little to be worth compressing.
        client = await Client.connect(
            **config,
            data_converter=CONVERTER,
            grpc_compression=GrpcCompression.NONE,
            runtime=_runtime(os.getpid()),
        )
    except (RuntimeError, ValueError) as error:
        raise Unavailable(
            f"cannot reach Temporal at {config['target_host']}; start it, or check "
            f"TEMPORAL_ADDRESS and its key or certificates. The cause: {error}"
        ) from error
    await check_namespace(client)
    return client


async def check_namespace(client: Client) -> None:
    """Raise `Unavailable` unless Temporal answers for the client's namespace.

    This stands in for the health call, which Temporal Cloud refuses to API keys.
    """
    request = DescribeNamespaceRequest(namespace=client.namespace)
    try:
        await client.workflow_service.describe_namespace(request, timeout=RPC_TIMEOUT)
    except RPCError as error:
        raise Unavailable(
            f"Temporal does not answer for namespace {client.namespace!r}: {error}"
        ) from error


async def query_state(client: Client, workflow_id: str) -> Any | None:
    """A workflow's `state`, or None when no worker answers within about a second."""
    try:
        async with asyncio.timeout(_QUERY_SECONDS):
            return await client.get_workflow_handle(workflow_id).query("state")
    except (TimeoutError, RPCError, WorkflowQueryFailedError):
        return None


async def if_found(call: Awaitable[T]) -> T | None:
    """Return Temporal's answer to a call, or None if what the call names does not exist."""
    try:
        return await call
    except RPCError as error:
        if error.status == RPCStatusCode.NOT_FOUND:
            return None
        raise


async def is_running(client: Client, workflow_id: str) -> bool:
    """Whether a workflow with this id exists, and is still open."""
    handle = client.get_workflow_handle(workflow_id)
    found = await if_found(handle.describe(rpc_timeout=RPC_TIMEOUT))
    return found is not None and found.status == WorkflowExecutionStatus.RUNNING


def ui_link(settings: Settings, workflow_id: str) -> str:
    """Return the address of a workflow's page in the Temporal UI."""
    namespace = _configuration(settings)["namespace"]
    base = settings.temporal_ui_url.rstrip("/")
    return f"{base}/namespaces/{namespace}/workflows/{quote(workflow_id, safe='')}"
