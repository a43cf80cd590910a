"""Durable staged pipelines and human approvals, on Temporal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecluse.app import App as App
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

# Imported on first use: a command or an in-process run does not pay for the servers' libraries.
_EXPORTS = {
    "app": "App",
    "client.clients": "AsyncClient Client",
    "errors": "Conflict DecisionPending EcluseError Forbidden Invalid NotFound QueueFull TooLarge "
    "Unavailable",
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'ecluse' has no attribute {name!r}")
        return getattr(import_module(f"ecluse.{_HOMES[name]}"), name)
