"""A submit or a start joins the caller's transaction, however their connection is set up."""

import asyncio
import uuid
from contextlib import contextmanager

import psycopg
import pytest
from pydantic import BaseModel, SecretStr
from sqlalchemy import NullPool, create_engine, text
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.orm import Session

from ecluse import AsyncClient, Conflict, NotFound, Pipeline, QueueFull, Unavailable
from tests.approvals.company import Company, manager


class Login(BaseModel):
    name: str
    password: SecretStr


LOGIN = Login(name="Zoé 李", password="secret")


def greet(login: Login) -> str:
    return login.name


def new_pipeline(**options):
    return Pipeline(f"p{uuid.uuid4().hex}").stage("greet", greet, **options)


@pytest.fixture(scope="module")
def site(new_site):
    with new_site("postgresql") as site:
        site.python = site.client()
        yield site


@contextmanager
def session(site, **options):
    engine = create_engine(
        site.database_url.replace("://", "+psycopg://"), poolclass=NullPool, **options
    )
    with Session(engine) as session:
        yield session


@pytest.mark.parametrize("level", ["REPEATABLE READ", "SERIALIZABLE"])
def test_a_pipeline_s_first_submit_may_come_after_the_caller_s_snapshot(site, level):
    pipeline = site.python.pipeline(new_pipeline(queue_size=2))
    with session(site, isolation_level=level) as theirs:
        theirs.execute(text("SELECT 1"))
        with pytest.raises(NotFound):
            site.python.pipeline("unknown").submit({}, connection=theirs)
        with pytest.raises(QueueFull):
            pipeline.submit_many([LOGIN] * 3, all_or_none=True, connection=theirs)
        pipeline.submit_many([LOGIN] * 2, all_or_none=True, connection=theirs)
        assert pipeline.state().open_messages == 0
        theirs.commit()
    assert pipeline.state().open_messages == 2


@pytest.mark.parametrize(
    "name, value",
    [("search_path", "shop"), ("DateStyle", "SQL, DMY"), ("client_encoding", "LATIN1")],
)
def test_the_caller_s_settings_are_no_obstacle_and_are_kept(site, name, value):
    pipeline, company = site.python.pipeline(new_pipeline()), Company(site, site.python).hire()
    company.publish(manager())
    with psycopg.connect(site.database_url) as theirs:
        theirs.execute("SELECT set_config(%s, %s, false)", [name, value])
        message = pipeline.submit(LOGIN, connection=theirs, dedupe_key="李")
        approval = company.submit(connection=theirs, title="李")
        assert theirs.execute(f"SHOW {name}").fetchone() == (value,)
        with pytest.raises(NotFound):
            site.python.pipeline("unknown").submit({}, connection=theirs)
        assert theirs.execute(f"SHOW {name}").fetchone() == (value,)
    assert [found.message_id for found in pipeline.find("李")] == [message.id]
    assert company.approvals.get(approval).title == "李"


def test_the_caller_s_schema_map_is_no_obstacle_and_is_kept(site):
    pipeline, company = site.python.pipeline(new_pipeline()), Company(site, site.python).hire()
    company.publish(manager())
    options = {"schema_translate_map": {None: "shop", "workflow": "theirs"}}
    with session(site, execution_options=options) as theirs:
        pipeline.submit(LOGIN, connection=theirs)
        approval = company.submit(connection=theirs)
        assert theirs.connection().get_execution_options() == options
        theirs.commit()
    assert (pipeline.state().open_messages, company.approvals.get(approval).id) == (1, approval)


@pytest.mark.parametrize("driver", ["asyncpg", "psycopg"])
@pytest.mark.parametrize("level, kept", [("AUTOCOMMIT", 2), ("REPEATABLE READ", 1)])
def test_an_async_caller_with_or_without_a_transaction(site, driver, level, kept):
    code, company = new_pipeline(), Company(site, site.python).hire()
    company.publish(manager())

    async def submit_twice():
        url = site.database_url.replace("://", f"+{driver}://")
        engine = create_async_engine(url, isolation_level=level)
        async with site.client(kind=AsyncClient) as client, engine.connect() as theirs:
            for end in (theirs.commit, theirs.rollback):
                await theirs.execute(text("SELECT 1"))
                key, approvals = end.__name__, client.approvals(company.tenant)
                await client.pipeline(code).submit(LOGIN, dedupe_key=key, connection=theirs)
                await approvals.start("E", key, circuit="c", initiator="ana", connection=theirs)
                await end()
        await engine.dispose()

    asyncio.run(submit_twice())
    assert site.python.pipeline(code).state().open_messages == kept
    assert len(company.approvals.list().items) == kept


def test_a_pipeline_is_not_removed_from_under_an_open_submit(site):
    pipeline = site.python.pipeline(new_pipeline())
    with session(site) as theirs:
        pipeline.submit(LOGIN, connection=theirs)
        with pytest.raises(Unavailable, match="a transaction that is still open"):
            pipeline.remove()
        theirs.commit()
    with pytest.raises(Conflict, match="1 open messages"):
        pipeline.remove()
