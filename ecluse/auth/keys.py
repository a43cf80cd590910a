"""API keys. Only their hashes are stored."""

import hashlib
import secrets
import time
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator
from sqlalchemy import Column, Connection, Row, Table, Text, bindparam, select

from ecluse.db.database import Database
from ecluse.db.dialect import clock, upsert
from ecluse.db.prepared import Prepared
from ecluse.db.schema import Moment, metadata, partial_index
from ecluse.errors import Conflict, NotFound, suggest
from ecluse.values import Key, Name, Strict

# An API process takes a key for live this long after it has read it.
TRUSTED_SECONDS = 0.2

api_keys = Table(
    "ecluse_api_keys",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("scopes", Text, nullable=False),
    Column("tenant", Text),
    Column("created_at", Moment, nullable=False),
    Column("revoked_at", Moment),
    # The only pipelines that it opens, separated by spaces. With none, it opens all.
    Column("pipelines", Text),
    Column("created_by", Text),
    Column("revoked_by", Text),
    partial_index("ecluse_api_keys_live", "name", where="revoked_at IS NULL", unique=True),
)
_LIVE = api_keys.c.revoked_at.is_(None)
_BY_HASH = Prepared(select(api_keys).where(api_keys.c.hash == bindparam("hash"), _LIVE))


class Scope(StrEnum):
    SUBMIT = "pipelines:submit"
    PIPELINES_READ = "pipelines:read"
    PIPELINES_ADMIN = "pipelines:admin"
    METRICS = "metrics"
    APPROVALS = "approvals"
    APPROVALS_ADMIN = "approvals:admin"
    SCIM = "scim"


# Those who have one of these scopes watch pipelines, and see no secret field.
OPERATORS = frozenset({Scope.PIPELINES_READ, Scope.PIPELINES_ADMIN})
_OF_A_TENANT = frozenset({Scope.APPROVALS, Scope.APPROVALS_ADMIN, Scope.SCIM})
MOST_PIPELINES = 100


class NewKey(Strict):
    name: Name
    scopes: frozenset[Scope] = Field(min_length=1)
    tenant: Key | None = None
    pipelines: frozenset[Name] = Field(frozenset(), max_length=MOST_PIPELINES)
    actor: Key | None = None  # who makes it

    @model_validator(mode="after")
    def _bound_keys_see_their_pipelines(self) -> Self:
        if self.pipelines and (wider := self.scopes - {Scope.SUBMIT, *OPERATORS}):
            raise ValueError(
                f"a key that is bound to pipelines cannot have {', '.join(sorted(wider))}, which "
                "reaches beyond them; create a second key with no pipeline"
            )
        return self

    @model_validator(mode="after")
    def _bound_keys_see_one_tenant(self) -> Self:
        if self.tenant and (wider := self.scopes - _OF_A_TENANT):
            raise ValueError(
                f"a tenant's key cannot have {', '.join(sorted(wider))}, which spans all tenants; "
                "create a second key with no tenant"
            )
        return self


class ApiKey(BaseModel):
    hash: str = Field(exclude=True)
    name: str
    scopes: list[Scope]
    tenant: str | None
    created_at: datetime
    revoked_at: datetime | None
    pipelines: list[str] = Field([], description="The only ones that it opens. Empty for all.")
    created_by: str | None = None
    revoked_by: str | None = None

    @property
    def is_operator(self) -> bool:
        """Whether it watches pipelines, and so is shown no secret field."""
        return not OPERATORS.isdisjoint(self.scopes)

    def opens(self, pipeline: str | None) -> bool:
        """Say whether its binding lets it reach this pipeline, or with None all of them."""
        return not self.pipelines or pipeline in self.pipelines


def hash_secret(secret: str) -> str:
    """Return the form in which a secret is stored."""
    # A secret has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create_key(conn: Connection, key: NewKey) -> str:
    """Store a new key and return its secret, or raise `Conflict` if its name is taken."""
    secret = f"ecl_{secrets.token_urlsafe(32)}"
    row = {"hash": hash_secret(secret), "name": key.name, "tenant": key.tenant}
    row["pipelines"] = " ".join(sorted(key.pipelines)) or None
    insert = upsert(conn, api_keys).values(
        **row, scopes=" ".join(sorted(key.scopes)), created_at=clock(conn), created_by=key.actor
    )
    if conn.scalar(insert.on_conflict_do_nothing().returning(api_keys.c.name)) is None:
        raise Conflict(f"a key named {key.name!r} exists; revoke it or choose another name")
    return secret


def find_key(conn: Connection, hashed: str) -> ApiKey | None:
    """Return the key with this hash, unless it is revoked."""
    return next(map(_key, _BY_HASH.fetch(conn, hash=hashed)), None)


def list_keys(conn: Connection) -> list[ApiKey]:
    """Return the stored keys, the oldest first."""
    return [_key(row) for row in conn.execute(select(api_keys).order_by(api_keys.c.created_at))]


def revoke_key(conn: Connection, name: str, actor: str | None = None) -> None:
    """Revoke a key in the name of `actor`. Raises `NotFound` unless a live key has this name."""
    revoke = api_keys.update().where(api_keys.c.name == name, _LIVE)
    if not conn.execute(revoke.values(revoked_at=clock(conn), revoked_by=actor)).rowcount:
        names = conn.scalars(select(api_keys.c.name).where(_LIVE))
        raise NotFound(f"no live key is named {name!r}; {suggest(name, names)}")


def revoke_everywhere(db: Database, name: str, actor: str | None = None) -> None:
    """Revoke a key, and return once no API process accepts it any more."""
    db.write(revoke_key, name, actor)
    time.sleep(TRUSTED_SECONDS)


def _key(row: Row[Any]) -> ApiKey:
    lists = {"scopes": row.scopes.split(), "pipelines": (row.pipelines or "").split()}
    return ApiKey.model_validate(row._asdict() | lists)
