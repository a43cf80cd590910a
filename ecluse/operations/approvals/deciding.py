"""Acting on approvals: store the action, signal the workflow, and wait for the verdict."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection

from ecluse.approval_stage.closing import stop_message
from ecluse.approvals import reading, recording
from ecluse.approvals.model.actions import Arguments, Verb, checked_arguments
from ecluse.approvals.model.reasons import Reason
from ecluse.approvals.model.text import checked_id
from ecluse.approvals.model.views import Approval, Reassignment
from ecluse.approvals.rules import judging
from ecluse.approvals.store import browsing, participants, wakeups
from ecluse.approvals.store.orgs import DirectoryDown, Lookups
from ecluse.approvals.store.tenants import Operation
from ecluse.db.idempotency import digest, once, recall
from ecluse.errors import Conflict, DecisionPending, Unavailable, checked
from ecluse.language.texts import _
from ecluse.operations.approvals.events import with_urls
from ecluse.operations.approvals.tenant import TenantOperations

VERDICT_SECONDS = 5.0
_SIGNAL_SECONDS = 2.0
_ERRORS = {error.__name__: error for error in judging.REFUSALS}


class Deciding(TenantOperations):
    """Each action returns the approval as it then stands.

    `DecisionPending` means that the action is stored and counts from now, but that no worker
    has judged it within 5 seconds. Only a machine's request takes an action with no `actor`.
    """

    async def approve(
        self,
        id: str,
        step: int,
        *,
        actor: str,
        comment: str | None = None,
        data: Mapping[str, Any] | BaseModel | None = None,
        revision: int | None = None,
        review: str | None = None,
        seat: str | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Vote for the open step, whose number is `step`, and return the approval.

        `data` changes the step's `editable` fields; others may be left out. `revision` is that of
        the approval that `actor` read, by default 1, and `seat` the id of one of its `seats`.
        `review` says by name which of `all_of` they fill.

        Raises `Forbidden` if it is not theirs to decide or to edit, and `Conflict` if the step is
        not open, or the data or their seat has changed. Like every action, it raises
        `DecisionPending` if it is stored but no worker has judged it within 5 seconds.
        """
        given = {"actor": actor, "step": step, "comment": comment, "data": data}
        basis = {"revision": revision, "review": review, "seat": seat}
        return await self._act(id, Verb.APPROVE, {**given, **basis}, idempotency_key)

    async def reject(
        self,
        id: str,
        step: int,
        *,
        actor: str,
        comment: str | None = None,
        revision: int | None = None,
        review: str | None = None,
        seat: str | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Refuse the open step, whose `on_rejection` says what follows, and return the approval.

        `revision`, `seat`, `review` and the errors are those of `approve`.
        """
        given = {"actor": actor, "step": step, "comment": comment}
        basis = {"revision": revision, "review": review, "seat": seat}
        return await self._act(id, Verb.REJECT, {**given, **basis}, idempotency_key)

    async def delegate(
        self,
        id: str,
        step: int,
        *,
        actor: str,
        to: str,
        from_: str | None = None,
        review: str | None = None,
        seat: str | None = None,
        comment: str | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Hand the open step to the person `to`, and return the approval.

        With `from_`, only that person's seat changes hands. With `review`, an administrator says in
        which of `all_of`. Raises `Forbidden` if `actor` cannot give it, or `to` cannot take it, and
        `Conflict` if `seat`, as for `approve`, is no longer theirs.
        """
        given = {"actor": actor, "step": step, "comment": comment, "to": to, "from": from_}
        basis = {"review": review, "seat": seat}
        return await self._act(id, Verb.DELEGATE, {**given, **basis}, idempotency_key)

    async def add_approver(
        self,
        id: str,
        step: int,
        *,
        actor: str,
        to: str,
        comment: str | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Have the open step need the vote of `to` as well, and return the approval.

        Raises `Forbidden` unless `actor` is an assignee or an administrator, and `to` may decide.
        """
        given = {"actor": actor, "step": step, "comment": comment, "to": to}
        return await self._act(id, Verb.ADD_APPROVER, given, idempotency_key)

    async def recall(
        self,
        id: str,
        step: int,
        *,
        actor: str,
        from_: str | None = None,
        comment: str | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Take back what `actor` delegated, from whoever has it by now.

        An administrator recalls that of `from_`, or else their own, or else all of the step's.
        Raises `Conflict` if there is none, and `Forbidden` if it is someone else's.
        """
        given = {"actor": actor, "step": step, "comment": comment, "from": from_}
        return await self._act(id, Verb.RECALL, given, idempotency_key)

    async def comment(
        self, id: str, *, comment: str, actor: str | None = None, idempotency_key: str | None = None
    ) -> Approval:
        """Ask or answer a question, which those concerned are mailed. It decides nothing.

        Raises `Forbidden` if `actor` has no part in the request, and `Conflict` if it is closed.
        """
        given = {"actor": actor, "comment": comment}
        return await self._act(id, Verb.COMMENT, given, idempotency_key)

    async def amend(
        self,
        id: str,
        *,
        data: Mapping[str, Any] | BaseModel | None = None,
        title: str | None = None,
        actor: str | None = None,
        comment: str | None = None,
        revision: int | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Replace an open request's data, title or both. Every vote is void, and step 1 reopens.

        Raises `Forbidden` unless `actor` is the initiator and the circuit's `amendable` allows the
        change, `Invalid` if a start would refuse this data, and `Conflict` if the data has changed
        since `revision`.
        """
        given = {"actor": actor, "comment": comment, "data": data, "revision": revision}
        return await self._act(id, Verb.AMEND, {**given, "title": title}, idempotency_key)

    async def cancel(
        self,
        id: str,
        *,
        actor: str | None = None,
        comment: str | None = None,
        idempotency_key: str | None = None,
    ) -> Approval:
        """Withdraw an open request, and return it.

        Raises `Forbidden` for all but its initiator and administrators, and `Conflict` if it is
        closed.
        """
        given = {"actor": actor, "comment": comment}
        return await self._act(id, Verb.CANCEL, given, idempotency_key)

    async def revoke(
        self, id: str, *, comment: str, actor: str | None = None, idempotency_key: str | None = None
    ) -> Approval:
        """Withdraw what was approved. It stays APPROVED with a `revoked_at`, and fails `verify`.

        A pipeline's message that relies on it is undone and ends REJECTED. The `reason` of the last
        event in the `history` names the later stages that were already done, or in a call.
        Raises `Forbidden` for all but its initiator and administrators, and `Conflict` if it is
        not approved, or already revoked.
        """
        given = {"actor": actor, "comment": comment}
        return await self._act(id, Verb.REVOKE, given, idempotency_key)

    async def reassign(
        self,
        from_: str,
        *,
        to: str,
        actor: str,
        comment: str | None = None,
        idempotency_key: str | None = None,
    ) -> Reassignment:
        """Hand all the open steps of `from_` to `to`, each by the rules of a delegation.

        Returns which approvals moved, which were refused and why, and which await a worker. Raises
        `Forbidden` unless `actor` is that person or an administrator.
        """
        given = checked(Arguments, {"actor": actor, "to": to, "from": from_, "comment": comment})
        backend, lookups, scope = (
            self._backend,
            self._lookups(),
            Operation.REASSIGN.scope(self.tenant),
        )
        if first := await backend.read(recall, scope, idempotency_key, given.fingerprint()):
            return Reassignment.model_validate(first)
        await lookups.run(lambda: backend.read(reading.check_handover, lookups, self.tenant, given))
        stored, refused = {}, {}
        for id, step in await backend.read(self._steps_to_reassign, from_, actor):
            try:
                one = given.model_copy(update={"step": step})
                stored[id] = await self._store(lookups, id, Verb.DELEGATE, one, None)
            except judging.REFUSALS as refusal:
                refused[id] = Reason(**refusal.details["reason"])
        await backend.write(wakeups.request, list(stored))

        async def all_judged() -> bool | None:
            verdicts.update(await backend.read(reading.verdicts, stored, verdicts.keys()))
            return len(verdicts) == len(stored) or None

        verdicts: dict[str, Reason | None] = {}
        await backend.until(all_judged, [recording.topic(id) for id in stored], VERDICT_SECONDS)
        refused |= {id: refusal for id, refusal in verdicts.items() if refusal}
        outcome = Reassignment(
            reassigned=[id for id, refusal in verdicts.items() if refusal is None],
            refused={id: str(reason) for id, reason in refused.items()},
            reasons=refused,
            pending=[id for id in stored if id not in verdicts],
        )
        await backend.write(once, scope, idempotency_key, given.fingerprint(), outcome.model_dump)
        return outcome

    def _steps_to_reassign(
        self, conn: Connection, person: str, actor: str
    ) -> list[tuple[str, int]]:
        """Return a person's open steps, or raise `Conflict` if a form showed other requests."""
        steps = participants.waiting_on(conn, self.tenant, person, actor)
        if steps and self._based_on not in (None, digest(browsing.titles(conn, dict(steps)))):
            raise Conflict(
                _("their steps changed while this page was open; read these, then reassign")
            )
        return steps

    async def _act(self, id: str, verb: Verb, fields: dict[str, Any], key: str | None) -> Approval:
        id, given, lookups = checked_id(id, "id"), checked_arguments(verb, fields), self._lookups()
        action_id = await self._store(lookups, id, verb, given, key)
        signalled = False

        async def judged() -> Approval | None:
            nonlocal signalled
            # Only now that the verdict's hint cannot be missed. A revocation has it already.
            if not signalled and verb is not Verb.REVOKE:
                signalled = True
                await self._signal(id, action_id, verb, given)
                if key is None:
                    return None
            approval = await self._read(lookups, id, given.actor, guarded=False)
            verdict = next((e for e in approval.history if e.action_id == action_id), None)
            if verdict and verdict.refusal:
                kind, code = _ERRORS[verdict.refusal.error], verdict.refusal.code
                reason = {"code": verdict.reason_code, "values": verdict.reason_values}
                raise kind(str(verdict.reason), code=code, reason=reason)
            if verdict and key and approval.revision > verdict.revision:
                # Repeating an old action must not show new data to someone who was since recalled.
                return await self._read(lookups, id, given.actor, guarded=True)
            return approval if verdict else None

        if approval := await self._backend.until(judged, [recording.topic(id)], VERDICT_SECONDS):
            return approval
        raise DecisionPending(
            "the action is stored and counts from now, but no worker has judged it yet; "
            "read the approval later",
            approval_id=id,
            action_id=action_id,
        )

    async def _store(
        self, lookups: Lookups, id: str, verb: Verb, given: Arguments, key: str | None
    ) -> str:
        def store(conn: Connection, lookups: Lookups | None) -> str:
            return once(
                conn,
                Operation.ACTIONS.scope(self.tenant),
                key,
                (id, verb, given.fingerprint()),
                lambda: recording.store_action(
                    conn, lookups, stop_message, self.tenant, id, verb, given
                ),
            )

        try:
            return await lookups.run(lambda: self._backend.write(store, lookups))
        except DirectoryDown:
            return await self._backend.write(store, None)

    async def _signal(self, id: str, action_id: str, verb: Verb, given: Arguments) -> None:
        # Slow to import, and a process that only starts approvals never needs them.
        from temporalio.service import RPCError

        from ecluse.operations.approvals.workflows import announce

        async def signal(temporal: Any) -> None:
            async with asyncio.timeout(_SIGNAL_SECONDS):
                await announce(temporal, id, action_id, verb, given)

        with suppress(Unavailable, RPCError, TimeoutError):  # A dispatcher will signal it again.
            await self._backend.temporal(signal)

    async def _read(self, lookups: Lookups, id: str, actor: str | None, guarded: bool) -> Approval:
        def read(conn: Connection, lookups: Lookups | None) -> Approval:
            approval = reading.read(conn, lookups, self.tenant, id, actor, guarded)
            history = with_urls(approval.history, self._backend.settings)
            return approval.model_copy(update={"history": history})

        try:
            return await lookups.run(lambda: self._backend.read(read, lookups))
        except DirectoryDown:
            return await self._backend.read(read, None)
