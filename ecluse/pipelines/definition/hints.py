"""The types by which a checker follows a value from stage to stage."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from typing import Protocol, TypeAlias, TypeVar, Union

from ecluse.pipelines.definition.context import Context

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Takes = TypeVar("Takes", contravariant=True)
Gives = TypeVar("Gives", covariant=True)

# It is recursive because mypy then tries the awaitable first.
Returned: TypeAlias = Union[B, Awaitable["Returned[B]"]]  # noqa: UP007


class _WithContext(Protocol[Takes, Gives]):
    def __call__(self, value: Takes, context: Context, /) -> Returned[Gives]: ...


# With one `Callable` in the union, mypy knows the type of a lambda's parameter.
Selector = Callable[[A], Returned[B]] | _WithContext[A, B]
Function = Callable[[A], Returned[B]] | Callable[[A, Context], Returned[B]]
Merge = Callable[[A, B], Returned[C]] | Callable[[A, B, Context], Returned[C]]
Batch = (
    Callable[[list[A]], Returned[Sequence[B | Exception]]]
    | Callable[[list[A], list[Context]], Returned[Sequence[B | Exception]]]
)
Duration = float | timedelta | datetime
