"""The reference pages' short examples, given the names that the pages leave to their readers."""

import json
import shlex
import subprocess
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace as Thing

import pytest
from fastapi import FastAPI, Request
from openpyxl import Workbook
from pydantic import BaseModel

from ecluse import App, Budget, Context, Pipeline, testing
from ecluse.runtime.temporal_program import find_temporal
from examples import orders, purchasing_company, purchasing_contract
from tests.console.hosts import served
from tests.readme import code_blocks
from tests.servers import eventually, free_port

LOOPBACK = {"ECLUSE_WEBHOOK_NETWORKS": "127.0.0.1/32"}
MANAGER = {"name": "Manager", "approver_type": "DIRECT_MANAGER"}


class Text(BaseModel):
    id: str
    parts: list[str] = ["a", "b"]


def example(page, words, language="python"):
    """The page's one block that has these words."""
    [block] = [one for one in code_blocks(f"docs/{page}.md", language) if words in one]
    return block


def run(page, words, **names):
    """Run an example, and give the names that it then has."""
    exec(example(page, words), names)
    return Thing(**names)


def echo(value):
    return value


shop = Pipeline("orders", keep_inputs=True)
for stage in ("read", "price", "embed", "charge"):
    shop = shop.stage(stage, echo)
app = App([shop, orders.orders])


@pytest.fixture(scope="module")
def site(new_site):
    with new_site("sqlite") as site:
        site.settings |= LOOPBACK
        site.worker(f"{__name__}:app")
        site.api()
        yield site


@pytest.fixture
def client(site):
    with site.client() as client:
        yield client


@pytest.fixture
def acme(client):
    """The names that the pages on approvals use, with all their people."""
    directory = client.directory("acme")
    directory.load(purchasing_company.PEOPLE + purchasing_contract.PEOPLE)
    directory.load([{"id": "ana", "manager": "bob"}, {"id": "bob"}, {"id": "eve"}, {"id": "iris"}])
    return {"client": client, "directory": directory, "approvals": client.approvals("acme")}


def ask(client, steps, initiator, data):
    """Start a request on a circuit of these steps, and give its id."""
    client.circuits("acme").publish("trial", {"entity_type": "TRIAL", "steps": steps})
    entity = datetime.now(UTC).isoformat()
    approvals = client.approvals("acme")
    return approvals.start("TRIAL", entity, circuit="trial", initiator=initiator, data=data).id


def type_in(site, page, words):
    """Run each `ecluse` command of an example."""
    for line in example(page, words, "sh").splitlines():
        process = site.start(*shlex.split(line, comments=True)[1:], cwd=site.folder)
        assert process.popen.wait(60) == 0, process.log


def shell(site, script, **variables):
    options = {"env": site.env | variables, "text": True, "timeout": 60}
    return subprocess.check_output(["sh", "-ec", script], **options)


def test_a_purchase_is_previewed(client, acme):
    run("circuits", ".publish(", **acme)
    run("circuits", ".preview(", **acme)
    page = run("approvals", "Amount tiers", **acme)
    steps = [MANAGER, page.finance, page.board]
    id = ask(client, steps, "paul", {"amount": 25_000})
    assert page.approvals.approve(id, 1, actor="marc").steps[1].assignees == ["fiona"]


def test_a_contract_is_amended_and_approved(client, acme):
    steps = purchasing_contract.CIRCUIT["steps"]
    id = ask(client, steps, "ines", {"years": 3, "amount": 72_000, "discount": "18%"})
    acme["approvals"].approve(id, 1, actor="tom")
    page = run("approvals", "Signing limits", id=id, **acme)
    assert [page.limits, page.reviews] == steps
    page.approvals.approve(id, 1, actor="vera", revision=2)
    run("approvals", "seat=", id=id, **acme)
    assert page.approvals.approve(id, 2, actor="sam", revision=2).status == "APPROVED"


def test_a_step_is_delegated_recalled_and_edited(client, acme):
    id = ask(client, [MANAGER | {"editable": ["days"]}], "ana", {"days": 3})
    run("authority", ".recall(", id=id, **acme)
    run("approvals", "revision=2", id=id, **acme)
    run("authority", "WORKFLOW_AUDITOR", **acme)
    approval = acme["approvals"].get(id, actor="iris")
    assert (approval.approved_by, approval.data) == (["bob"], {"days": 2})


def test_the_circuit_pages_steps_serve_a_machines_request(client, acme):
    buyer, signing, when = (
        json.loads(example("circuits", words, "json")) for words in ("Buyer", "Signing", "when")
    )
    client.circuits("acme").publish("order", {"entity_type": "ORDER", "steps": [signing | when]})
    acme["directory"].put_user("ben", roles=["BUYER"])
    client.circuits("acme").publish("payments", {"entity_type": "PAYMENT_RUN", "steps": [buyer]})
    run("approvals", "PAYMENT_RUN", **acme)
    assert [one.initiator for one in acme["approvals"].list(circuit="payments").items] == [None]


def test_signals_approve_and_revoke(site, client, acme):
    def send(words):
        script = example("approvals", words, "sh")
        shell(site, f'temporal() {{ "$PROGRAM" "$@"; }}\n{script}', ID=id, PROGRAM=program)

    id, program = ask(client, [MANAGER], "ana", {}), str(find_temporal())
    eventually(lambda: acme["approvals"].get(id).history)
    send("--name approve")
    eventually(lambda: acme["approvals"].get(id).status == "APPROVED")
    send("signal-with-start")
    eventually(lambda: acme["approvals"].get(id).revoked_at)


def test_a_file_is_attached_and_read(client, acme, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taxi.pdf").write_bytes(receipt := b"%PDF-1.4 38 euros")
    client.circuits("acme").publish("expense", {"entity_type": "EXPENSE", "steps": [MANAGER]})
    assert run("files", ".upload(", **acme).content == receipt


def test_the_directory_is_filled(client, acme):
    for words in (".put_department(", ".add_absence(", ".put_calendar("):
        run("directory", words, **acme)
    exec(example("forms", "set_rates", "py"), acme)
    bob = acme["directory"].user("bob")
    assert (bob.calendar, bob.attributes) == ("munich", {"limit": 5000})


def test_messages_are_found_rerun_and_erased(site, client):
    handle, now = client.pipeline("orders"), datetime.now(UTC)
    message = handle.submit("cup", metadata={"customer": "acme"})
    message.result(30)
    handle.submit("mug", fairness_key="acme", delay=3600)
    names = {"client": client, "orders": handle, "order_id": message.id}
    names |= {"monday": now, "tuesday": now, "fixed_at": datetime.now(UTC), "timedelta": timedelta}
    run("operating", ".search(", **names)
    type_in(site, "operating", "pipelines search")
    run("operating", ".cancel_all(", **names)
    assert handle.count(fairness_key="acme", status="CANCELLED") == 1
    assert run("operating", ".rerun(", **names).again.result(30).output == "cup"
    run("operating", ".erase_all(", **names)
    assert message.state().erased_at


def test_limits_schedules_and_keys_change_at_run_time(site, client):
    handle, today = client.pipeline("orders"), datetime.now(UTC)
    run("operating", ".configure(", orders=handle)
    type_in(site, "operating", "pipelines configure")
    run("operating", ".backfill(", orders=handle, today=today, last_week=today - timedelta(7))
    run("operating", ".changes()", client=client)
    last = handle.changes()[0]
    handle.start("charge")
    assert (last.type, last.target, last.actor) == ("stage.stopped", "charge", "ana")
    type_in(site, "operating", "keys create")
    type_in(site, "scim", "keys create")


def test_submits_take_turns_and_replace_each_other(client):
    handle, text = client.pipeline("orders"), Text(id="globex")
    names = dict.fromkeys(
        ["upload", "correction", "customer", "document", "question", "user"], text
    )
    names |= dict.fromkeys(["handle", "documents", "questions"], handle)
    run("turns", "priority", archive=[text], **names)
    run("event-driven", "debounce_key", timedelta=timedelta, **names)
    keys = ("fairness_key", "debounce_key", "supersede_key")
    assert [handle.count(**{key: "globex"}) for key in keys] == [2, 1, 1]


def test_a_handler_heeds_a_cancel_and_spends_a_budget():
    model = Thing(stream=str.split, complete=lambda _: Thing(text="Yes", tokens=7))
    names = {"Question": str, "Context": Context, "Budget": Budget, "Pipeline": Pipeline}
    answer = run("event-driven", "ctx.cancelled", model=model, **names).answer
    assert [answer("a b", testing.context(cancelled=c)) for c in (False, True)] == ["a b", ""]
    page = run("event-driven", "Budget(", model=model, estimate_tokens=len, **names)
    assert page.questions.run("Is it?").output == "Yes"


def test_a_message_is_followed_to_its_end(site, client):
    page = run("following", ".watch()", handle=client.pipeline("orders"), recording="memo")
    assert page.state.status == "SUCCESS"
    reports = []
    page.transcribe(Text(id="memo"), testing.context(on_progress=reports.append))
    assert reports[-1] == {"done": 2, "of": 2}
    command = example("following", "curl", "console").splitlines()[1].removeprefix("$ ")
    events = shell(site, command.replace("recordings", "orders"), ID=page.state.message_id)
    assert json.loads(events.removeprefix("data: "))["status"] == "SUCCESS"

    told = []
    names = {"Pipeline": Pipeline, "answer": echo, "notify": lambda *words: told.append(words)}
    result = run("following", "on_end=", **names).agent.run("Hi", metadata={"user": "ana"})
    assert told == [("ana", result.message_id, "SUCCESS", "Hi")]


def test_a_webhook_reaches_its_receiver(client):
    api, port, marks = FastAPI(), free_port(), {}
    create = example("following", "webhooks.create")
    names = {"client": client, "api": api, "Request": Request, "mark_order": marks.__setitem__}
    exec(create.replace("https://shop.example.com", f"http://127.0.0.1:{port}"), names)
    run("following", ".verify(", SECRET=names["webhook"].secret, **names)
    with served(api, port):
        client.pipeline("orders").submit("cup", dedupe_key="order-1041")
        assert eventually(lambda: marks.get("order-1041")) == "SUCCESS"
        client.pipeline("orders").webhooks.delete(names["webhook"].id)


def test_orders_come_from_files_and_from_shell(site, client):
    (site.folder / "orders.csv").write_text("id,item,quantity\nB-1,cup,2\n")
    type_in(site, "commands", "orders.csv")
    book = Workbook()
    book.active.title = "April"
    for row in (["Report"], [], ["", "id", "item", "quantity"], ["", "C-1", "cup", 3]):
        book.active.append(row)
    book.save(site.folder / "report.xlsx")
    type_in(site, "commands", "--range")
    assert "message_id" in shell(site, example("http", "dedupe_key", "sh"))
    assert client.pipeline("order-processing").stats().total_submitted == 3


def test_a_sign_in_link_is_made(site, acme):
    assert "/console/sign-in/" in shell(site, example("console", "sign-in-links", "sh"))
    run("console", "operator_link", api_key=site.settings["ECLUSE_API_KEY"], **acme)


def test_the_yaml_pages_file_is_a_pipeline(tmp_path):
    (file := tmp_path / "orders.yml").write_text(example("yaml", "stages", "yaml"))
    assert (
        Pipeline.from_yaml(file, handlers={"price": len, "invoice": str}).run("cup").output == "3"
    )
