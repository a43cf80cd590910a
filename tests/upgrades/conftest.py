import uuid

import pytest


@pytest.fixture
def new_url(request, database, tmp_path):
    """`new_url()` names a database that has no tables."""
    if database == "sqlite":
        return lambda: f"sqlite:///{tmp_path}/{uuid.uuid4().hex}.db"
    return request.getfixturevalue("postgres").new_database
