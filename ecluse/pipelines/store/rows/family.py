"""Reading a message's items, over all its maps, and the messages that it is an item of."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, Connection, Select, func, select

from ecluse.pipelines.definition.results import Status
from ecluse.pipelines.running.message import Message
from ecluse.pipelines.store.rows.messages import read_messages
from ecluse.pipelines.store.rows.tables import maps, messages, queue

_m = messages.c


def count_children(
    conn: Connection, parents: Sequence[int], visit: str | None = None
) -> dict[int, dict[Status, int]]:
    """Count items by their parent's `seq` and by status, by default over all its visits.

    Those not yet released are PENDING.
    """
    if not parents:
        return {}
    counts = defaultdict[int, Counter[Status]](Counter)
    theirs = select(maps).where(maps.c.parent.in_(parents))
    theirs = theirs if visit is None else theirs.where(maps.c.visit == visit)
    found = {row.id: row for row in conn.execute(theirs)}
    by_status = select(_m.map, _m.status, func.count()).where(_m.map.in_(found))
    for id, status, count in conn.execute(by_status.group_by(_m.map, _m.status)):
        counts[found[id].parent][Status(status)] += count
    for one in found.values():
        counts[one.parent][Status.PENDING] += 0 if one.undoing else one.size - one.released
    return {seq: dict(+statuses) for seq, statuses in counts.items()}


def count_items(conn: Connection, parents: Sequence[int]) -> Counter[int]:
    """Count, by their parent's `seq`, about how many items `items_of` would list."""
    sizes = select(maps.c.parent, func.sum(maps.c.size)).where(maps.c.parent.in_(parents))
    return Counter({seq: int(size) for seq, size in conn.execute(sizes.group_by(maps.c.parent))})


def items_of(conn: Connection, parents: Sequence[int]) -> Sequence[int]:
    """List the `seq` of these messages' items, but not of their items in turn."""
    if not (ids := conn.scalars(select(maps.c.id).where(maps.c.parent.in_(parents))).all()):
        return []
    return conn.scalars(select(_m.seq).where(_m.map.in_(ids))).all()


def outermost(conn: Connection, found: Collection[Message]) -> dict[int, int]:
    """Return, by `seq`, the message that each of these is an item of at any depth, or itself."""
    roots = {message.seq: message.seq for message in found}
    within = {message.seq: message.map for message in found if message.map}
    while within:
        its = select(maps.c.id, _m.seq, _m.map).where(_m.seq == maps.c.parent)
        parents = {
            row.id: row for row in conn.execute(its.where(maps.c.id.in_({*within.values()})))
        }
        above = {seq: parents[id] for seq, id in within.items() if id in parents}
        roots |= {seq: parent.seq for seq, parent in above.items()}
        within = {seq: parent.map for seq, parent in above.items() if parent.map}
    return roots


def within_unfinished(conn: Connection, found: Collection[Message]) -> set[int]:
    """Return the `seq` of those items whose outermost message is open or a dead letter."""
    if not (roots := outermost(conn, [message for message in found if message.map])):
        return set()
    queued = set(conn.scalars(select(queue.c.seq).where(queue.c.seq.in_({*roots.values()}))))
    return {seq for seq, root in roots.items() if root in queued}


def children_of(conn: Connection, parent: Message) -> ColumnElement[bool]:
    """Return the condition that selects a message's items."""
    return _m.map.in_(conn.scalars(select(maps.c.id).where(maps.c.parent == parent.seq)).all())


def lineage(conn: Connection, pipeline: str, message_id: str) -> list[Message]:
    """Return a message, then its parent, and so on. It is empty if the message has expired."""
    found = read_messages(conn, pipeline, [message_id])
    while found and (parent_id := found[-1].parent_id):
        if not (parents := read_messages(conn, pipeline, [parent_id])):
            break
        found += parents
    return found


def sharing_data_with(lineage: Sequence[Message]) -> Select[int]:
    """Select the `seq` of these messages and of all their items, but not of their siblings."""
    own_maps = [message.map for message in lineage if message.map]
    first = select(_m.seq).where(_m.seq.in_([message.seq for message in lineage]))
    found = first.cte(recursive=True)
    items = select(_m.seq).join_from(found, maps, maps.c.parent == found.c.seq)
    items = items.join(messages, _m.map == maps.c.id).where(maps.c.id.not_in(own_maps))
    return select(found.union_all(items).c.seq)
