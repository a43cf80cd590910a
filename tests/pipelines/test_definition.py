import re
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from pydantic import BaseModel

from ecluse import App, Backoff, Invalid, Pipeline


class Order(BaseModel):
    id: int


class Opaque: ...


def same(value):
    return value


def to_text(order: Order) -> str:
    return str(order.id)


def takes_opaque(value: Opaque): ...


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda p: p.stage("a", same, concurency=2), "did you mean 'concurrency'"),
        (lambda p: p.stage("a", same, max_retries=2), "max_attempts"),
        (lambda p: p.stage("a", same, concurrency=0), "concurrency: Input should be greater"),
        (lambda p: p.stage("a", same, timeout=float("nan")), "timeout"),
        (lambda p: p.stage("a/b", same), "stage.name"),
        (lambda p: p.stage("a", same).stage("a", same), "two stages named 'a'"),
        (lambda p: p.stage("a", same).stage("b", same, aliases=["a"]), "two stages named 'a'"),
        (lambda p: p.stage("a", "same"), "a function or a StageHandler"),
        (lambda p: p.stage("a", lambda: 1), "must take the input"),
        (lambda p: p.stage("a", takes_opaque), "no JSON form"),
        (lambda p: p.stage("a", to_text, optional=True), "return the type it takes"),
        (lambda p: p.stage("a", to_text, batch_size=5), "must be a list"),
        (lambda p: p.parallel("a", {}), "no branches"),
        (lambda p: p.approval("a", "buy", same, optional=True), "cannot be optional"),
        (lambda p: p.schedule("s", cron="often"), "cron"),
        (lambda p: p.schedule("s", cron="* * * * *", time_zone="Mars/Base"), "time_zone"),
        (lambda p: App([p.stage("a", to_text).schedule("s", cron="@daily")]), "'s': payload"),
        (lambda p: App([p]), "no enabled stage"),
        (lambda p: App([p.stage("a", same), Pipeline("p").stage("a", same)]), "two pipelines"),
        (lambda p: Backoff(multiplier=0.5), "backoff.multiplier"),
    ],
)
def test_a_bad_definition_names_its_fault(build, words):
    with pytest.raises(Invalid) as refusal:
        build(Pipeline("p"))
    assert words in str(refusal.value)


def test_backoff_grows_to_its_maximum():
    backoff = Backoff(timedelta(seconds=2), 3, 10)
    assert [backoff.delay(n) for n in (1, 2, 3, 10**6)] == [2, 6, 10, 10]


def test_running_in_process_imports_no_server_library():
    code = (
        "import sys; from ecluse import App, Pipeline;"
        "assert Pipeline('p').stage('a', abs).run(-1).output == 1;"
        "print({'sqlalchemy', 'temporalio', 'fastapi', 'psycopg'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "checker",
    [["mypy", "--disable-error-code", "empty-body"], ["pyright", "--pythonpath", sys.executable]],
    ids=["mypy", "pyright"],
)
def test_type_checkers_follow_types_from_stage_to_stage(checker):
    program = Path(__file__).with_name("typed.py")
    command = [sys.executable, "-m", *checker, program]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    errors = {int(line) for line in re.findall(r"typed\.py:(\d+):(?:\d+ -)? error", said)}
    lines = enumerate(program.read_text().splitlines(), 1)
    assert errors == {number for number, line in lines if line.endswith("# wrong")}, said
