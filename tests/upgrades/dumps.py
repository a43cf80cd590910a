"""A database as SQL text, which any later SQLite or PostgreSQL can load."""

import re
import sqlite3
import subprocess
from contextlib import closing

import psycopg

from tests.servers import postgres_programs

_SQLITE = "sqlite:///"


def dump(url):
    if url.startswith(_SQLITE):
        with closing(sqlite3.connect(url.removeprefix(_SQLITE))) as conn:
            return "\n".join(conn.iterdump()) + "\n"
    command = [postgres_programs() / "pg_dump", "--inserts", "--no-owner", "--no-acl", url]
    text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    # Comments, psql's own commands, and settings that only some versions know.
    return re.sub(r"(?m)^(--.*|\\\w+ .*|SET \w+ = .*;|)\n", "", text)


def load(url, text):
    if url.startswith(_SQLITE):
        with closing(sqlite3.connect(url.removeprefix(_SQLITE))) as conn:
            conn.executescript(text)
    else:
        with psycopg.connect(url) as conn:
            conn.execute(text)
