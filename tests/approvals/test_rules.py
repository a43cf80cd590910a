"""The pure rules, over random circuits, org charts and actions."""

from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ecluse import Circuit, Department, Invalid, Person
from ecluse.approvals.directory.org import Absence, OrgChart
from ecluse.approvals.model.actions import Action, Verb
from ecluse.approvals.rules import judging
from ecluse.approvals.rules.dry_run import dry_run
from ecluse.approvals.rules.permissions import allowed_actions
from ecluse.approvals.rules.preview import Request, check_start, draft

START, HOUR = datetime(2030, 1, 4, tzinfo=UTC), timedelta(hours=1)
IDS = list("abcdefg")
ids, rarely = st.sampled_from(IDS), st.sampled_from([False] * 4 + [True])
roles = st.sampled_from([["R"], ["R", "WORKFLOW_ADMIN"], ["HR_MANAGER"], ["R", "HR_MANAGER"], []])
groups = st.sampled_from([{"approver_type": "ROLE", "role": "R"}, {"approver_type": "HR_MANAGER"}])
approvers = groups | st.sampled_from(
    [
        {"approver_type": "DIRECT_MANAGER"},
        {"approver_type": "DIRECT_MANAGER", "level": 2},
        {"approver_type": "DEPARTMENT_HEAD"},
        {"approver_type": "SPECIFIC_USER", "user": "c"},
    ]
)


def person(id):
    active = rarely.map(lambda left: not left)
    return st.builds(
        Person, id=st.just(id), manager=ids, department=st.just("d"), roles=roles, active=active
    )


@st.composite
def orgs(draw):
    return OrgChart({id: draw(person(id)) for id in IDS}, {"d": Department(id="d", head=draw(ids))})


@st.composite
def steps(draw):
    step = {"name": "s", "fallback": draw(st.none() | approvers), "is_optional": draw(rarely)}
    if draw(rarely):
        step["when"] = [{"field": "amount", "op": ">", "value": draw(st.sampled_from([1, 9]))}]
    if draw(rarely):
        return step | draw(approvers) | {"notify_only": True}
    if draw(rarely):
        step["escalate"] = {"after": HOUR, "to": draw(approvers)}
    step |= draw(
        st.sampled_from(
            [{}, {"due_in": 3 * HOUR}, {"due_in_working_days": 1}, {"remind_every": HOUR}]
        )
    )
    step["on_rejection"] = draw(st.sampled_from(["STOP", "RETURN_TO_SUBMITTER", "SKIP"]))
    quorum = draw(st.sampled_from(["any", "any", "all", 2]))
    return step | draw(approvers if quorum == "any" else groups) | {"quorum": quorum}


circuits = st.builds(
    Circuit,
    entity_type=st.just("E"),
    steps=st.lists(steps(), min_size=1, max_size=4),
    distinct_approvers=st.booleans(),
)


def new_approval(circuit, initiator, subject=None, amount=5):
    request = Request(
        entity_type="E", entity_id="1", circuit="c", subject=subject, data={"amount": amount}
    )
    return draft("t", circuit.as_version("c", 1, False, START), request, initiator, START)


class Approvals(RuleBasedStateMachine):
    @initialize(circuit=circuits, org=orgs(), subject=st.sampled_from("ab"))
    def start(self, circuit, org, subject):
        self.org, self.now, self.events = org, START, []
        self.approval = new_approval(circuit, "a", subject)
        self.advance()

    def advance(self, *actions):
        before, untouched = self.approval, deepcopy(self.approval.steps[0].delegations)
        self.approval, events = judging.advance(before, actions, self.org, self.now)
        self.events += events
        assert before.steps[0].delegations == untouched
        assert not before.closed_at or self.approval == before
        for old, new in zip(before.steps, self.approval.steps, strict=True):
            assert old.status == "PENDING" or old == new
        assert judging.advance(self.approval, (), self.org, self.now) == (self.approval, [])
        return events

    def act(self, verb, actor, number, **fields):
        action = Action(str(len(self.events)), self.now, verb, actor, number, **fields)
        before, step = self.approval, self.approval.open_step
        offered = verb in allowed_actions(before, self.org.person(actor), self.org, self.now)
        try:
            judging.check(before, [], action, self.org)
            refused_early = False
        except judging.REFUSALS:
            refused_early = True
        [verdict] = [event for event in self.advance(action) if event.action_id == action.id]
        assert bool(verdict.refusal) == refused_early
        assert self.approval == before if verdict.refusal else offered
        if verb in (Verb.APPROVE, Verb.REJECT):
            is_theirs = bool(step) and step.number == number and actor in step.assignees
            assert is_theirs == (not verdict.refusal)
            assert verdict.refusal or self.org.person(actor).active

    @rule(verb=st.sampled_from([Verb.APPROVE] * 5 + [Verb.REJECT]), pick=st.integers(0, 6))
    def an_assignee_decides(self, verb, pick):
        if (step := self.approval.open_step) and step.assignees:
            self.act(verb, step.assignees[pick % len(step.assignees)], step.number)

    @rule(actor=ids, to=ids, giver=st.none() | ids)
    def someone_delegates(self, actor, to, giver):
        self.act(Verb.DELEGATE, actor, self.approval.current_step, to=to, from_=giver)

    @rule(verb=st.sampled_from(Verb), actor=ids, number=st.integers(0, 5), to=ids)
    def anyone_tries_anything(self, verb, actor, number, to):
        self.act(verb, actor, number, to=to)

    @rule(changed=ids.flatmap(person))
    def the_directory_changes(self, changed):
        self.org = replace(self.org, people={**self.org.people, changed.id: changed})
        assert not [event for event in self.advance() if event.type == "step.approved"]

    @rule(id=ids, stand_in=st.none() | ids, starts=st.integers(0, 1))
    def someone_goes_away(self, id, stand_in, starts):
        absence = Absence(
            from_=self.now + starts * HOUR, until=self.now + 2 * HOUR, stand_in=stand_in
        )
        self.org = replace(self.org, absences={**self.org.absences, id: absence})
        self.advance()

    @rule(hours=st.sampled_from([1, 2, 80]))
    def time_passes(self, hours):
        timer, self.now = self.approval.next_timer, self.now + hours * HOUR
        before = self.approval
        self.advance()
        assert self.approval == before or (timer and timer <= self.now)

    @invariant()
    def the_initiator_and_the_subject_never_decide(self):
        for step in self.approval.steps:
            involved = {step.acted_by, *step.assignees, *(vote.actor for vote in step.votes)}
            assert involved.isdisjoint({self.approval.initiator, self.approval.subject})

    @invariant()
    def steps_close_in_order(self):
        waiting = [step.number for step in self.approval.steps if step.status == "PENDING"]
        last = len(self.approval.steps)
        assert waiting == list(range(self.approval.current_step or last + 1, last + 1))
        numbers = [event.step for event in self.events if event.step and not event.refusal]
        assert numbers == sorted(numbers)
        closings = [event for event in self.events if event.type == "approval.closed"]
        assert len(closings) == (not waiting)

    @invariant()
    def a_person_and_a_seat_vote_once(self):
        groups = [step.votes for step in self.approval.steps]
        assert all(len({vote.seat for vote in votes}) == len(votes) for votes in groups)
        if self.approval.distinct_approvers:
            groups = [sum(groups, ())]
        assert all(len({vote.actor for vote in votes}) == len(votes) for votes in groups)

    @invariant()
    def an_open_step_has_someone_or_is_shown_as_stuck(self):
        if step := self.approval.open_step:
            assert step.assignees or (self.approval.stuck and step.due_at is None)
            assert not step.due_at or step.due_at > self.now

    @invariant()
    def approved_means_that_each_required_step_was_passed(self):
        for step in self.approval.steps if self.approval.status == "APPROVED" else ():
            rule = step.rule
            if step.status == "APPROVED":
                assert len(step.votes) >= (2 if rule.quorum == 2 else 1)
                assert not step.due_at or step.acted_at < step.due_at
            elif not (rule.is_optional or rule.notify_only):
                left_out = rule.when and rule.when[0].value > self.approval.data["amount"]
                assert left_out or (rule.on_rejection == "SKIP" and step.acted_by)


TestApprovals = Approvals.TestCase
TestApprovals.settings = settings(max_examples=150, stateful_step_count=20)


@settings(max_examples=100)
@given(circuits, orgs())
def test_a_dry_run_agrees_with_real_starts(circuit, org):
    refusals = {}
    for id in (id for id in IDS if org.person(id).active):
        try:
            check_start(new_approval(circuit, id, amount=10), org)
        except Invalid as refusal:
            refusals[id] = refusal.details["step"]
    assert {gap.person: gap.step for gap in dry_run(circuit, org).finds_nobody} == refusals
