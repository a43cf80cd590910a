"""Sign-in codes: asked for in a browser, mailed by a worker, and typed into that same browser.

The worker draws the code as it sends it, so only its hash is ever stored.
"""

import secrets
from dataclasses import dataclass

from sqlalchemy import Column, Connection, Double, Index, Integer, Table, Text, select

from ecluse.auth.keys import hash_secret
from ecluse.db.dialect import Epoch, epoch, upsert
from ecluse.db.hints import hint
from ecluse.db.schema import metadata, partial_index
from ecluse.errors import QueueFull

ASKED = "sign-in-codes"
DIGITS = 8
LIFETIME_SECONDS = 10 * 60
TRIES = 5
CODES_AN_HOUR = 5
# Longer than an SMTP server may take, so that two workers do not send two codes.
_SENDING_SECONDS = 60

codes = Table(
    "ecluse_sign_in_codes",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("person", Text, primary_key=True),
    # A person has a few slots, each of which can be used once an hour.
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("browser_hash", Text, nullable=False),
    Column("code_hash", Text),
    Column("tries", Integer, nullable=False),
    Column("asked_at", Double, nullable=False),
    Column("send_at", Double),
    Index("ecluse_sign_in_codes_by_browser", "browser_hash", unique=True),
    partial_index("ecluse_sign_in_codes_to_send", "send_at", where="send_at IS NOT NULL"),
)
_IS_LIVE = codes.c.asked_at > Epoch() - LIFETIME_SECONDS
_DUE = select(codes.c.browser_hash).where(codes.c.send_at <= Epoch(), _IS_LIVE).limit(1)


@dataclass(frozen=True, slots=True)
class CodeRequest:
    """One browser's wish to sign in as one person."""

    tenant: str
    person: str
    browser_hash: str
    code_hash: str | None

    def hash_of(self, code: str, address: str) -> str:
        """The address is part of it, so that a code dies when its person gets another."""
        return hash_secret(f"{self.browser_hash} {code} {address}")


_REQUEST = codes.c["tenant", "person", "browser_hash", "code_hash"]


def new_code() -> str:
    """Random digits."""
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"


def ask(conn: Connection, tenant: str, person: str, browser: str) -> None:
    """Have a code mailed, for the browser that holds this secret. Past the limit, `QueueFull`."""
    now = epoch(conn)
    unused = {"browser_hash": hash_secret(browser), "code_hash": None, "tries": 0}
    fresh = {**unused, "asked_at": now, "send_at": now}
    for slot in range(CODES_AN_HOUR):
        take = upsert(conn, codes).values(tenant=tenant, person=person, slot=slot, **fresh)
        take = take.on_conflict_do_update(
            index_elements=codes.primary_key, set_=fresh, where=codes.c.asked_at < now - 3600
        )
        if conn.scalar(take.returning(codes.c.slot)) is not None:
            hint(conn, ASKED)
            return
    raise QueueFull(
        f"{CODES_AN_HOUR} codes were asked for within an hour; try again later",
        code="too_many_codes",
    )


def any_to_send(conn: Connection) -> bool:
    """A read, so that an idle worker writes nothing."""
    return conn.scalar(_DUE) is not None


def take_to_send(conn: Connection) -> CodeRequest | None:
    """Return a request whose code is to be mailed. It is due again in a minute, unless `sent`."""
    this = codes.update().where(codes.c.browser_hash.in_(_DUE.with_for_update(skip_locked=True)))
    taken = conn.execute(this.values(send_at=Epoch() + _SENDING_SECONDS).returning(*_REQUEST))
    return next((CodeRequest(*row) for row in taken.all()), None)


def expect(conn: Connection, request: CodeRequest, code: str, address: str) -> None:
    """Note the code that is about to be mailed."""
    this = codes.update().where(codes.c.browser_hash == request.browser_hash)
    conn.execute(this.values(code_hash=request.hash_of(code, address)))


def sent(conn: Connection, request: CodeRequest) -> None:
    """No worker need send it again."""
    this = codes.update().where(codes.c.browser_hash == request.browser_hash)
    conn.execute(this.values(send_at=None))


def use_a_try(conn: Connection, browser: str) -> CodeRequest | None:
    """What this browser asked for, unless its time or its tries are used up."""
    this = codes.update().where(
        codes.c.browser_hash == hash_secret(browser), codes.c.tries < TRIES, _IS_LIVE
    )
    tried = conn.execute(this.values(tries=codes.c.tries + 1).returning(*_REQUEST))
    return next((CodeRequest(*row) for row in tried.all()), None)


def redeem(conn: Connection, request: CodeRequest) -> bool:
    """Use a code up, which frees its slot. Of two callers at once, one gets True."""
    this = codes.c.browser_hash == request.browser_hash
    return bool(conn.execute(codes.delete().where(this)).rowcount)
