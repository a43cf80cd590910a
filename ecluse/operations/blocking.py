"""Declares the blocking face of async operations."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from ecluse.inline import run_inline

P = ParamSpec("P")
T = TypeVar("T")
Operations = TypeVar("Operations")


class Blocking(Generic[Operations]):
    """Wraps async operations that stand on a `BlockingBackend`."""

    def __init__(self, operations: Operations) -> None:
        self._operations = operations


def blocking(
    operation: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Blocking[Any], P], T]:
    """A method of a `Blocking` class, with the operation's signature and docstring."""

    @wraps(operation)
    def method(self: Blocking[Any], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return run_inline(operation(self._operations, *args, **kwargs))

    return method
