"""A user's function, with what its signature says."""

import copy
import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import GenericAlias, SimpleNamespace
from typing import Any, Self, Union, get_args, get_origin, get_type_hints

from pydantic import PydanticUserError

from ecluse.errors import Invalid
from ecluse.host import is_async, wraps_async
from ecluse.pipelines.definition.context import Context
from ecluse.pipelines.values.codec import ANY, Codec, codec_for

_EMPTY = inspect.Parameter.empty


class StageHandler:
    """A handler with resources. Define `process(self, value)`, which may also take a context.

    Any of the three methods may be `async def`. `process` is called from several threads at
    once when the stage's concurrency is above 1.
    """

    process: Callable[..., Any]
    enabled: bool = True
    description: str = ""
    # Places a YAML stage that gives no order itself. Lower runs earlier.
    order: int = 100

    def initialize(self) -> Any:
        """Called once in each process, before the first `process`."""

    def shutdown(self) -> Any:
        """Called when the worker stops, after the last `process`."""


class Handler:
    """`what` names it in errors, as `second` does a value that it takes after the input.

    Batch handlers take lists. Unless it `returns`, what it gives is no output.
    """

    def __init__(
        self, given: Any, what: str, *, second: str = "", batch: bool = False, returns: bool = True
    ) -> None:
        inputs = 2 if second else 1
        self.owner = given if inspect.getattr_static(given, "process", None) else None
        if isinstance(self.owner, type):
            raise Invalid(f"{what}: pass an instance of {given.__name__}, not the class")
        self.function: Callable[..., Any] = given.process if self.owner else given
        if not callable(self.function):
            raise Invalid(f"{what}: a handler is a function or a StageHandler, not {given!r}")
        self.wraps_async = wraps_async(self.function)
        self.is_async = self.wraps_async or is_async(self.function)
        if inspect.isasyncgenfunction(self.function):
            raise Invalid(f"{what}: an async generator gives no output; return a list instead")
        signature = _signature(self.function)
        bound = self.function.keywords if isinstance(self.function, partial) else {}
        parameters = [one for one in signature.parameters.values() if one.name not in bound]
        self._context = next(filter(_is_context, parameters[inputs:]), None)
        self.takes_context = self._context is not None
        self._by_keyword = self._context is not None and (
            self._context.kind is self._context.KEYWORD_ONLY or self._context != parameters[inputs]
        )
        args, keywords = self._arguments((None,) * inputs, None)
        try:
            signature.bind(*args, **keywords)
        except TypeError as error:
            takes = f"the input and {second}" if second else "the input"
            raise Invalid(f"{what}: must take {takes}, then maybe a context ({error})") from None
        self.input = _codec(parameters[0].annotation, batch, f"{what}: its input")
        returned = signature.return_annotation if returns else _EMPTY
        self.output = _codec(returned, batch, f"{what}: its output")
        self.second = ANY
        self._what, self._second = what, parameters[1:inputs]

    def assuming(self, input: Codec, second: Codec | None = None) -> Self:
        """A copy that reads its values as these types, wherever it has no annotation."""
        typed = copy.copy(self)
        typed.input = self.input if self.input.typed else input
        for parameter in self._second if second else ():
            own = _codec(parameter.annotation, False, f"{self._what}: {parameter.name}")
            typed.second = own if own.typed else second or ANY
        return typed

    def replaced_by(self, given: Any, what: str) -> "Handler":
        """Another function, with this one's types."""
        other = Handler(given, what, second="one more value" if self._second else "", returns=False)
        other.input, other.second, other.output = self.input, self.second, self.output
        return other

    def call(self, inputs: tuple[Any, ...], context: object) -> Any:
        """Call the function, with the context if it takes one."""
        args, keywords = self._arguments(inputs, context)
        return self.function(*args, **keywords)

    def _arguments(
        self, inputs: tuple[Any, ...], context: object
    ) -> tuple[tuple[Any, ...], dict[str, object]]:
        if self._context is None:
            return inputs, {}
        if self._by_keyword:
            return inputs, {self._context.name: context}
        return (*inputs, context), {}


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    """An annotation that cannot be resolved becomes its `NameError`, raised only if it is used."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # Some built-ins have none.
        return inspect.signature(lambda *values: None)
    parameters = list(signature.parameters.values())
    if (
        inspect.isfunction(function)
        and not (code := function.__code__).co_flags & inspect.CO_VARARGS
    ):
        # A decorator with parameters of its own may supply some of the inner function's.
        parameters = parameters[: code.co_argcount + code.co_kwonlyargcount]
    names = _names_seen_by(function)
    returned = function if inspect.isclass(function) else signature.return_annotation
    return inspect.Signature(
        [one.replace(annotation=_resolved(one.annotation, names)) for one in parameters],
        return_annotation=_resolved(returned, names),
    )


def _names_seen_by(function: Any) -> dict[str, Any]:
    while isinstance(function := inspect.unwrap(function), partial):
        function = function.func
    if inspect.isclass(function):
        return dict(vars(inspect.getmodule(function) or function))
    called = function if inspect.isroutine(function) else inspect.unwrap(type(function).__call__)
    return getattr(called, "__globals__", {})


def _resolved(annotation: Any, names: dict[str, Any]) -> Any:
    """With the quoted names within it, as in `list["Order"]`."""
    holder = SimpleNamespace(__annotations__={"it": annotation})
    try:
        return get_type_hints(holder, names, include_extras=True)["it"]
    except NameError as error:
        return error


def _is_context(parameter: inspect.Parameter) -> bool:
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return False
    annotated = Context in (parameter.annotation, *get_args(parameter.annotation))
    unclaimed = parameter.annotation is _EMPTY and parameter.default is _EMPTY
    return annotated or unclaimed or parameter.name in ("ctx", "context", "contexts")


def _codec(annotation: Any, batch: bool, what: str) -> Codec:
    if isinstance(annotation, NameError):
        raise Invalid(f"{what}: in its annotation, {annotation}; define it at module level")
    if annotation in (_EMPTY, Any, object) or (batch and annotation is list):
        return ANY
    if get_origin(annotation) is Iterator:  # pydantic knows only the other name.
        annotation = GenericAlias(Iterable, get_args(annotation))
    if batch:
        if not issubclass(list, get_origin(annotation) or type(None)):
            raise Invalid(f"{what} must be a list, since the stage has a batch_size")
        annotation = _without_exceptions(get_args(annotation)[0])
    try:
        return codec_for(annotation)
    except PydanticUserError as error:
        if error.code != "schema-for-unknown-type":
            raise Invalid(f"{what}: {error.message}") from None
        raise Invalid(
            f"{what}, {annotation!r}, has no JSON form; use a pydantic model, a dataclass or "
            "plain values"
        ) from None


def _without_exceptions(annotation: Any) -> Any:
    """A batch handler may return `list[Order | Exception]`, to fail one item."""
    members = get_args(annotation)
    kept = [m for m in members if not (inspect.isclass(m) and issubclass(m, BaseException))]
    return annotation if len(kept) == len(members) else Union[tuple(kept)]  # noqa: UP007
