"""This process's claims that wait for a slot or for room. Waiting holds no slot and no thread."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field

from ecluse.pipelines.route import Route
from ecluse.pipelines.store.claims import ClaimRequest, Grant, Refusal, claim
from ecluse.pipelines.store.transaction import Transaction

Answer = Grant | Refusal | Route


@dataclass(eq=False)
class WaitingClaim:
    ask: ClaimRequest
    answer: Answer = field(default_factory=Refusal)
    # By `time.monotonic`. A granted lease did not begin earlier.
    asked_at: float = 0
    wake: Callable[[], None] | None = None

    @property
    def answered(self) -> bool:
        return _is_final(self.answer)


class WaitingClaims:
    """Tried at the end of every transaction, so a freed slot is taken in the one that frees it."""

    def __init__(self) -> None:
        self._in_order: dict[WaitingClaim, None] = {}

    def add(self, one: WaitingClaim) -> None:
        self._in_order[one] = None

    def discard(self, one: WaitingClaim) -> None:
        self._in_order.pop(one, None)

    def any_at(self, stage: str) -> bool:
        return any(one.ask.stage.name == stage for one in list(self._in_order))

    def serve(self, tx: Transaction) -> dict[WaitingClaim, Answer]:
        """At each stage, from the oldest to the first that is refused."""
        lines = defaultdict[str, deque[WaitingClaim]](deque)
        for one in list(self._in_order):
            lines[one.ask.stage.name].append(one)
        answers: dict[WaitingClaim, Answer] = {}
        moved = True
        while moved:  # A grant at one stage may make room for the stage before.
            moved = False
            for line in filter(None, lines.values()):
                answers[line[0]] = answer = claim(tx, line[0].ask)
                if _is_final(answer):
                    line.popleft()
                    moved = True
        return answers

    def announce(self, answers: dict[WaitingClaim, Answer], asked_at: float) -> None:
        """Once the transaction has committed."""
        for one, answer in answers.items():
            one.asked_at, one.answer = asked_at, answer
            if one.answered:
                self.discard(one)
                if wake := one.wake:
                    wake()


def _is_final(answer: Answer) -> bool:
    return not isinstance(answer, Refusal) or answer.needs_solitude
