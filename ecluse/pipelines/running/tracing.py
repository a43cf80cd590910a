"""OpenTelemetry spans for submits, calls and waits. They hold names and ids, and no payload."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from opentelemetry import context, trace
from opentelemetry.trace import Link, Span, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator
from pydantic_core import from_json, to_json

from ecluse.pipelines.definition.plan import shown_name
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.running.outcomes import FAILED, Outcome

_tracer = trace.get_tracer("ecluse")
_W3C = TraceContextTextMapPropagator()
_NO_SDK = (trace.ProxyTracerProvider, trace.NoOpTracerProvider)


def is_tracing() -> bool:
    """Whether this process has an SDK."""
    return type(trace.get_tracer_provider()) not in _NO_SDK


def current_trace() -> str | None:
    """The current span, as a message stores it."""
    carrier: dict[str, str] = {}
    _W3C.inject(carrier)
    return to_json(carrier).decode() if carrier else None


@contextmanager
def continuing(headers: Mapping[str, str]) -> Iterator[None]:
    """Be within a request's trace, also in a process that has no SDK to say so."""
    is_known = trace.get_current_span().get_span_context().is_valid
    token = context.attach(context.get_current() if is_known else _W3C.extract(headers))
    try:
        yield
    finally:
        context.detach(token)


def submit_span(pipeline: str) -> AbstractContextManager[object]:
    """Around a submit, whose messages then have a trace even if their caller had none."""
    if not is_tracing():
        return nullcontext()
    attributes = {"messaging.system": "ecluse", "messaging.destination.name": pipeline}
    return _current(_tracer.start_span(f"submit {pipeline}", None, SpanKind.PRODUCER, attributes))


@contextmanager
def call_spans(messages: Sequence[Message], outcomes: list[Outcome]) -> Iterator[None]:
    """Around a call, with a span in each message's trace. Add its `outcomes` before it ends.

    A batch belongs to no one trace, so its handler runs in a span of its own that links to them.
    """
    name = f"{messages[0].pipeline} {messages[0].stage}"
    spans = [_start(name, one, SpanKind.CONSUMER, attempt=one.attempts + 1) for one in messages]
    around: AbstractContextManager[object] = trace.use_span(spans[0], False, False, False)
    if len(spans) > 1:
        links = [Link(span.get_span_context()) for span in spans]
        size = {"messaging.batch.message_count": len(spans)}
        around = _current(_tracer.start_span(f"{name} batch", attributes=size, links=links))
    try:
        with around:
            yield
    finally:
        for span, outcome in zip(spans, outcomes, strict=False):
            span.set_attribute("ecluse.outcome", outcome.verdict.name.lower())
            if outcome.verdict in FAILED:
                _mark_failed(span, outcome.error)
        for span in spans:
            span.end()


def wait_span(message: Message, since: float, until: float) -> None:
    """For a wait that is over. The message still stands where it waited."""
    name = f"{message.pipeline} {shown_name(message.stage) or 'submit'} wait"
    approval = {"approval_id": message.approval_id} if message.kind == "approval" else {}
    span = _start(name, message, SpanKind.INTERNAL, since, wait=str(message.state), **approval)
    span.end(int(until * 1e9))


def _start(
    name: str, message: Message, kind: SpanKind, since: float | None = None, **facts: Any
) -> Span:
    facts |= {"stage": message.stage, "parent_id": message.parent_id}
    attributes = {
        "messaging.system": "ecluse",
        "messaging.destination.name": message.pipeline,
        "messaging.message.id": message.id,
        **{f"ecluse.{fact}": value for fact, value in facts.items() if value},
    }
    parent = _W3C.extract(from_json(message.trace)) if message.trace else None
    started = None if since is None else int(since * 1e9)
    return _tracer.start_span(name, parent, kind, attributes, start_time=started)


@contextmanager
def _current(span: Span) -> Iterator[None]:
    with trace.use_span(span, True, record_exception=False, set_status_on_exception=False):
        try:
            yield
        except Exception as error:
            _mark_failed(span, error)
            raise


def _mark_failed(span: Span, error: BaseException | None) -> None:
    """Only the error's type: its text may quote the payload."""
    span.set_status(StatusCode.ERROR)
    span.set_attribute("error.type", type(error).__name__)
