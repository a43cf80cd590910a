"""Letting a map's items into the queue as it has room: first to be run, and maybe to be undone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from pydantic_core import from_json, to_json
from sqlalchemy import Integer, bindparam, select

from ecluse.db.dialect import Among
from ecluse.db.prepared import Prepared
from ecluse.db.rows import BulkInsert
from ecluse.pipelines.definition.plan import PlannedStage
from ecluse.pipelines.running import choice_record, choices
from ecluse.pipelines.running.idempotency import handed_down
from ecluse.pipelines.running.message import INHERITED, Message
from ecluse.pipelines.running.states import State
from ecluse.pipelines.running.undo import has_begun
from ecluse.pipelines.running.visits import rounds_of
from ecluse.pipelines.store.changes.follow_ups import MapChanged, Splitting, UndoingItems
from ecluse.pipelines.store.changes.jobs import Slice, StopItems
from ecluse.pipelines.store.changes.transaction import Transaction
from ecluse.pipelines.store.claiming.room import Room
from ecluse.pipelines.store.claiming.turns import interleaved
from ecluse.pipelines.store.flows.cancelling import stop
from ecluse.pipelines.store.rows import maps, values
from ecluse.pipelines.store.rows.history import last_entries
from ecluse.pipelines.store.rows.maps import Map
from ecluse.pipelines.store.rows.messages import ANY_MESSAGE, BY_SEQS, copy_of
from ecluse.pipelines.store.rows.tables import messages
from ecluse.pipelines.store.submitting.submit import first_id, message_id

# A round looks at up to twice this many maps, however many are open.
MAPS_A_ROUND = 16

# The columns that an item copies from its parent.
_COPIED = (
    *("pipeline", "priority", "fairness_key", "execution_id"),
    *("trace", "submitted_at", "restarted_at", "visit"),
)
_m = messages.c
_ADD_ITEMS = BulkInsert(messages, ("id", "map", "item", *_COPIED))
_IN_PLACES = (
    _m.map.is_not(None),
    Among(_m.map, bindparam("ids")),
    _m.item >= bindparam("first", type_=Integer),
    _m.item < bindparam("end", type_=Integer),
)
_IDENTITIES = Prepared(select(_m.seq, _m.id, _m.revision, _m.status, _m.item).where(*_IN_PLACES))
_ITEMS = Prepared(ANY_MESSAGE.where(*_IN_PLACES))


def open_maps(tx: Transaction, splits: Sequence[Splitting]) -> None:
    """Store the items of the messages that were just split."""
    opened = []
    for split in splits:
        parent, size = split.parent, len(split.payloads)
        id = f"{parent.id}/{parent.version}"
        opened.append(one := Map(id, tx.name, parent.seq, parent.stage, -parent.priority, size))
        one.visit, one.split_at = parent.visit, tx.now
        maps.add_items(tx.conn, one, split.payloads)
        if not size:
            await_items(tx, parent, one)
    maps.save(tx.conn, opened)


def turn_to_undoing(tx: Transaction, undoing: Sequence[UndoingItems]) -> None:
    """Have these messages' maps release their items again, to be undone."""
    parents = {one.parent.seq: one.parent for one in undoing}
    found = maps.latest(tx.conn, parents.values())
    for one in found:
        one.size, one.released, one.undoing, one.refused_at = one.released, 0, True, 0
        if not one.size:
            await_items(tx, parents[one.parent], one)
    maps.save(tx.conn, found)


def release_items(tx: Transaction) -> bool:
    """Let one slice of items into their queues. Returns whether the next round may find more."""
    is_all = tx.count(tx.stages, State.SPLITTING) <= MAPS_A_ROUND
    found = {
        one.parent: one for one in maps.unreleased(tx.conn, tx.name, MAPS_A_ROUND, is_all=is_all)
    }
    # An item is undone only once it has been stopped, or it could still pass a stage afterwards.
    stopping = {job.map for job in tx.jobs if isinstance(job, StopItems)}
    part, rooms, changed, has_news = Slice(), dict[str, Room | None](), [], False
    for parent in interleaved(tx.load(BY_SEQS, seqs=list(found))):
        if part.is_full:
            break
        if (parent.state, parent.stage) != (State.SPLITTING, (one := found[parent.seq]).stage):
            one.released = one.size  # Release 0.2.0 could leave an earlier replay's map like this.
            changed.append(one)
            continue
        stage = _item_stage(tx, parent)
        if stage.name not in rooms:
            known = tx.definition.by_name.get(stage.name)
            rooms[stage.name] = Room(tx, known) if known else None
        if one.undoing:
            count = 0 if one.id in stopping else _undo_some(tx, parent, one, part)
        else:
            count = _release_some(tx, parent, one, part, rooms[stage.name])
        if count or not is_all:
            has_news |= bool(count or not one.refused_at)
            one.released, one.refused_at = one.released + count, 0 if count else tx.now
            changed.append(one)
        if one.released == one.size:
            await_items(tx, parent, one)
    maps.save(tx.conn, changed)
    return has_news and tx.count(tx.stages, State.SPLITTING) > 0


def await_items(tx: Transaction, parent: Message, one: Map) -> None:
    """Have a message wait for the end of a map that will release no more items."""
    tx.set_state(parent, State.JOINING)
    tx.follow_ups.add(MapChanged(one.id))  # Its items may all have ended already.
    maps.drop_items(tx.conn, [one.id])


def _release_some(
    tx: Transaction, parent: Message, one: Map, part: Slice, room: Room | None
) -> int:
    """Make messages of a map's next items, as far as they fit, and return how many."""

    def fits(payload: str) -> bool:
        return not part.is_full and (not room or room.take(parent.lane)) and part.take(len(payload))

    if room and not room.has_place(parent.lane):
        return 0
    carried, stage = _with_inherited_values(tx, parent), _item_stage(tx, parent)
    inherited, payloads = (
        carried.inheritance(),
        list(takewhile(fits, maps.next_items(tx.conn, one))),
    )
    is_repeat = max(rounds_of(one.visit), default=1) > 1
    if is_repeat and any(planned.kind == "wait" for planned in tx.plan(parent.plan).stages):
        inherited["split_at"] = repr(one.split_at)  # Earlier rounds' signals are not for these.
    part.take(values.size_of(inherited), rows=0)
    places, first = range(one.released, one.released + len(payloads)), first_id()
    copied = {name: getattr(parent, name) for name in _COPIED}
    rows = [
        (message_id(first + n), one.id, place, *copied.values()) for n, place in enumerate(places)
    ]
    _ADD_ITEMS.defer(tx.conn, rows)
    kept = _kept_from_earlier_items(tx, carried, one, places) if parent.restarted_at else {}
    for seq, id, _, _, place in _identities(tx, [one.id], places):
        item = Message(seq=seq, id=id, plan=parent.plan, map=one.id, values={}, **copied)
        item.rival_key = parent.supersede_key  # Whatever supersedes the parent waits for it too.
        payload = payloads[place - places.start]
        tx.set_values(item, {**inherited, **kept.get(place, {}), "payload": payload})
        tx.set_state(item, State.READY, at=stage)
    one.open += len(places)
    return len(places)


def _with_inherited_values(tx: Transaction, parent: Message) -> Message:
    """Return a copy of a parent that has what its items need. Its payload may be large."""
    copy = copy_of(parent)
    if copy.values is None:
        names = (*INHERITED, "replaces", "bound")
        copy.values = values.read_named(tx.saved(), [copy.seq], names)[copy.seq]
    return copy


def _kept_from_earlier_items(
    tx: Transaction, parent: Message, one: Map, places: range
) -> dict[int, dict[str, str]]:
    """Return, by place, the values that give a replay's items their forerunners' keys and choices.

    `replaces` lists the earlier items of a place, so that their own maps can be found in turn.
    """
    parents = [parent.seq, *from_json(parent.value("replaces", "[]"))]
    its_maps = maps.of_parents(tx.conn, parents, [one.visit])
    earlier = [other.id for other in its_maps if other.stage == one.stage and other.id != one.id]
    by_place = defaultdict[int, list[Message]](list)
    for seq, id, revision, status, place in _identities(tx, earlier, places):
        by_place[place].append(Message(seq=seq, id=id, revision=revision, status=status))
    latest = [items[-1] for items in by_place.values()]
    names = ("kept_keys", "standing", *choice_record.VALUES)
    found = values.read_named(tx.saved(), [item.seq for item in latest], names)
    for item in latest:
        item.values = found[item.seq]
    plan = tx.plan(parent.plan)
    return {
        place: handed_down(plan, plan.at[one.stage], items[-1])
        | choices.inherited(plan, parent, items[-1])
        | {"replaces": to_json([i.seq for i in items]).decode()}
        for place, items in by_place.items()
    }


def _undo_some(tx: Transaction, parent: Message, one: Map, part: Slice) -> int:
    """Let a map's next items back in, if they have anything to undo. Returns how many it saw."""
    end = min(one.size, one.released + part.rows)
    found = tx.load(_ITEMS, ids=[one.id], first=one.released, end=end)
    sizes = values.sizes(tx.conn, [item.seq for item in found if item.state is None])
    found = part.first_of(sorted(found, key=lambda item: item.seq), lambda m: sizes.get(m.seq, 0))
    plan, ended = tx.plan(parent.plan), tx.with_values(m for m in found if m.state is None)
    begun = {item.seq: item for item in ended if has_begun(plan, item)}
    for last in last_entries(tx.conn, list(begun)):
        item = tx.set_state(begun[last.seq], None, at=_item_stage(tx, parent))
        item.plan, item.version, item.finished_at = parent.plan, last.version, None
        item.seconds = item.failed_steps = item.size = 0
        stop(tx, item)
    one.open += len(begun)
    return len(found)


def _identities(
    tx: Transaction, ids: list[str], places: range
) -> list[tuple[int, str, int, str, int]]:
    found = _IDENTITIES.fetch(tx.conn, ids=ids, first=places.start, end=places.stop)
    return sorted(map(tuple, found))


def _item_stage(tx: Transaction, parent: Message) -> PlannedStage:
    plan = tx.plan(parent.plan)
    return plan.at[plan.at[parent.stage].each or ""]
