"""The pure rules, over random circuits, org charts and actions."""

from copy import deepcopy
from dataclasses import replace
from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ecluse import Invalid
from ecluse.approvals.model.actions import Action, Verb
from ecluse.approvals.rules import judging
from ecluse.approvals.rules.dry_run import dry_run
from ecluse.approvals.rules.judging import allowed_actions
from ecluse.approvals.rules.preview import check_start
from tests.approvals.authority_model import AuthorityModel, absences_at
from tests.approvals.generated import (
    HOUR,
    IDS,
    START,
    absence,
    circuits,
    first_absences,
    ids,
    new_approval,
    orgs,
    person,
    roles,
)

DECISIONS = (Verb.APPROVE, Verb.REJECT)
picks, verdicts = st.integers(0, 7), st.sampled_from([Verb.APPROVE] * 7 + [Verb.REJECT])


class Approvals(RuleBasedStateMachine):
    @initialize(circuit=circuits, org=orgs(), away=first_absences, subject=st.sampled_from("ab"))
    def start(self, circuit, org, away, subject):
        self.org, self.now, self.events = replace(org, absences=away), START, []
        self.approval = new_approval(circuit, "a", subject)
        self.model = AuthorityModel(circuit, "a", subject)
        self.advance()

    @property
    def assignees(self):
        return self.approval.open_step.assignees if self.approval.open_step else ()

    def advance(self, *actions):
        before, assignees, untouched = self.approval, self.assignees, deepcopy(self.approval)
        self.approval, events = judging.advance(before, actions, self.org, self.now)
        self.events += events
        for event in events:
            self.check_authority(event, before)
            self.model.note(event, assignees, self.org)
        assert before == untouched
        assert not before.closed_at or self.approval == before
        for old, new in zip(before.steps, self.approval.steps, strict=True):
            assert old.status == "PENDING" or old == new
        assert judging.advance(self.approval, (), self.org, self.now) == (self.approval, [])
        return events

    def check_authority(self, event, before):
        model, facts = self.model, (event.step, self.org, self.now)
        if event.type in ("step.voted", "step.approved", "step.rejected"):
            assert event.actor in model.may_decide(*facts)
            assert event.authority[-1].person == event.actor
            assert model.explains(event.authority, *facts)
        if event.type == "step.delegated" and event.actor not in before.open_step.assignees:
            assert self.org.person(event.actor).is_admin
        if event.type == "step.timed_out" and not (step := self.step(event)).rule.is_optional:
            then = step.due_at - timedelta.resolution
            able = model.may_decide(event.step, self.org, then)
            assert any(not absences_at(one, self.org, then) for one in able)

    def step(self, event):
        return self.approval.steps[event.step - 1]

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
        if verb in DECISIONS:
            is_theirs = bool(step) and step.number == number and actor in step.assignees
            assert is_theirs == (not verdict.refusal)
        if actor in self.model.requesters:
            assert verdict.refusal or (verb, actor) == (Verb.CANCEL, "a")
        if verdict.type == "step.delegated" and not before.stuck:
            assert not self.approval.stuck
            assert self.approval.open_step.votes_needed == step.votes_needed

    def changed(self, id, **profile):
        people = self.org.people
        return replace(self.org, people={**people, id: people[id].model_copy(update=profile)})

    def reorganise(self, org):
        self.org = org
        assert not [event for event in self.advance() if event.type == "step.approved"]

    @rule(verb=verdicts, pick=picks)
    def an_assignee_decides(self, verb, pick):
        if people := self.assignees:
            self.act(verb, people[pick % len(people)], self.approval.current_step)

    @rule(pick=picks, to=ids)
    def an_assignee_delegates(self, pick, to):
        if people := self.assignees:
            self.act(Verb.DELEGATE, people[pick % len(people)], self.approval.current_step, to=to)

    @rule(verb=st.sampled_from([Verb.DELEGATE, Verb.RECALL]), actor=ids, to=ids, of=st.none() | ids)
    def someone_hands_over_or_recalls(self, verb, actor, to, of):
        self.act(verb, actor, self.approval.current_step, to=to, from_=of)

    @rule(verb=st.sampled_from(Verb), actor=ids, number=st.integers(0, 5), to=ids)
    def anyone_tries_anything(self, verb, actor, number, to):
        self.act(verb, actor, number, to=to)

    @rule(changed=ids.flatmap(person))
    def a_profile_changes(self, changed):
        self.reorganise(replace(self.org, people={**self.org.people, changed.id: changed}))

    @rule(id=ids, change=st.just({"active": False}) | st.fixed_dictionaries({"roles": roles}))
    def someone_leaves_or_gets_other_roles(self, id, change):
        self.reorganise(self.changed(id, **change))

    @rule(
        id=ids, stand_in=st.none() | ids, starts=st.integers(0, 2), hours=st.sampled_from([1, 90])
    )
    def someone_goes_away(self, id, stand_in, starts, hours):
        new = absence(self.now + starts * HOUR, hours, stand_in)
        kept = [one for one in self.org.absences.get(id, ()) if not one.overlaps(new)]
        theirs = sorted([*kept, new], key=lambda one: one.from_)
        self.reorganise(replace(self.org, absences={**self.org.absences, id: theirs}))

    @rule(hours=st.sampled_from([1, 2, 80]))
    def time_passes(self, hours):
        timer, self.now = self.approval.next_timer, self.now + hours * HOUR
        before = self.approval
        self.advance()
        assert self.approval == before or (timer and timer <= self.now)

    @rule(
        verb=verdicts,
        pick=picks,
        leaver=ids,
        how=st.sampled_from([{"active": False}, {"roles": []}]),
    )
    def a_vote_and_a_departure_give_the_same_in_either_order(self, verb, pick, leaver, how):
        if not (people := self.assignees):
            return
        number, voter, smaller = (
            self.approval.current_step,
            people[pick % len(people)],
            self.changed(leaver, **how),
        )
        vote = Action("vote", self.now, verb, voter, number)

        def play(*moves):
            approval, events = self.approval, []
            for actions, org in moves:
                approval, new = judging.advance(approval, actions, org, self.now)
                events += new
            step = approval.steps[number - 1]
            [verdict] = [event for event in events if event.action_id]
            return (step.status, step.acted_by, [one.actor for one in step.votes]), verdict

        vote_first, verdict = play(([vote], self.org), ([], smaller))
        stored = judging.check(self.approval, [], vote, self.org)
        assert play(([stored], smaller))[0] == vote_first  # The vote waited for a worker.
        departure_first, _ = play(([], smaller), ([vote], smaller))
        # It is another matter if the voter's own authority leaves with that person.
        sources = {mandate.person for mandate in verdict.authority}
        fills_in = verdict.authority[0].basis == "fallback" or self.approval.open_step.by_fallback
        if leaver not in sources and not (fills_in and absences_at(leaver, self.org, self.now)):
            assert vote_first == departure_first

    @invariant()
    def every_assignee_traces_to_someone_who_has_the_authority_now(self):
        if number := self.approval.current_step:
            assert set(self.assignees) <= self.model.may_decide(number, self.org, self.now)

    @invariant()
    def nothing_that_a_requester_does_changes_who_may_decide(self):
        """Their actions are refused in `act`. This covers their absences and stand-ins."""
        for stand_in in (None, *IDS[2::2]):
            theirs = [absence(self.now, 1, stand_in)] if stand_in else []
            absences = {**self.org.absences, **dict.fromkeys(self.model.requesters, theirs)}
            other, _ = judging.advance(
                self.approval, (), replace(self.org, absences=absences), self.now
            )
            assert [s.assignees for s in other.steps] == [s.assignees for s in self.approval.steps]

    @invariant()
    def nobody_has_a_hand_in_two_votes_of_a_step(self):
        for step in self.approval.steps:
            people = [mandate.person for vote in step.votes for mandate in vote.authority]
            assert len(people) == len(set(people))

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
TestApprovals.settings = settings(max_examples=150, stateful_step_count=25)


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
