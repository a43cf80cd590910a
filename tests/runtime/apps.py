"""Apps for the tests of workers as processes."""

from contextlib import contextmanager

from ecluse import App, Pipeline
from tests.pipelines.probe import folder, is_open, note, pass_gate
from tests.pipelines.scripted import scripted


@contextmanager
def lifespan(app):
    note("life", event="open")
    pass_gate("start")
    if is_open("broken"):
        raise RuntimeError("as scripted")
    yield
    note("life", event="close")


@contextmanager
def room_for_one(app):
    (folder() / "taken").mkdir()
    yield


def hang(_):
    pass_gate("never")


def add_one(number):
    return number + 1


async def double(number):
    return number * 2


app = App(
    [
        scripted("work", a={"concurrency": 2}),
        Pipeline("stuck").stage("hang", hang, timeout=0.1, max_attempts=1),
    ],
    lifespan=lifespan,
)
placed = App([Pipeline("placed").stage("add", add_one, pool="gpu")])
solitary = App(lifespan=room_for_one)
large = App(
    Pipeline(f"p{number}").stage("add", add_one, concurrency=8).stage("double", double)
    for number in range(200)
)
for number in range(0, 200, 5):
    large.pipelines[f"p{number}"].schedule("yearly", cron="@yearly", payload=0)
