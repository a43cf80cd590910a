"""Types of many shapes, and an app that passes a value of each through two stages."""

import pickle
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum, StrEnum
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from ecluse import App, Pipeline

T = TypeVar("T")


class Size(Enum):
    SMALL = 1
    LARGE = 2


class Colour(StrEnum):
    RED = "red"


class Payment(BaseModel):
    amount: Decimal


class CardPayment(Payment):
    card: str


class Transfer(BaseModel):
    kind: Literal["transfer"] = "transfer"
    on: date


@dataclass
class Point:
    x: int


@dataclass
class NamedPoint(Point):
    name: str


class Box(BaseModel, Generic[T]):
    content: T


@dataclass
class Pair(Generic[T]):
    left: T
    right: T


class Cell(Box[int | tuple[int, ...]]): ...


class Order(BaseModel):
    payment: Payment | None = None
    either: Payment | Transfer | None = None
    points: list[Point] = []
    when: str | date = ""
    colour: str | Colour = ""
    counts: dict[Size, int] = {}
    box: Cell | None = None
    pair: Pair[Size] | None = None
    parts: "list[Order]" = []
    notes: dict[str, Any] | int = 0


def make(pickled: bytes) -> Order:
    """So that a worker's handler returns the very objects that a test has made."""
    return pickle.loads(pickled)


def show(order: Order) -> str:
    return repr(order)


shapes = Pipeline("shapes").stage("make", make, concurrency=4).stage("show", show, concurrency=4)
numbers = Pipeline("numbers").stage("a", lambda job: job | {"type": type(job["n"]).__name__})
app = App([shapes, numbers])
