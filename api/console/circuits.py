"""Circuits: drawn as steps, and edited with a preview and a dry run before publishing."""

from typing import Any

from fastapi import APIRouter, Response

from ecluse.api.console.access import Administrator
from ecluse.api.console.circuit_form import CircuitForm, json_object
from ecluse.api.console.visit import PAGE_SIZE, Visit
from ecluse.approvals.model.circuits import Circuit, PublishedCircuit
from ecluse.approvals.model.data import digest
from ecluse.errors import Conflict, NotFound, checked

router = APIRouter()


@router.get("/circuits")
async def list_circuits(visit: Administrator, after: str = "") -> Response:
    page = await visit.circuits.list(limit=PAGE_SIZE, after=after or None)
    return await visit.render("approvals/circuits.html", page=page)


@router.get("/circuits/{key}")
async def circuit_page(visit: Administrator, key: str, version: int | None = None) -> Response:
    circuit = await visit.circuits.get(key, version=version)
    return await visit.render("approvals/circuit.html", circuit=circuit)


@router.get("/circuit-editor")
async def editor(visit: Administrator, key: str = "") -> Response:
    draft, based_on = CircuitForm(), ""
    if key:
        circuit = await visit.circuits.get(key)
        draft, based_on = CircuitForm.of(circuit), _identity(circuit)
    return await visit.render("approvals/editor.html", draft=draft, based_on=based_on, check={})


@router.post("/circuit-editor")
async def edit(visit: Administrator) -> Response:
    draft, command = CircuitForm.typed(visit.form), visit.form.get("do", "check")
    check: dict[str, Any] = {}
    draft.rearrange(command)
    if command in ("check", "publish"):
        with visit.keeping_form():
            circuit = checked(Circuit, draft.definition())
            replaces = await _current(visit, draft.key)
            current = replaces and _identity(replaces)
            seal = digest([draft.key, current, circuit])
            if command == "publish" and visit.typed("seal") == seal:
                new = await visit.circuits.publish(draft.key, circuit)
                return visit.redirect(
                    f"/circuits/{new.key}", f"Version {new.version} is published."
                )
            check = {"circuit": circuit, "replaces": replaces, "current": current, "seal": seal}
            await _try_out(visit, circuit, check)
            if command == "publish":
                raise Conflict("the circuit changed after its check; read this one, then publish")
    based_on = visit.form.get("based_on", "")
    return await visit.render("approvals/editor.html", draft=draft, based_on=based_on, check=check)


def _identity(circuit: PublishedCircuit) -> str:
    """A global circuit and a tenant's own count their versions apart."""
    return f"{'global' if circuit.is_global else 'own'}/{circuit.key}/{circuit.version}"


async def _current(visit: Visit, key: str) -> PublishedCircuit | None:
    try:
        return await visit.circuits.get(key)
    except NotFound:
        return None


async def _try_out(visit: Visit, circuit: Circuit, check: dict[str, Any]) -> None:
    """Fills `check` as it goes, so that a refused preview still shows the dry run."""
    circuits = visit.circuits
    if visit.client.app.directory is None:
        check["report"] = await circuits.dry_run(circuit)
    if initiator := visit.typed("initiator"):
        data = json_object(visit.form.get("data", ""), "the preview's data")
        check["preview"] = await circuits.preview(circuit, initiator=initiator, data=data)
