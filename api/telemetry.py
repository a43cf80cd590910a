"""What FastAPI may tell OpenTelemetry. By itself, it exports addresses and refused values."""

from fastapi.telemetry import TelemetryConfig
from starlette.datastructures import QueryParams
from starlette.types import Scope

from ecluse.operations.sign_in import CONSOLE

_PROBES = ("/healthz", "/readyz", "/metrics")


def _is_left_out(scope: Scope) -> bool:
    """The console's addresses hold secrets, a search's holds words, and probes are noise."""
    path = scope["path"].removeprefix(scope.get("root_path", ""))
    is_search = "q" in QueryParams(scope["query_string"])
    return path.startswith(CONSOLE) or path in _PROBES or is_search


TELEMETRY: TelemetryConfig = {"logs": False, "operation_spans": False, "exclude": _is_left_out}
