"""Input past a limit is refused clearly, by a process that has little memory to spare."""

import resource
import subprocess
import sys
from itertools import repeat
from pathlib import Path

import pytest

from tests.servers import ROOT
from tests.site import new_interpreter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")

MIB = 2**20
SUBMIT = "/pipelines/orders/messages"


@pytest.fixture(scope="module")
def http(new_site):
    """An API that may take 512 MiB more than it started with."""
    with new_site("sqlite") as site:
        site.launch = new_interpreter  # A fork would not read the allocator's setting.
        http = site.api("tests.cli.shop:app", MALLOC_ARENA_MAX="2")
        http.headers.update({"Ecluse-Tenant": "acme", "Ecluse-Actor": "ana"})
        pid = http.process.popen.pid
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[5])
        cap = pages * resource.getpagesize() + 512 * MIB
        resource.prlimit(pid, resource.RLIMIT_DATA, (cap, cap))
        yield http


def assert_refused(http, response, status, saying):
    assert (response.status_code, saying in response.json()["detail"]) == (status, True), (
        response.text
    )
    assert http.get("/admin/pipelines/v2/orders").json()["stats"]["total_submitted"] == 0


def test_a_streamed_body_is_refused_without_being_kept(http):
    response = http.post(SUBMIT, content=repeat(b" " * MIB, 600))
    assert_refused(http, response, 413, "over 16,777,216 bytes")


def filled(item, size=15 * MIB):
    return "[" + ",".join(repeat(item, size // (len(item) + 1))) + "]"


def request(data):
    return f'{{"entity_type": "E", "entity_id": "1", "circuit": "c", "data": {{"x": {data}}}}}'


def order(note='""', **options):
    more = "".join(f', "{name}": {value}' for name, value in options.items())
    return f'{{"payload": {{"id": "1", "amount": 1, "note": {note}}}{more}}}'


BODIES = {
    "deep JSON": (SUBMIT, lambda: "[" * 5 * MIB, 422, "nested too deeply"),
    "deep payload": (SUBMIT, lambda: order("[" * 300 + "]" * 300), 422, "over 200 levels"),
    "long integer": (SUBMIT, lambda: order("9" * MIB), 422, "digits"),
    "large payload": (SUBMIT, lambda: order(f'"{"x" * 9 * MIB}"'), 413, "8,388,608"),
    "many numbers": (SUBMIT, lambda: order(filled("1.10")), 413, "1,000,000 decimals"),
    "large metadata": (
        SUBMIT,
        lambda: order(metadata=f'{{"x": {filled("1", MIB)}}}'),
        413,
        "65,536",
    ),
    "long key": (SUBMIT, lambda: order(dedupe_key=f'"{"k" * 201}"'), 422, "200 characters"),
    "large batch": (SUBMIT + "/batch", lambda: f'{{"messages": {filled(ITEM)}}}', 413, "10,000"),
    "large data": ("/approvals", lambda: request(filled("1")), 413, "262,144"),
    "deep data": ("/approvals", lambda: request("[" * 40 + "]" * 40), 422, "32 deep"),
    "large exponent": ("/approvals", lambda: request("1e999999999"), 422, "data"),
    "many faults": (
        "/directory/import",
        lambda: f'{{"users": {filled("1", 399_000)}}}',
        422,
        "users[0]",
    ),
    "many people": ("/directory/import", lambda: f'{{"users": {filled(PERSON)}}}', 422, "200000"),
}
PERSON, ITEM = '{"id":"x"}', '{"payload":1}'


@pytest.mark.parametrize("case", BODIES)
def test_a_body_past_a_limit_is_refused(http, case):
    path, body, status, saying = BODIES[case]
    assert_refused(http, http.post(path, content=body()), status, saying)


def run_capped(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB, 256 * MIB))

    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, preexec_fn=cap, capture_output=True, text=True)


def bomb(link):
    levels = (f"l{n + 1}: &l{n + 1} {link(', '.join([f'*l{n}'] * 9))}" for n in range(12))
    return "\n".join(["name: p", "l0: &l0 {a: b}", *levels, "stages: [*l12]"])


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (bomb("[{}]".format), "over 50,000 values"),
        (bomb("{{<<: [{}]}}".format), "over 50,000 values"),
        ("name: p\nstages: &s [*s]", "circular"),
        ("a: " + "{a: " * 100_000, "over 30 levels"),
        ("#" * 2 * MIB, "over 1,048,576 bytes"),
    ],
    ids=["aliases", "merges", "circular", "deep", "large"],
)
def test_a_yaml_file_past_a_limit_is_refused(tmp_path, text, saying):
    (file := tmp_path / "pipeline.yml").write_text(text)
    code = "import sys, ecluse; ecluse.Pipeline.from_yaml(sys.argv[1], handlers={})"
    last = run_capped("-c", code, file).stderr.splitlines()[-1]
    assert (last.startswith("ecluse.errors."), saying in last) == (True, True), last


@pytest.mark.parametrize(
    ("name", "start", "saying"),
    [
        ("f.json", "[}", "not valid JSON"),
        ("f.json", "[" * 100_000, "line 1: nested over 200 deep"),
        ("f.json", '["' + "x" * 40 * MIB, "line 1: a value of over"),
        ("f.csv", "id,note\n1,", "line 2: over 8,388,608 characters"),
    ],
    ids=["broken", "deep", "long value", "long line"],
)
def test_a_file_to_submit_is_never_read_whole(tmp_path, name, start, saying):
    with (file := tmp_path / name).open("w") as stream:
        stream.write(start)
        stream.truncate(1024 * MIB)
    ran = run_capped("-m", "ecluse", "submit", "p", file, "--dry-run")
    [_no_api, line] = ran.stderr.splitlines()
    assert saying in line
