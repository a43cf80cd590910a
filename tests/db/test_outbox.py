"""Statements that share a round trip, on PostgreSQL itself and behind PgBouncer."""

import os
import shutil
from contextlib import closing, suppress

import psycopg
import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, select, text
from sqlalchemy.exc import DataError, IntegrityError, InvalidRequestError

from ecluse.db.borrowed import run_borrowed
from ecluse.db.bulk import insert_new, update_each
from ecluse.db.database import Database
from ecluse.db.migrate import migrate
from ecluse.db.prepared import Prepared
from ecluse.errors import Conflict, Unavailable
from tests.chaos.servers import pgbouncer
from tests.conftest import missing

notes = Table("notes", MetaData(), Column("id", Integer, primary_key=True), Column("body", Text))

ADD = Prepared(notes.insert())
ALL = Prepared(select(notes).order_by(notes.c.id))
FIND = Prepared(select(notes.c.id).where(notes.c.body == bindparam("body")))

AWKWARD = [
    *("", "l'écluse", "ends in \\", "\\' \\x00 \\u0000", '"', "a\nb\r\t", "NULL", "船 🚢"),
    *("100% %s %b %(body)s %%", "$1 $$ :body", "'); DELETE FROM notes; --", "/* ;"),
]


@pytest.fixture(scope="module")
def direct_url(postgres):
    with closing(Database(url := postgres.new_database())) as db:
        migrate(db)
        db.write(notes.create)
    return url


@pytest.fixture(scope="module")
def pooled_url(postgres, direct_url):
    if not shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"):
        missing("PgBouncer")
    pooler = pgbouncer(postgres)
    yield direct_url.replace(f":{postgres.port}/", f":{pooler.port}/")
    pooler.kill()


@pytest.fixture(params=["direct", "pooled"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def other(direct_url):
    """Another session, which sees only what is committed."""
    with psycopg.connect(direct_url, autocommit=True) as connection:
        connection.execute("DELETE FROM notes")
        yield connection


@pytest.fixture
def db(url, other):
    with closing(Database(url)) as db:
        yield db


def add(conn, *ids):
    ADD.defer(conn, [{"id": id, "body": "note"} for id in ids])


def stored(other, column="id"):
    return [value for (value,) in other.execute(f"SELECT {column} FROM notes ORDER BY id")]


def kill_session(conn, other):
    process = conn.scalar(text("SELECT pg_backend_pid()"))
    other.execute("SELECT pg_terminate_backend(%s, 5000)", [process])


def test_statements_run_in_order_whichever_takes_them_along(db, other):
    def work(conn):
        add(conn, 1)
        early = ALL.send(conn)
        add(conn, 2)
        seen = conn.scalars(select(notes.c.id).order_by(notes.c.id)).all()
        add(conn, 3)
        conn.execute(notes.delete().where(notes.c.id == bindparam("n")), [{"n": 1}, {"n": 3}])
        add(conn, 4)
        return [row.id for row in early().rows], seen, stored(other)

    assert db.write(work) == ([1], [1, 2], [])
    assert stored(other) == [2, 4]


def test_statements_are_prepared_only_in_a_session_of_our_own(db, url, direct_url):
    db.write(add, 1)
    prepared = db.read(lambda conn: conn.scalar(text("TABLE pg_prepared_statements")))
    assert bool(prepared) == (url == direct_url)


def test_queries_are_not_compiled_and_a_pooled_session_keeps_its_settings(db, url, direct_url):
    jit = db.read(lambda conn: conn.scalar(text("SHOW jit")))
    assert jit == ("off" if url == direct_url else "on")


def test_a_pooler_may_move_a_connection_to_another_session(pooled_url, other):
    with closing(Database(pooled_url)) as db, psycopg.connect(pooled_url) as neighbour:
        db.write(add, 1)
        neighbour.execute("SELECT 1")  # Its transaction keeps the session that we had.
        db.write(add, 2)
    assert stored(other) == [1, 2]


def test_a_deferred_statement_that_fails_undoes_its_transaction_and_no_other(db, other):
    with pytest.raises(IntegrityError):
        db.write(add, 1, 2, 1)
    db.write(add, 3)
    assert stored(other) == [3]


def test_what_a_refused_transaction_deferred_is_never_sent(db, other):
    def refuse(conn):
        add(conn, 1)
        raise Conflict("no")

    with pytest.raises(Conflict):
        db.write(refuse)
    db.write(add, 2)
    assert stored(other) == [2]


def test_a_savepoint_undoes_only_what_was_deferred_within_it(db, other):
    def work(conn):
        add(conn, 1)
        with suppress(Conflict), conn.begin_nested():
            add(conn, 2)
            raise Conflict("no")
        add(conn, 3)

    db.write(work)
    assert stored(other) == [1, 3]


def test_a_transaction_that_loses_its_connection_runs_again_on_a_new_one(db, other):
    tries = []

    def work(conn):
        add(conn, 1)
        tries.append(ALL.fetch(conn))
        if len(tries) == 1:
            kill_session(conn, other)
        add(conn, 2)
        ALL.fetch(conn)

    db.write(work)
    assert (len(tries), stored(other)) == (2, [1, 2])


def test_a_commit_that_loses_its_connection_is_not_repeated(db, other):
    def work(conn):
        add(conn, 1)
        kill_session(conn, other)

    with pytest.raises(Unavailable):
        db.write(work)
    db.write(add, 2)
    assert stored(other) == [2]


def test_a_caller_s_connection_runs_each_statement_at_once(db, url, other):
    db.write(add, 1)
    with psycopg.connect(url) as theirs:
        run_borrowed(theirs, db, lambda conn: add(conn, 2))
        assert (stored(theirs), stored(other)) == ([1, 2], [1])


def _update(conn, rows):
    add(conn, *(row["id"] for row in rows))
    update_each(conn, notes, rows)


WAYS = {
    "deferred": ADD.defer,
    "sqlalchemy": lambda conn, rows: [conn.execute(notes.insert(), row) for row in rows],
    "one by one": lambda conn, rows: [insert_new(conn, notes, [row]) for row in rows],
    "bulk insert": lambda conn, rows: insert_new(conn, notes, rows),
    "bulk update": _update,
}


def assert_kept_every_way(db, other, bodies):
    for way, write in WAYS.items():
        other.execute("DELETE FROM notes")
        db.write(write, [{"id": id, "body": body} for id, body in enumerate(bodies)])
        assert stored(other, "body") == bodies, way
        assert [db.read(FIND.fetch, body=body)[0].id for body in bodies] == [*range(len(bodies))]


def test_text_that_looks_like_sql_stays_text(db, other):
    assert_kept_every_way(db, other, AWKWARD)


def test_large_rows_are_kept_and_counted_like_small_ones(db, other):
    assert_kept_every_way(db, other, [text + "x" * 5000 for text in AWKWARD])
    rows = [{"id": id, "body": "y" * 5000} for id in (0, 1000, 1001, 1000)]
    assert db.write(lambda conn: insert_new(conn, notes, rows)()) == 2


@pytest.mark.parametrize(
    ("setting", "bodies"),
    [
        ("options=-cstandard_conforming_strings%3Doff", AWKWARD),
        ("client_encoding=LATIN1", ["l'écluse", "é\\"]),
        ("client_encoding=SJIS", ["表", "ぁ\\'"]),
    ],
)
def test_text_is_kept_whatever_the_session_s_settings(direct_url, other, setting, bodies):
    with closing(Database(f"{direct_url}?{setting}")) as db:
        assert_kept_every_way(db, other, bodies)


def test_a_nul_is_refused_rather_than_cut(db, other):
    for write in WAYS.values():
        with pytest.raises(DataError):
            db.write(write, [{"id": 1, "body": "fine"}, {"id": 2, "body": "a\0b"}])
    assert stored(other) == []


def test_a_parameter_that_is_left_out_is_not_taken_for_null(db):
    with pytest.raises(InvalidRequestError, match="body"):
        db.read(FIND.fetch, bdoy="note")
