"""The console's sign-in links and sessions. Only the hashes of their secrets are stored."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from sqlalchemy import Column, Connection, Double, Index, Table, Text, insert, select

from ecluse.auth.keys import ApiKey, Scope, find_key, hash_secret
from ecluse.db.dialect import Epoch, epoch
from ecluse.db.schema import metadata

# An "addressee" opens nothing: it tells whom a mail was for, so that they can be sent a code.
Kind = Literal["link", "session", "addressee"]

sessions = Table(
    "ecluse_sessions",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("scopes", Text, nullable=False),
    Column("key_hash", Text),
    Column("tenant", Text),
    Column("actor", Text),
    Column("expires_at", Double, nullable=False),
    Index("ecluse_sessions_by_expiry", "expires_at"),
)


@dataclass(frozen=True, slots=True)
class Grant:
    """What a link or a session gives. It ends with its key; one made by trusted code has none.

    An `actor` with no `tenant` is an operator or a viewer whom the company's provider signed in.
    """

    scopes: frozenset[Scope]
    key: ApiKey | None = None
    tenant: str | None = None
    actor: str | None = None

    @property
    def is_personal(self) -> bool:
        """Whether it is for a person of a tenant's directory."""
        return bool(self.tenant and self.actor)

    @property
    def is_from_groups(self) -> bool:
        """Whether it is for an operator or a viewer whom the provider's groups let in."""
        return bool(self.actor and not self.tenant)

    @property
    def holder(self) -> tuple[str | None, ...]:
        """The same for each session of one person, or of one key in one tenant."""
        return self.tenant, self.actor, self.key.hash if self.key and not self.actor else None

    def covers(self, other: "Grant") -> bool:
        same_person = (self.tenant, self.actor) == (other.tenant, other.actor)
        return same_person and self.scopes >= other.scopes


def issue(conn: Connection, kind: Kind, grant: Grant, lifetime: timedelta) -> str:
    """Store a new link or session, and return its secret."""
    secret = secrets.token_urlsafe(32)
    conn.execute(
        insert(sessions).values(
            hash=hash_secret(secret),
            kind=kind,
            scopes=" ".join(sorted(grant.scopes)),
            key_hash=grant.key.hash if grant.key else None,
            tenant=grant.tenant,
            actor=grant.actor,
            expires_at=Epoch() + lifetime.total_seconds(),
        )
    )
    return secret


def find(conn: Connection, kind: Kind, secret: str) -> Grant | None:
    """Return what a secret gives, or None once it has expired or ended, or its key is revoked."""
    this = (sessions.c.hash == hash_secret(secret), sessions.c.kind == kind)
    row = conn.execute(select(sessions).where(*this, sessions.c.expires_at > Epoch())).first()
    key = find_key(conn, row.key_hash) if row and row.key_hash else None
    if row is None or (row.key_hash and key is None):
        return None
    return Grant(frozenset(map(Scope, row.scopes.split())), key, row.tenant, row.actor)


def end(conn: Connection, secret: str) -> bool:
    """End a link or a session. Of two callers at once, one gets True."""
    this = sessions.c.hash == hash_secret(secret)
    return bool(conn.execute(sessions.delete().where(this)).rowcount)


def remove_expired(conn: Connection, most: int) -> int:
    """Remove up to `most` expired links and sessions, and return how many."""
    expired = select(sessions.c.hash).where(sessions.c.expires_at < epoch(conn)).limit(most)
    return conn.execute(sessions.delete().where(sessions.c.hash.in_(expired))).rowcount
