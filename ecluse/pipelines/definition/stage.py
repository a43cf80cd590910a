"""One function of a pipeline, with the options and the name under which it runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ecluse.errors import Invalid
from ecluse.pipelines.definition.handler import Handler
from ecluse.pipelines.definition.options import StageOptions
from ecluse.pipelines.values.codec import ANY, Codec
from ecluse.values import is_equal

# The last three are parts of another stage: a map's merge, a wait's merge, and an undo.
Kind = Literal[
    "stage",
    "parallel",
    "approval",
    "map",
    "route",
    "wait",
    "delay",
    "loop",
    "join",
    "merge",
    "undo",
]
# Those whose function returns the next stage's input.
GIVING: frozenset[Kind] = frozenset({"stage", "parallel", "join", "merge"})


class Role(NamedTuple):
    """A stage's kind, and how many maps it is within. Open work needs both to stay the same."""

    kind: Kind
    maps: int

    def __str__(self) -> str:
        within = {0: "", 1: " for a map's items"}.get(self.maps, f" within {self.maps} maps")
        return f"of the kind {self.kind!r}{within}"


@dataclass(frozen=True)
class Stage:
    """One function of a pipeline, with its options.

    In a plain stage, `handler` does the work. In other kinds it is the function that the user gave
    there: an approval's `request`, a map's `over` or `merge`, a route's `by`, a wait's `key`, or a
    loop's `until`.
    """

    name: str
    handler: Handler
    options: StageOptions
    kind: Kind = "stage"
    branches: Mapping[str, Handler] = field(default_factory=dict)
    circuit: str | None = None
    # Of an approval: what makes people's changes to its input, and the types on either side.
    apply: Handler | None = None
    arriving: Codec = ANY
    onward: Codec = ANY
    # Under a budget: the function that gives a message's cost, or every one's, in millionths.
    cost: Handler | int = 0
    # A map's first stage for items.
    each: "Stage | None" = None
    # Of a map's split and merge: that merge may pass on the items as they came.
    fixes_items: bool = False
    # Of an enabled stage that chooses a way: the names of each approval in its pipeline's code.
    approvals: tuple[tuple[str, ...], ...] = ()
    # The timeout of a wait for a signal, in seconds.
    wait_seconds: float | None = None
    # Of a loop: how many rounds it may make. Of the stage that ends a round: that loop.
    max_rounds: int = 0
    loop: "Stage | None" = None
    # Its former names, and the map, route, loop or approval that holds it.
    aliases: tuple[str, ...] = ()
    within: str | None = None
    # How many maps it is within. A map's handler for items is within that map.
    maps: int = 0
    # In a worker's copy: the options that operators have set, and the stage as its code has it.
    overrides: Mapping[str, Any] = field(default_factory=dict)
    in_code: "Stage | None" = None

    def __post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise Invalid(f"stage {self.name!r}{fault}")
        if self.options.optional and self.kind in GIVING and not self.handler.output.typed:
            self.handler.output = self.handler.input

    def _faults(self) -> Iterator[str]:
        options, takes, returns = self.options, self.handler.input, self.handler.output
        if options.optional and self.circuit:
            yield ": an approval cannot be optional; raise Skip instead"
        if options.batch_size and self.kind != "stage":
            yield ": batch_size is for plain stages only; remove it"
        if options.budget and self.kind not in ("stage", "parallel"):
            yield ": a budget is for plain and parallel stages only; remove it"
        if options.transactional and not (self.blocking and self.kind in ("stage", "undo")):
            yield ": only a plain `def` can be transactional, since ctx.connection blocks"
        if options.transactional and self.kind == "stage" and not self.takes_context:
            yield ": a transactional handler writes through ctx.connection; take the context"
        both_typed = self.kind in GIVING and takes.typed and returns.typed
        if options.optional and both_typed and takes.annotation != returns.annotation:
            yield (
                " is optional, so its input may pass on unchanged; make it return the type it "
                f"takes, {takes.annotation!r}"
            )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Its name, and its former ones."""
        return (self.name, *self.aliases)

    @cached_property
    def planned_kind(self) -> Kind:
        """Its kind in a plan, where a parallel stage may take the place of a plain one."""
        return "stage" if self.kind == "parallel" else self.kind

    @cached_property
    def role(self) -> Role:
        """What a message's plan must have under its name, for it to be called with that message."""
        return Role(self.planned_kind, self.maps)

    @cached_property
    def handlers(self) -> tuple[Handler, ...]:
        """Its function, and its branches."""
        return (self.handler, *self.branches.values())

    @cached_property
    def owners(self) -> tuple[object, ...]:
        """The handlers that are objects, and so may have a life cycle."""
        return tuple(one.owner for one in (*self.handlers, self.apply) if one and one.owner)

    @cached_property
    def enabled(self) -> bool:
        """Whether new messages go through it."""
        return self.options.enabled and all(setting_of(o, "enabled", True) for o in self.owners)

    @cached_property
    def description(self) -> str:
        """What a `StageHandler` says of itself."""
        return str(setting_of(self.handler.owner, "description", ""))

    @cached_property
    def input(self) -> Codec:
        """The type that it takes."""
        return next((h.input for h in self.handlers if h.input.typed), self.handler.input)

    @cached_property
    def secret_fields(self) -> frozenset[str]:
        """The names under which what it takes holds secrets."""
        return self.input.secret_fields | self.handler.second.secret_fields

    def overridden(self, overrides: Mapping[str, Any]) -> "Stage":
        """Return the stage of the code, with these options in place of its own."""
        code = self.in_code or self
        options = code.options.model_copy(update=overrides)
        return replace(code, options=options, overrides=overrides, in_code=code)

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
    def limits_keys(self) -> bool:
        """Whether it has a limit for each fairness key."""
        return bool(self.options.concurrency_per_key or self.options.rate_limit_per_key)

    @cached_property
    def takes_context(self) -> bool:
        """Whether a call needs a `Context`."""
        return any(handler.takes_context for handler in self.handlers)


def setting_of(owner: object, name: str, default: object) -> object:
    """A StageHandler may give its settings as values or as methods."""
    value = getattr(owner, name, default)
    return value() if callable(value) else value
