"""Lets a test see and steer handlers that run in other processes, through files."""

import asyncio
import json
import os
import time
from pathlib import Path


def folder():
    return Path(os.environ["TEST_FOLDER"])


def note(stream, **facts):
    """In a handler: append a record, atomically."""
    line = json.dumps({**facts, "pid": os.getpid(), "at": time.time()}) + "\n"
    with (folder() / f"{stream}.jsonl").open("a") as file:
        file.write(line)


def is_open(gate):
    return gate is None or (folder() / f"{gate}.gate").exists()


def pass_gate(gate):
    while not is_open(gate):
        time.sleep(0.005)


async def apass_gate(gate):
    while not is_open(gate):
        await asyncio.sleep(0.005)


class Probe:
    """The test's side."""

    def __init__(self, site):
        self.folder = site.folder

    def open(self, gate):
        (self.folder / f"{gate}.gate").touch()

    def read(self, stream, **wanted):
        path = self.folder / f"{stream}.jsonl"
        lines = path.read_text().split("\n")[:-1] if path.exists() else []
        records = map(json.loads, lines)
        return [record for record in records if wanted.items() <= record.items()]

    def most_at_once(self, stream, **wanted):
        now = most = 0
        for record in self.read(stream, **wanted):
            now += 1 if record["event"] == "start" else -1
            most = max(most, now)
        return most
