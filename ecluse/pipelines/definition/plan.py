"""The stages that a message goes through, whatever is deployed meanwhile."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

from pydantic_core import from_json, to_json

from ecluse.pipelines.definition.stage import Stage


@dataclass(frozen=True)
class PlannedStage:
    """A node of a plan. Only a stage of the same name and kind may run it."""

    name: str
    approval: bool


@dataclass(frozen=True)
class Plan:
    """It never changes, so its id is a digest of its content."""

    stages: tuple[PlannedStage, ...]

    @classmethod
    def of(cls, stages: Iterable[Stage]) -> Self:
        """The plan that takes a message through these stages, in order."""
        return cls(tuple(PlannedStage(stage.name, bool(stage.circuit)) for stage in stages))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what `text` wrote."""
        return cls(tuple(PlannedStage(**node) for node in from_json(text)))

    @cached_property
    def text(self) -> str:
        """As it is stored."""
        return to_json(self.stages).decode()

    @cached_property
    def id(self) -> str:
        """The same for equal plans."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]

    @cached_property
    def names(self) -> list[str]:
        """Its stages' names, in order."""
        return [stage.name for stage in self.stages]

    @cached_property
    def following(self) -> dict[str, PlannedStage]:
        """By a stage's name, the one after it. The last has none."""
        return {stage.name: after for stage, after in pairwise(self.stages)}
