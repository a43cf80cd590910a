"""Whenever a stage after an approval is called, every approval on its way stands, for that input.

A real worker runs the pipelines, and people act through the client alone.
"""

import os
from contextlib import suppress
from decimal import Decimal
from itertools import count

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from ecluse import Conflict, Forbidden, Invalid, NotFound
from tests.approval_stage import shapes
from tests.approval_stage.conftest import Company
from tests.approval_stage.shapes import STYLES, Order, data_of, size
from tests.servers import eventually

REFUSED = (Conflict, Forbidden, Invalid)
DROPPED = "(dropped)"

amounts = st.sampled_from([Decimal("90.50"), 200, 900_000, 2000, 5, -100])
changes = st.one_of(
    st.builds(lambda amount: {"amount": amount, "sum": amount}, amounts),
    st.builds(lambda amount: {"amount": amount, "sum": amount, "total": 2 * amount}, amounts),
    st.sampled_from(
        [
            {"account": "DE89"},
            {"currency": "USD"},
            {"account": "de 89"},
            {"total": 90},
            {"size": "small"},
            {"currency": DROPPED},
            {"note": "urgent"},
        ]
    ),
)
picks = st.integers(0, 3)


class Seam(RuleBasedStateMachine):
    def __init__(self, site, client):
        super().__init__()
        self.company = Company(site, client, editable=["*"], on_rejection="RETURN_TO_SUBMITTER")
        self.approvals, self.message = self.company.approvals, None
        # By approval, the request as its approver left it. A revocation takes it away.
        self.standing = {}
        # By approval, its data as it was first asked for. And the rounds whose calls relied on it.
        self.asked, self.rounds = {}, {}
        # By idempotency key, the approved data that a call with no undo has acted on.
        self.acted_on = {}
        self.checked, self.signals, self.was_stopped = 0, count(), False

    @initialize(
        pipeline=st.sampled_from(list(shapes.app.pipelines)),
        style=st.sampled_from(STYLES),
        amount=st.sampled_from([100, 90_000]),
        broken=st.sampled_from([None, "pay", "ship"]),
        last_changes=st.lists(changes, min_size=2, max_size=2),
    )
    def submit(self, pipeline, style, amount, broken, last_changes):
        self.last_changes = last_changes
        pipeline = shapes.app.pipelines[pipeline]
        self.pipeline = self.company.client.pipeline(pipeline)
        # Such a refusal leads to `otherwise`, and does not stop the message.
        self.has_otherwise = any(one.name.endswith("otherwise") for one in pipeline.stages)
        self.gates = [stage.name for stage in pipeline.stages if stage.kind == "wait"]
        self.message = self.company.submit(
            pipeline.name, amount, style=style, broken=broken, account="fr 76"
        )

    @rule(pick=picks)
    def approve(self, pick):
        for one in self.some_open(pick):
            self.standing[one.id] = self.company.approve(one.id)

    @rule()
    def approve_all(self):
        for one in self.open():
            self.standing[one.id] = self.company.approve(one.id)

    @rule(pick=picks, change=changes, is_edit=st.booleans())
    def change(self, pick, change, is_edit):
        for one in self.some_open(pick):
            before = self.approvals.get(one.id)
            change = {key: v for key, v in change.items() if key in (*before.data, "note")}
            data = {key: v for key, v in (before.data | change).items() if v != DROPPED}
            try:
                if is_edit:
                    after = self.standing[one.id] = self.company.approve(one.id, data=data)
                else:
                    after = self.approvals.amend(one.id, actor="ana", data=data)
            except REFUSED:
                after = self.approvals.get(one.id)
                assert (after.data, after.revision) == (before.data, before.revision)
            else:
                assert all(after.data[key] == v for key, v in data.items() if key in change)

    @rule(pick=picks)
    def revoke(self, pick):
        if ids := list(self.standing):
            was_open = self.message.state().status not in ("SUCCESS", "PARTIAL_SUCCESS")
            self.company.revoke(id := ids[pick % len(ids)])
            del self.standing[id]
            self.was_stopped |= was_open

    @rule(pick=picks, how=st.sampled_from(["return", "withdraw", "cancel"]))
    def refuse(self, pick, how):
        for one in self.some_open(pick) if pick == 0 or self.has_otherwise else ():
            if how == "return":
                self.approvals.reject(one.id, 1, actor="bob", revision=one.revision)
            elif how == "withdraw":
                self.approvals.cancel(one.id, actor="ana")
            else:
                self.message.cancel()
            self.was_stopped |= how == "cancel" or not self.has_otherwise

    @rule()
    def open_gates(self):
        for gate in self.gates:
            self.pipeline.signal(gate, self.company.tenant, next(self.signals))

    @rule(mend=st.booleans(), amount=st.sampled_from([None, None, 150, 900_000]))
    def replay(self, mend=True, amount=None):
        if mend:
            self.company.probe.open(self.company.tenant)
        for letter in self.pipeline.dlq.peek():
            edit = [letter.payload | {"amount": amount}] if amount else []
            with suppress(NotFound, Conflict):
                if letter.error_type == "ReplayDiverged":
                    self.pipeline.dlq.delete(letter.message_id)
                else:
                    self.pipeline.dlq.replay(letter.message_id, *edit)

    @invariant()
    def every_call_has_its_approvals(self):
        eventually(self.is_at_rest)
        for one in self.open():
            self.asked.setdefault(one.id, self.approvals.get(one.id).data)
        calls = self.company.probe.read(self.company.tenant)
        for call in calls[self.checked :]:
            order = Order(**call["order"])
            if id := call.get("refused"):
                assert call["status"] == self.approvals.get(id).status != "APPROVED", call
                assert data_of(order) == self.asked[id], call
                continue
            for id in call["own"][-1:] if call["round"] else ():
                assert self.rounds.setdefault(id, call["round"]) == call["round"], call
            if call["lasts"] and call["own"]:
                assert self.acted_on.setdefault(call["key"], data_of(order)) == data_of(order), call
            assert len(call["own"]) >= call["needs"], call
            assert call["route"] in (None, size(order)), call
            assert {*call["own"], *order.approved_as, *order.approved_beside} <= {*self.standing}
            for approval in map(self.standing.get, call["own"] + order.approved_as):
                assert approval.status == "APPROVED"
                assert {**approval.data, "note": None} == {**data_of(order), "note": None}, call
                assert Decimal(approval.title) == order.amount
        self.checked = len(calls)

    def teardown(self):
        """Everyone agrees to one more change, so that whatever could go wrong is acted on."""
        try:
            for turn in range(20 if self.message else 0):
                self.every_call_has_its_approvals()
                if self.is_over():
                    break
                if self.open():
                    self.change(0, self.last_changes[turn % 2], is_edit=False)
                    self.approve_all()
                else:
                    self.open_gates()
                    self.replay()
            if self.message:
                assert self.is_over()
                assert not (self.was_stopped and self.message.result().is_success)
        finally:
            if self.message:
                self.pipeline.dlq.purge()
                with suppress(Conflict):
                    self.message.cancel()

    def open(self):
        return self.approvals.list(status="IN_PROGRESS").items[::-1]

    def some_open(self, pick):
        return [found[pick % len(found)]] if (found := self.open()) else []

    def is_over(self):
        state = self.pipeline.state()
        return not (state.open_messages or state.dlq_size)

    def is_at_rest(self):
        """Every open message waits for a person, a signal or its items."""
        statuses = [one.status for one in self.approvals.list() if not one.closed_at]
        stages = self.pipeline.stages()
        is_busy = any(stage.pending or stage.processing or stage.undoing for stage in stages)
        asking = sum(stage.awaiting_approval for stage in stages)
        return not is_busy and statuses == ["IN_PROGRESS"] * asking


def test_what_is_approved_is_what_is_done(new_site):
    examples = int(os.environ.get("TEST_EXAMPLES", "16"))
    with new_site("sqlite") as site:
        site.worker("tests.approval_stage.shapes:app")
        client = site.client(shapes.app)
        run_state_machine_as_test(
            lambda: Seam(site, client),
            settings=settings(
                max_examples=examples,
                stateful_step_count=8,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )
