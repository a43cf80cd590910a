"""A table for the tests of statements."""

from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, select

from ecluse.db.prepared import Prepared

notes = Table("notes", MetaData(), Column("id", Integer, primary_key=True), Column("body", Text))

ADD = Prepared(notes.insert())
ALL = Prepared(select(notes).order_by(notes.c.id))
FIND = Prepared(select(notes.c.id).where(notes.c.body == bindparam("body")))


def add(conn, *ids):
    ADD.defer(conn, [{"id": id, "body": "note"} for id in ids])


def stored(other, column="id"):
    return [value for (value,) in other.execute(f"SELECT {column} FROM notes ORDER BY id")]
