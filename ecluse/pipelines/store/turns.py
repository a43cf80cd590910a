"""Who is next at a stage: by priority, then fairness keys in turn, then by age."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from operator import attrgetter

from sqlalchemy import Integer, bindparam, literal_column, select

from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert, Given
from ecluse.pipelines.definition.stage import Stage
from ecluse.pipelines.running.message import ENTRY, Message, State
from ecluse.pipelines.store.messages import ask_for, found_for_each
from ecluse.pipelines.store.snapshot import PLAIN, THIS, Lane
from ecluse.pipelines.store.tables import in_state, lanes, queue
from ecluse.pipelines.store.transaction import TURN_STEP, Transaction

# Whether one more message of a lane may be claimed. If so, it is counted in.
Allow = Callable[[Lane], bool]

_MOST = bindparam("most", type_=Integer)
_line, _l = queue.alias("line"), lanes.c
_LANES = Given(_line.c.stage, _line.c.kind, _line.c.priority, _line.c.fairness_key, _line.c.seq)
_HEAD = (
    select(_line.c.seq)
    .where(_line.c.pipeline == THIS, in_state(State.READY, _line), _line.c.seq >= _LANES.c.seq)
    .where(*(_line.c[name] == _LANES.c[name] for name in _LANES.c.keys()[:-1]))
    .order_by(_line.c.seq)
    .limit(_MOST)
    .correlate(_LANES.c.seq.table)
)
_OLDEST = Prepared(found_for_each(_LANES, _HEAD))
_IN_TURN = Prepared(
    select(_l.stage, -_l.rank, _l.fairness_key, _l.ready, _l.turn)
    .where(_l.pipeline == THIS, _l.stage == bindparam("stage"), _l.ready > literal_column("0"))
    .order_by(_l.rank, _l.turn)
    .limit(_MOST)
)
_SET_TURNS = BulkInsert(lanes, replace=True, kept=["ready", "waiting"])


@dataclass(slots=True, eq=False)
class _Line:
    """The ready messages of one lane, under one of the stage's names."""

    stage: str
    priority: int
    key: str
    ready: int
    turn: float

    @property
    def lane(self) -> Lane:
        return self.priority, self.key


@dataclass
class Turns:
    """Chooses for one claim. `names` are those under which messages wait for the stage."""

    tx: Transaction
    stage: Stage
    names: Sequence[str]

    def oldest(self, moved: list[Message], most: int) -> list[Message]:
        """For a stage where all are plain. `moved` became ready in this round, and are at hand."""
        tx, found = self.tx, {message.seq: message for message in moved}
        at_hand = Counter(message.stage for message in moved)
        rest = [name for name in self.names if tx.count([name], State.READY) > at_hand[name]]
        for line in self._fetch({_Line(name, *PLAIN, 0, 0): most for name in rest}).values():
            found |= {message.seq: message for message in line}
        return sorted(found.values(), key=attrgetter("seq"))[:most]

    def in_turn(
        self, most: int, allow: Callable[[Sequence[Lane]], Allow], at_once: int
    ) -> list[Message]:
        """Lanes take turns, `at_once` messages at a time, within what `allow(lanes)` allows."""
        self.tx.save_messages()
        limit = most
        while True:
            lines, is_all = self._lines(limit)
            dealt = list(_deal(lines, most, allow([line.lane for line in lines]), at_once))
            if is_all or len(dealt) == most:
                break
            limit *= 8  # Lanes that may not go on hide the others.
        found = self._fetch(Counter(dealt))
        return [found[line].popleft() for line in dealt if found[line]]

    def served(self, claimed: Sequence[Message]) -> None:
        """Send their lanes to the back, in the order in which they were served."""
        tx = self.tx
        turns = {(m.stage, m.priority, m.fairness_key): n for n, m in enumerate(claimed)}
        rows = []
        for (stage, priority, key), index in turns.items():
            if (priority, key) == PLAIN:
                tx.stages[stage].turn = tx.now + index * TURN_STEP
            else:
                rows.append((tx.name, stage, -priority, key, 0, 0, tx.now + index * TURN_STEP))
        _SET_TURNS.defer(tx.conn, rows)

    def _lines(self, limit: int) -> tuple[list[_Line], bool]:
        """The first lanes in turn, and whether those are all."""
        tx, rows = self.tx, [self.tx.stages[name] for name in self.names]
        answers = [
            _IN_TURN.send(tx.conn, this=tx.name, stage=row.name, most=limit)
            for row in rows
            if row.ready_in_lanes
        ]
        lines = [_Line(*found) for answer in answers for found in answer().rows]
        for row in rows:
            if (plain := row.counts[State.READY] - row.ready_in_lanes) > 0:
                lines.append(_Line(row.name, *PLAIN, plain, row.turn))
        lines.sort(key=lambda line: (-line.priority, line.turn))
        return lines[:limit], len(lines) < limit

    def _fetch(self, wanted: dict[_Line, int]) -> dict[_Line, deque[Message]]:
        """The oldest messages of each line. Those that want as many share a statement."""
        tx, by_count = self.tx, defaultdict[int, list[tuple[object, ...]]](list)
        for line, count in wanted.items():
            kind = ENTRY if line.stage == ENTRY else self.stage.planned_kind
            since = tx.stages[line.stage].ready_from if line.lane == PLAIN else 0
            by_count[count].append((line.stage, kind, *line.lane, since))
        answers = [
            ask_for(tx.conn, tx.name, _OLDEST, most=count, **_LANES.bind(tx.conn, rows))
            for count, rows in by_count.items()
        ]
        found = defaultdict[tuple[str, int, str], deque[Message]](deque)
        for stored in sorted((m for answer in answers for m in answer()), key=attrgetter("seq")):
            found[stored.stage, stored.priority, stored.fairness_key].append(stored)
        for line in wanted:
            if line.lane == PLAIN:
                # A worker whose stage is of another kind may have passed over ours.
                first = found[line.stage, *PLAIN]
                tx.stages[line.stage].ready_from = first[0].seq if first else 0
        return {
            line: deque(
                message
                for stored in found[line.stage, *line.lane]
                if (message := tx.edited.get(stored.seq, stored)).state == State.READY
            )
            for line in wanted
        }


def interleaved(messages: list[Message]) -> list[Message]:
    """In the order of their turns, for messages that have no others to wait behind."""
    seen = Counter[Lane]()

    def place(message: Message) -> tuple[int, int]:
        seen[lane := (message.priority, message.fairness_key)] += 1
        return -message.priority, seen[lane]

    return sorted(sorted(messages, key=attrgetter("seq")), key=place)


def _deal(lines: list[_Line], most: int, allow: Allow, at_once: int) -> Iterator[_Line]:
    """A line for each message to claim, in order."""
    for _, same_priority in groupby(lines, attrgetter("priority")):
        ring = deque((line, line.ready) for line in same_priority)
        while ring and most:
            line, left = ring.popleft()
            count = sum(takewhile(bool, map(allow, [line.lane] * min(at_once, left, most))))
            yield from [line] * count
            most -= count
            if 0 < count < left:
                ring.append((line, left - count))
