"""Reaching OpenTelemetry, which does nothing in a process that has no SDK."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from opentelemetry import context, trace
from opentelemetry.baggage.propagation import W3CBaggagePropagator
from opentelemetry.propagators.composite import CompositePropagator
from opentelemetry.trace import Span, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from pydantic_core import to_json

tracer = trace.get_tracer("ecluse")
W3C = CompositePropagator([TraceContextTextMapPropagator(), W3CBaggagePropagator()])
_TYPES = {"submit": "send", "process": "process"}
_NO_SDK = (trace.ProxyTracerProvider, trace.NoOpTracerProvider)


def is_tracing() -> bool:
    """Whether this process has an SDK."""
    return type(trace.get_tracer_provider()) not in _NO_SDK


def current_trace() -> str | None:
    """The current span and baggage, as a message stores them."""
    carrier: dict[str, str] = {}
    W3C.inject(carrier)
    return to_json(carrier).decode() if carrier else None


@contextmanager
def attached(current: context.Context) -> Iterator[None]:
    """Make this context, with its span and its baggage, the current one meanwhile."""
    token = context.attach(current)
    try:
        yield
    finally:
        context.detach(token)


def continuing(headers: Mapping[str, str]) -> AbstractContextManager[None]:
    """Be within a request's trace, also in a process that has no SDK to say so."""
    is_known = trace.get_current_span().get_span_context().is_valid
    return attached(context.get_current() if is_known else W3C.extract(headers))


def operation(name: str, pipeline: str) -> dict[str, str]:
    """The attributes that OpenTelemetry's conventions ask of every span of a messaging system."""
    return {
        "messaging.system": "ecluse",
        "messaging.destination.name": pipeline,
        "messaging.operation.name": name,
        **({"messaging.operation.type": _TYPES[name]} if name in _TYPES else {}),
    }


def submit_span(pipeline: str) -> AbstractContextManager[object]:
    """Open a span around a submit, so its messages have a trace even if their caller had none."""
    if not is_tracing():
        return nullcontext()
    attributes = operation("submit", pipeline)
    return within(tracer.start_span(f"submit {pipeline}", None, SpanKind.PRODUCER, attributes))


@contextmanager
def within(span: Span) -> Iterator[None]:
    """Make a span the current one, and then end it."""
    with trace.use_span(span, True, record_exception=False, set_status_on_exception=False):
        try:
            yield
        except Exception as error:
            mark_failed(span, error)
            raise


def mark_failed(span: Span, error: BaseException | None) -> None:
    """Mark a span as failed, with only the error's type: its text may quote the payload."""
    span.set_status(StatusCode.ERROR)
    span.set_attribute("error.type", type(error).__name__)
