"""What a worker asks of a round for one stage, and what it is granted."""

import math
from dataclasses import dataclass, field

from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.store.bindings import Binding


@dataclass(slots=True)
class Demand:
    """Where a worker stands at one stage, once this round's acks are stored."""

    stage: Stage
    # Its part of the stage's slots, which live workers share evenly. Zero while it stops.
    share: int
    # How many slots it may have in use until it hears otherwise, and how many it has.
    slots: int = 0
    busy: int = 0
    # Slots whose call has gone on for far longer than usual.
    stuck: int = 0
    # What it holds. `parked` messages cannot run yet, and keep no other out.
    messages: int = 0
    parked: int = 0
    characters: int = 0
    workflows: int = 0
    # Calls that wait for the rate limit.
    unpermitted: int = 0
    # A part-filled workflow that began here a moment ago. Until it ends, messages gather.
    gathering_behind: str | None = None


@dataclass(slots=True)
class Grant:
    """What a worker may do at one stage."""

    slots: int = 0
    halted: bool = False
    mean_seconds: float | None = None
    bindings: list[Binding] = field(default_factory=list)
    # Under a rate limit: in how many seconds each further call may start.
    permits: list[float] = field(default_factory=list)
    # When to ask again, if time alone will change the answer.
    again_in: float = math.inf
