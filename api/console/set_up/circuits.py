"""Circuits: in plain words, and edited with a check before publishing."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Response

from ecluse.api.console import data, labels
from ecluse.api.console.access import Administrator, Editor
from ecluse.api.console.approvals.request_form import LINE_COMMAND, RequestForm
from ecluse.api.console.set_up import circuit_form, circuit_words, drafts, form_builder
from ecluse.api.console.set_up.drafts import Node
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.approvals.model.circuits import Circuit, CircuitRef, PublishedCircuit
from ecluse.approvals.model.data import digest
from ecluse.approvals.rules.findings import NeededField, needed_fields
from ecluse.approvals.store import browsing, finding_people
from ecluse.approvals.store.circuits import identity
from ecluse.errors import Conflict, NotFound, checked
from ecluse.language.texts import _
from ecluse.operations.approvals.tenant import based_on

router = APIRouter()


@router.get("/circuits")
async def list_circuits(visit: Administrator, after: str = "") -> Response:
    page = await visit.circuits.list(limit=PAGE_SIZE, after=after or None)
    retired = await visit.read(browsing.retired_circuits)
    names = await visit.read(browsing.circuit_names)
    return await visit.render("set_up/circuits.html", page=page, retired=retired, names=names)


@router.get("/circuits/{key}")
async def circuit_page(visit: Administrator, key: str, version: int | None = None) -> Response:
    circuit = await visit.circuits.get(key, version=version)
    return await visit.render(
        "set_up/circuit.html",
        circuit=circuit,
        live=(live := await _live(visit, key)),
        based_on=identity(live),
        facts=circuit_words.circuit_facts(circuit),
        form_facts=circuit_words.form_facts(circuit),
        steps=[await circuit_words.step_facts(step, visit.names) for step in circuit.steps],
    )


@router.post("/circuits/{key}/retire")
async def retire(visit: Administrator, key: str) -> Response:
    with visit.keeping_form():
        await based_on(visit.circuits, visit.form.get("based_on", "")).retire(key)
    if visit.refusal:
        return await circuit_page(visit, key)
    if await _live(visit, key):
        return visit.redirect("/circuits", _("Retired. New requests now use the global circuit."))
    return visit.redirect("/circuits", _("Retired. No request can start on it any more."))


@router.get("/circuit-editor")
async def editor(visit: Editor, key: str = "", version: int | None = None) -> Response:
    """Open the editor. With `version` it starts from that one, so publishing goes back to it."""
    draft = Node(steps=[Node()])
    if key:
        circuit = await visit.circuits.get(key, version=version)
        draft = await circuit_form.draft_of(circuit, visit.names)
        draft.update(based_on=identity(await _live(visit, key)), first_key=key)
    return await _editor(visit, draft, {})


@router.post("/circuit-editor")
async def edit(visit: Administrator) -> Response:
    draft = drafts.typed(visit.form)
    command = "" if LINE_COMMAND in visit.form else visit.form.get("do", "check")
    check: dict[str, Any] = {}
    drafts.rearrange(draft, command)
    form_builder.complete(draft)
    if command in ("check", "publish"):
        with visit.keeping_form():
            key = checked(CircuitRef, {"key": draft["key"]}).key
            circuit = await circuit_form.circuit_of(draft, visit.names)
            content = digest([key, circuit])
            checked_content, _slash, replaced = visit.form.get("seal", "").partition("/")
            if command == "publish" and checked_content == content:
                with suppress(Conflict):  # The new check is shown instead.
                    new = await based_on(visit.circuits, replaced).publish(key, circuit)
                    done = _("Version {number} is published.", number=new.version)
                    return visit.redirect(f"/circuits/{key}", done)
            live = await _live(visit, key)
            seal = f"{content}/{identity(live)}"
            check = {"circuit": circuit, "live": live, "current": identity(live), "seal": seal}
            await _try_out(visit, key, circuit, check)
            if command == "publish":
                raise Conflict(
                    _("the circuit changed after its check; read this one, then publish")
                )
    return await _editor(visit, draft, check)


async def _editor(visit: Visit, draft: Node, check: dict[str, Any]) -> Response:
    roles = await visit.read(finding_people.roles)
    so_far = form_builder.form_so_far(draft)
    if request_form := await RequestForm.of(visit, so_far, {}, is_trial=True) if so_far else None:
        request_form.show_refusal()
    response = await visit.render(
        "set_up/editor.html",
        draft=draft,
        check=check,
        roles=roles,
        offers=form_builder.offers(draft),
        field_types=labels.field_types(),
        request_form=request_form,
    )
    # The browser may keep it, so that Back shows an earlier draft and sends no form again.
    response.headers["Cache-Control"] = "private, no-cache"
    return response


async def _live(visit: Visit, key: str) -> PublishedCircuit | None:
    try:
        return await visit.circuits.get(key)
    except NotFound:
        return None


async def _try_out(visit: Visit, key: str, circuit: Circuit, check: dict[str, Any]) -> None:
    """Put the trial's findings in `check` one by one, so a refused preview keeps the dry run."""
    circuits, live = visit.circuits, check["live"]
    check["fields"] = [] if circuit.form else needed_fields(circuit)
    converts = any(rule.currency_from for rule in circuit.computed.values())
    check["lacks_rates"] = converts and await visit.directory.rates() is None
    known = {need.field for need in needed_fields(live)} if live else set()
    check["new_fields"] = [need.field for need in check["fields"] if need.field not in known]
    if live:
        check["differences"] = await circuit_words.differences(live, circuit, visit.names)
    if visit.client.app.directory is None:
        check["report"] = await circuits.dry_run(circuit, key=key)
    if initiator := await visit.names.pick(visit.typed("initiator")):
        if circuit.form:
            sample = await (await RequestForm.of(visit, circuit, {}, is_trial=True)).read()
        else:
            sample = await _sample(visit, check["fields"])
        check["preview"] = await circuits.preview(circuit, initiator=initiator, data=sample)


async def _sample(visit: Visit, needs: list[NeededField]) -> dict[str, Any]:
    """The preview's data, from a field of the form for each that the circuit reads."""
    sample: dict[str, Any] = {}
    for need in needs:
        if (text := visit.typed(f"data/{need.field}")) is None:
            continue
        value = data.retyped({"a number": 0, "true or false": False}.get(need.kind, ""), text)
        value = await visit.names.pick(text) if need.kind == "a person's id" else value
        sample = _with(sample, need.field.split("."), value)
    return sample


def _with(node: Any, keys: list[str], value: Any) -> Any:
    """Return `node` with this value at the end of these keys. A `*` is a list's only line."""
    if not keys:
        return value
    key, *rest = keys
    if key == "*":
        return [_with(node[0] if isinstance(node, list) else None, rest, value)]
    node = node if isinstance(node, dict) else {}
    return node | {key: _with(node.get(key), rest, value)}
