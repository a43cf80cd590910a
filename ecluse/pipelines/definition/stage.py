"""One stage of a pipeline."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ecluse.errors import Invalid
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.values.codec import ANY, Codec
from ecluse.pipelines.values.json_faults import is_equal

Kind = Literal["stage", "parallel", "approval"]


@dataclass(frozen=True)
class Stage:
    """`handler` is a parallel stage's merge, and an approval stage's request."""

    name: str
    handler: Handler
    options: StageOptions
    branches: Mapping[str, Handler] = field(default_factory=dict)
    circuit: str | None = None

    def __post_init__(self) -> None:
        takes, returns = self.handler.input, self.handler.output
        if self.options.optional and self.circuit:
            raise Invalid(
                f"stage {self.name!r}: an approval cannot be optional; raise Skip instead"
            )
        if self.options.batch_size and self.kind != "stage":
            raise Invalid(f"stage {self.name!r}: batch_size is for plain stages only; remove it")
        if self.options.optional and not returns.typed:
            self.handler.output = takes
        elif self.options.optional and takes.typed and takes.annotation != returns.annotation:
            raise Invalid(
                f"stage {self.name!r} is optional, so its input may pass on unchanged; make it "
                f"return the type it takes, {takes.annotation!r}"
            )

    @property
    def kind(self) -> Kind:
        return "approval" if self.circuit else "parallel" if self.branches else "stage"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.options.aliases)

    @cached_property
    def handlers(self) -> tuple[Handler, ...]:
        return (self.handler, *self.branches.values())

    @cached_property
    def owners(self) -> tuple[object, ...]:
        """The handlers that are objects, and so may have a life cycle."""
        return tuple(handler.owner for handler in self.handlers if handler.owner)

    @cached_property
    def enabled(self) -> bool:
        return self.options.enabled and all(setting_of(o, "enabled", True) for o in self.owners)

    @cached_property
    def description(self) -> str:
        return str(setting_of(self.handler.owner, "description", ""))

    @cached_property
    def input(self) -> Codec:
        return next((h.input for h in self.handlers if h.input.typed), self.handler.input)

    def accept(self, value: Any, at: str) -> str:
        """Check a caller's input for this stage, and give the JSON to store."""
        value = list(value) if isinstance(value, Iterator) else value
        if self.kind == "stage":
            try:
                return self.input.write(value, at)
            except Invalid as error:
                if not isinstance(value, dict) and error.code != "changed_by_json":
                    raise
        # As given: others read it with other types, or its type cannot read its own output.
        checks = [(h.input, h.input.check(value, at)) for h in self.handlers if h.input.typed]
        text = ANY.write(value, at)
        is_json = is_equal(ANY.load(text, at), value)  # Then it means whatever JSON reads it as.
        for codec, checked in checks:
            read = codec.load(text, at)
            if not is_json and is_equal(read, codec.load(text, at)):  # Else it has random defaults.
                codec.verify(text, checked, at)
        return text

    @cached_property
    def blocking(self) -> bool:
        """Whether a call needs a thread rather than an event loop."""
        return not (self.branches or self.handler.is_async)

    @cached_property
    def takes_context(self) -> bool:
        return any(handler.takes_context for handler in self.handlers)


def setting_of(owner: object, name: str, default: object) -> object:
    """A StageHandler may give its settings as values or as methods."""
    value = getattr(owner, name, default)
    return value() if callable(value) else value
