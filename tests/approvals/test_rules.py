"""The pure rules, over random circuits, org charts and actions."""

import math
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from itertools import dropwhile, product

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from ecluse import Forbidden, Invalid
from ecluse.approvals.directory.absences import left_by_withdrawal
from ecluse.approvals.model.actions import Action, Verb
from ecluse.approvals.model.state import MAIN
from ecluse.approvals.rules import hiding, judging
from ecluse.approvals.rules.dry_run import dry_run
from ecluse.approvals.rules.judging import allowed_actions
from ecluse.approvals.rules.permissions import check_own_profile
from ecluse.approvals.rules.preview import check_start
from ecluse.approvals.rules.staffing import look_ahead
from tests.approvals.authority_model import AuthorityModel, absences_at
from tests.approvals.generated import (
    CENTRES,
    HOUR,
    IDS,
    SALARY,
    START,
    absence,
    amounts,
    centres,
    circuits,
    data_with,
    first_absences,
    ids,
    limits,
    new_approval,
    orgs,
    person,
    roles,
)

DECISIONS = (Verb.APPROVE, Verb.REJECT)
AS_INITIATOR = (Verb.CANCEL, Verb.AMEND, Verb.REVOKE)
picks, verdicts = st.integers(0, 7), st.sampled_from([Verb.APPROVE] * 7 + [Verb.REJECT])
requesters = st.sampled_from([("a", "a"), ("a", "b"), (None, "b")])


class Approvals(RuleBasedStateMachine):
    @initialize(circuit=circuits, org=orgs(), away=first_absences, by=requesters, lines=centres)
    def start(self, circuit, org, away, by, lines):
        self.org, self.now, self.events = replace(org, absences=away), START, []
        self.approval = new_approval(circuit, *by, centres=lines)
        self.model = AuthorityModel(circuit, *by, lines)
        self.limits, self.could_decide, self.lines_voted = {}, {}, {}
        self.advance()

    @property
    def assignees(self):
        return self.approval.open_step.assignees if self.approval.open_step else ()

    def advance(self, *actions):
        before, assignees, untouched = self.approval, self.assignees, deepcopy(self.approval)
        self.approval, events = judging.advance(before, actions, self.org, self.now)
        self.events += events
        self.model.centres = [line["centre"] for line in self.approval.data["lines"]]
        self.note_who_is_asked_again(before, events)
        editor = None
        for event in events:
            self.check_authority(event, before)
            self.model.note(event, assignees, self.org)
            if event.type == "step.edited" and self.voids_votes(before):
                self.model.voters.clear()
                editor = event.actor
            elif editor and event.type == "step.voted" and not self.step(event).votes:
                self.model.voters[event.step].discard(editor)  # Their chain begins again.
        assert before == untouched
        assert (
            not before.closed_at or replace(self.approval, revoked_at=before.revoked_at) == before
        )
        is_revised = self.approval.revision > before.revision
        assert is_revised == (self.approval.data != before.data)
        for old, new in zip(before.steps, self.approval.steps, strict=True):
            assert old.status == "PENDING" or old == new or is_revised
            assert set(old.added) <= set(new.added)
        assert judging.advance(self.approval, (), self.org, self.now) == (self.approval, [])
        return events

    def voids_votes(self, before):
        return not before.open_step.rule.edit_keeps_votes

    def note_who_is_asked_again(self, before, events):
        """But for new data, only an added approver whom the step now names loses a vote."""
        types = {event.type for event in events}
        if "approval.amended" in types or ("step.edited" in types and self.voids_votes(before)):
            votes = (vote for step in self.approval.steps for vote in step.votes)
            assert all(vote.revision == self.approval.revision for vote in votes)
            return
        for old, new in zip(before.steps, self.approval.steps, strict=True):
            for vote in (one for one in old.votes if one.actor not in {v.actor for v in new.votes}):
                own = (self.model.named(one, self.org) for one in old.rule.all_of or [old.rule])
                assert vote.part in {f"added:{person}" for person in set().union(*own)}
                self.model.voters[old.number].discard(vote.actor)

    def check_authority(self, event, before):
        model, facts = self.model, (event.step, self.org, self.now)
        if event.type in ("step.voted", "step.approved", "step.rejected"):
            assert event.actor in model.may_decide(*facts)
            assert event.authority[-1].person == event.actor
            assert event.actor not in {mandate.granted_by for mandate in event.authority}
            assert model.explains(event.authority, *facts)
            if self.step(event).rule.until:
                self.note_limit(event)
            if self.step(event).rule.has_owners:
                self.note_lines(event, before)
        if event.type in ("step.delegated", "step.approver_added"):
            assert (
                event.actor in before.open_step.assignees or self.org.person(event.actor).is_admin
            )
        if event.type == "step.approved" and self.step(event).rule.until:
            assert self.is_covered(self.step(event))
        if event.type == "step.timed_out" and not (step := self.step(event)).rule.is_optional:
            then = step.due_at - timedelta.resolution
            able = model.may_decide(event.step, self.org, then)
            assert any(not absences_at(one, self.org, then) for one in able)

    def is_covered(self, step):
        """By a limit that one of its signers had, or by the fallback."""
        signed = [self.limits[step.number, vote.actor] for vote in step.votes]
        return max(signed) >= abs(self.approval.data["amount"])

    def has_each_owner(self, step):
        ways = product(*(self.lines_voted[step.number, vote.actor] for vote in step.votes))
        return any(set(self.model.centres) <= set().union(*way) for way in ways)

    def note_limit(self, event):
        """The highest of those for whom a vote spoke. A fallback or an escalation has none."""
        first = event.authority[0]
        people = [self.org.person(mandate.person) for mandate in event.authority]
        limits = [person.attributes.get("limit") for person in people]
        is_vouched = first.basis in ("fallback", "escalation", "administrator")
        numbers = [limit for limit in limits if isinstance(limit, int)]
        if is_vouched and (first.basis == "fallback" or self.step(event).rule.fallback):
            numbers.append(math.inf)
        elif is_vouched:
            line = self.model.named(self.step(event).rule, self.org)
            theirs = (self.org.person(one).attributes.get("limit") for one in line)
            numbers += [limit for limit in theirs if isinstance(limit, int)]
        self.limits[event.step, event.actor] = max(numbers, default=0)

    def note_lines(self, event, before):
        """Each set of departments that a vote may be for: those of one head, and of none."""
        first, heads = event.authority[0], {id: self.org.departments[id].head for id in CENTRES}
        gone = {
            *before.arrangers,
            *(one.person for v in before.open_step.votes for one in v.authority),
        }
        gone |= {id for id in IDS if not self.model.is_fit(id, event.step, self.org)}
        fallback = self.step(event).rule.fallback
        signers = (
            [first.person] if first.basis == "approver" else [] if first.basis == "added" else IDS
        )
        self.lines_voted[event.step, event.actor] = [
            {
                id
                for id, head in heads.items()
                if head == signer
                or (
                    head in gone
                    and fallback
                    and (
                        first.basis != "approver" or signer in self.model.named(fallback, self.org)
                    )
                )
            }
            for signer in signers
        ] or [set()]

    def step(self, event):
        return self.approval.steps[event.step - 1]

    def steps_within_reach(self, person):
        """Those that name them, that they have had, or that a preview would now give them."""
        approval, reach = self.approval, set()
        for step in approval.steps:
            own = [] if step.rule.until else step.rule.all_of or [step.rule]
            people = step.people.union(*(self.model.named(one, self.org) for one in own))
            if step.applies and step.status == "PENDING":
                seats = look_ahead(approval, step, self.org, self.now).staffing.seats
                people = people.union(*({seat.owner, *seat.people} for seat in seats))
            reach |= {step.number} if person in people else set()
        return reach

    def seats_of(self, reader):
        facts = self.org, self.now
        return hiding.seen_by(reader, self.approval, [], [Verb.APPROVE], facts).seats

    def act(self, verb, actor, number, **fields):
        seat = next((seat.id for seat in self.seats_of(actor) if not fields.get("from_")), None)
        given = {"seat": seat} | fields
        action = Action(str(len(self.events)), self.now, verb, actor, number, **given)
        before, step = self.approval, self.approval.open_step
        offered = verb in allowed_actions(before, self.org.person(actor), self.org, self.now)
        try:
            judging.check(before, [], action, self.org)
            refused_early = False
        except judging.REFUSALS:
            refused_early = True
        could_decide = self.steps_within_reach(actor)
        [verdict] = [event for event in self.advance(action) if event.action_id == action.id]
        is_arranging = verdict.type in ("step.delegated", "step.recalled", "step.approver_added")
        if is_arranging and self.org.person(actor).is_admin:
            self.could_decide.setdefault(actor, could_decide)
        assert bool(verdict.refusal) == refused_early
        assert self.approval == before if verdict.refusal else offered
        if verb in DECISIONS and fields.keys() <= {"to", "comment"}:
            is_theirs = bool(step) and step.number == number and actor in step.assignees
            assert is_theirs == (not verdict.refusal)
        if actor in self.model.requesters:
            assert (
                verdict.refusal or verb is Verb.COMMENT or (actor == "a" and verb in AS_INITIATOR)
            )
        if verdict.type in ("step.delegated", "step.approver_added") and not before.stuck:
            assert not self.approval.stuck
            assert self.approval.open_step.votes_needed == step.votes_needed
        if verdict.type in ("step.delegated", "step.recalled", "step.approver_added"):
            is_theirs = actor in (*step.assignees, *(one.giver for one in step.delegations))
            assert is_theirs or actor not in self.approval.steps[step.number - 1].assignees
        if verdict.type in ("approval.commented", "approval.revoked"):
            assert (self.approval.steps, self.approval.status) == (before.steps, before.status)
        if verdict.type == "approval.amended":
            assert not any(step.votes for step in self.approval.steps)
        return verdict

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
        self.act(verb, actor, number, to=to, comment="why")

    @rule(pick=picks, to=ids)
    def an_assignee_adds_an_approver(self, pick, to):
        if people := self.assignees:
            self.act(
                Verb.ADD_APPROVER, people[pick % len(people)], self.approval.current_step, to=to
            )

    @rule(pick=picks, has_voted=st.booleans())
    def an_added_approver_becomes_one_of_the_step_s_own(self, pick, has_voted):
        if not (step := self.approval.open_step) or step.added:
            return
        outside = sorted({*IDS} - self.model.owners(step.number, self.org) - self.model.requesters)
        if not outside:
            return
        self.an_assignee_adds_an_approver(pick, to := outside[pick % len(outside)])
        if not self.approval.open_step.added:
            return
        if has_voted:
            self.act(Verb.APPROVE, to, step.number)
        self.reorganise(self.changed(to, roles=["R", "HR_MANAGER"]))
        self.reorganise(self.changed(self.model.subject, manager=to))
        step, rule = self.approval.steps[step.number - 1], step.rule
        is_theirs = to in self.model.named(rule, self.org) and not (rule.until or step.delegations)
        if is_theirs and rule.quorum == "any" and not absences_at(to, self.org, self.now):
            assert not (step is self.approval.open_step and self.approval.stuck)
            if not has_voted:
                assert self.act(Verb.APPROVE, to, step.number).type == "step.approved"

    @rule(actor=st.just("a") | ids, amount=amounts, lines=st.none() | centres)
    def someone_amends(self, actor, amount, lines):
        self.act(Verb.AMEND, actor, None, data=data_with(amount, lines or self.model.centres))

    @rule(centre=st.sampled_from(CENTRES), head=ids)
    def a_department_gets_another_head(self, centre, head):
        new = self.org.departments[centre].model_copy(update={"head": head})
        self.reorganise(replace(self.org, departments={**self.org.departments, centre: new}))

    @rule(pick=picks, data=st.fixed_dictionaries({"amount": amounts}) | st.just({"salary": 1}))
    def an_assignee_edits(self, pick, data):
        if people := self.assignees:
            step, old = self.approval.open_step, self.approval.data
            self.act(Verb.APPROVE, people[pick % len(people)], step.number, data=data)
            assert {key for key in old if old[key] != self.approval.data[key]} <= {
                *step.rule.editable
            }
            after = self.approval.steps[step.number - 1]
            assert after.applies
            assert set(after.waived) <= set(step.waived)

    @rule(votes=st.lists(st.tuples(picks, amounts), min_size=2, max_size=5))
    def several_approve_and_edit_where_they_may(self, votes):
        """Single votes seldom get far enough for an edit to reopen a step."""
        for pick, amount in votes:
            if (step := self.approval.open_step) and step.rule.editable:
                self.an_assignee_edits(pick, {"amount": amount})
            else:
                self.an_assignee_decides(Verb.APPROVE, pick)

    @rule(verb=verdicts, pick=picks)
    def an_assignee_decides_from_an_old_page(self, verb, pick):
        if (people := self.assignees) and (seen := self.approval.revision - 1):
            voter, number = people[pick % len(people)], self.approval.current_step
            assert self.act(verb, voter, number, revision=seen).refusal.code == "stale_data"

    @rule(verb=st.sampled_from([Verb.COMMENT, Verb.REVOKE]), actor=st.just("a") | ids)
    def someone_comments_or_revokes(self, verb, actor):
        verdict = self.act(verb, actor, None, comment="why")
        if verdict.type == "approval.revoked":
            assert actor == self.approval.initiator or self.org.person(actor).is_admin
            assert self.approval.status == "APPROVED"

    @rule(id=ids, change=st.fixed_dictionaries({"manager": ids}, optional={"attributes": limits}))
    def the_company_is_reorganised(self, id, change):
        self.reorganise(self.changed(id, **change))

    @rule(reader=ids)
    def a_hidden_field_reaches_only_those_who_had_a_step_that_shows_it(self, reader):
        seen = hiding.seen_by(reader, self.approval, self.events, [], (self.org, self.now))
        had = {e.step for e in self.events if not e.refusal and reader in (*e.assignees, e.to)}
        had |= {e.step for e in self.events if reader in (one.person for one in e.authority)}
        hides = [self.approval.steps[number - 1].rule.hide for number in had]
        if reader in self.model.requesters:
            assert seen.data["salary"] == SALARY
        elif any(step.rule.hide for step in self.approval.steps):
            is_shown, step = SALARY in seen.model_dump_json(), self.approval.open_step
            assert not is_shown or not (all(hides) or reader in self.approval.dismissed)
            assert is_shown or reader not in self.assignees or step.rule.hide

    @rule(changed=ids.flatmap(person))
    def a_profile_changes(self, changed):
        self.reorganise(replace(self.org, people={**self.org.people, changed.id: changed}))

    @rule(id=ids, change=st.just({"active": False}) | st.fixed_dictionaries({"roles": roles}))
    def someone_leaves_or_gets_other_roles(self, id, change):
        self.reorganise(self.changed(id, **change))

    @rule(
        id=ids, stand_in=st.none() | ids, starts=st.integers(0, 2), hours=st.sampled_from([1, 90])
    )
    def someone_goes_away(self, id, stand_in, starts, hours, booked_by=None):
        new = absence(self.now + starts * HOUR, hours, stand_in, booked_by)
        old = self.org.absences.get(id, ())
        gone = [one for one in old if one.overlaps(new) and not one.withdrawn_by]
        kept = [*(one for one in old if one not in gone), *left_by_withdrawal(id, gone, booked_by)]
        theirs = sorted([*kept, new], key=lambda one: one.from_)
        self.reorganise(replace(self.org, absences={**self.org.absences, id: theirs}))

    @rule(actor=ids, pick=picks, stand_in=st.none() | ids, is_own_stand_in=st.booleans())
    def an_administrator_books_an_assignee_s_absence(self, actor, pick, stand_in, is_own_stand_in):
        people, number = self.assignees, self.approval.current_step
        if not people or actor in (*people, *self.approval.open_step.awaited):
            return
        theirs = (*people, *self.approval.open_step.awaited)
        away = theirs[pick % len(theirs)]
        self.someone_goes_away(away, actor if is_own_stand_in else stand_in, 0, 90, actor)
        if self.approval.current_step == number:
            assert actor not in self.assignees
            assert actor not in self.model.requesters or self.assignees == people

    @rule(verb=st.sampled_from([Verb.DELEGATE, Verb.ADD_APPROVER]), actor=ids, to=ids, on=ids)
    def an_administrator_gives_a_seat_that_may_come_round_to_them(self, verb, actor, to, on):
        self.reorganise(
            self.changed(actor, roles=[*self.org.person(actor).roles, "WORKFLOW_ADMIN"])
        )
        self.act(verb, actor, self.approval.current_step, to=to)
        self.act(Verb.DELEGATE, to, self.approval.current_step, to=on)
        self.someone_goes_away(on, actor, 0, 90)
        if actor in self.assignees:
            self.act(Verb.APPROVE, actor, self.approval.current_step)

    @rule(pick=picks)
    def an_administrator_in_the_fallback_arranges_and_people_then_go_away(self, pick):
        if not ((step := self.approval.open_step) and step.rule.fallback):
            return
        fit = {one for one in IDS if self.model.is_fit(one, step.number, self.org)} - step.people
        for actor in sorted(fit & self.model.named(step.rule.fallback, self.org))[:1]:
            roles = [*self.org.person(actor).roles, "WORKFLOW_ADMIN"]
            self.reorganise(self.changed(actor, roles=roles))
            for to in sorted(fit - {actor})[:2]:
                self.act([Verb.DELEGATE, Verb.ADD_APPROVER][pick % 2], actor, step.number, to=to)
            for away in (*step.assignees, *self.assignees):
                self.someone_goes_away(away, None, 0, 90)

    @rule(changed=ids.flatmap(person))
    def someone_edits_their_own_profile(self, changed):
        old, people = self.org.person(changed.id), self.assignees
        with suppress(Forbidden):
            new = changed.model_copy(update={"active": old.active})
            check_own_profile(old.id, old, new)
            self.reorganise(replace(self.org, people={**self.org.people, old.id: new}))
        assert self.assignees == people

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
        step = self.approval.open_step
        part, _ = step.seats.get(voter, (MAIN, voter))
        if part not in step.first_asked.get(voter, [part]):
            return  # With no seat named, it would be stale.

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
        # So it is if the vote is cast for the turn of a manager who leaves.
        sources |= {key.removeprefix("manager:") for key in self.approval.open_step.parts}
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
    def whoever_arranged_who_decides_gains_no_step_whatever_follows(self):
        for one in self.could_decide.keys() & self.assignees:
            assert self.approval.current_step in self.could_decide[one]

    @invariant()
    def a_former_delegate_is_not_awaited_in_anothers_place(self):
        if step := self.approval.open_step:
            former = {*step.dismissed} & {*step.awaited} - self.model.owners(step.number, self.org)
            assert not any(self.org.person(one).active for one in former)

    @invariant()
    def nobody_has_a_hand_in_two_votes_of_a_step(self):
        for step in self.approval.steps:
            people = [mandate.person for vote in step.votes for mandate in vote.authority]
            assert len(people) == len(set(people))

    @invariant()
    def the_initiator_and_the_subject_never_decide(self):
        for step in self.approval.steps:
            involved = {step.acted_by, *step.assignees, *(vote.actor for vote in step.votes)}
            assert involved.isdisjoint(self.model.requesters)

    @invariant()
    def steps_close_in_order(self):
        """Only a change of the data goes back."""
        waiting = [step.number for step in self.approval.steps if step.status == "PENDING"]
        last = len(self.approval.steps)
        if self.approval.revision == 1:
            assert waiting == list(range(self.approval.current_step or last + 1, last + 1))
        opened = [e for e in self.events if e.type in ("step.assigned", "step.skipped")]
        for revision in {event.revision for event in opened}:
            numbers = [event.step for event in opened if event.revision == revision]
            edited = {
                e.step for e in self.events if (e.type, e.revision) == ("step.edited", revision)
            }
            numbers = list(dropwhile(edited.__contains__, numbers))
            assert numbers == sorted(numbers)
        closings = [event for event in self.events if event.type == "approval.closed"]
        assert len(closings) == (not waiting)

    @invariant()
    def a_person_and_a_seat_vote_once(self):
        groups = [step.votes for step in self.approval.steps]
        assert all(
            len({(vote.part, vote.seat) for vote in votes}) == len(votes) for votes in groups
        )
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
                parts = [vote.part for vote in step.votes]
                own = [vote for vote in step.votes if not vote.part.startswith("added:")]
                assert len(own) >= (2 if rule.quorum == 2 else 1)
                joined = {mandate.person for vote in own for mandate in vote.authority}
                assert all(f"added:{a.person}" in parts or a.person in joined for a in step.added)
                if self.applies(rule):
                    assert not rule.until or self.is_covered(step)
                    assert not rule.has_owners or self.has_each_owner(step)
                    for review in filter(self.applies, rule.all_of or ()):
                        assert parts.count(f"review:{review.name}") >= review.fewest_votes
                assert not step.due_at or step.acted_at < step.due_at
            elif not (rule.is_optional or rule.notify_only):
                assert not self.applies(rule) or (rule.on_rejection == "SKIP" and step.acted_by)

    def applies(self, rule):
        return not rule.when or rule.when[0].value < self.approval.data["amount"]


TestApprovals = Approvals.TestCase
TestApprovals.settings = settings(max_examples=150, stateful_step_count=25)


@settings(max_examples=100)
@given(circuits, orgs())
def test_a_dry_run_agrees_with_real_starts(circuit, org):
    assume(not any(one.until or one.has_owners for one in circuit.steps))  # These depend on data.
    refusals = {}
    for id in (id for id in IDS if org.person(id).active):
        try:
            check_start(new_approval(circuit, id, amount=10), org)
        except Invalid as refusal:
            refusals[id] = refusal.details["step"]
    assert {gap.person: gap.step for gap in dry_run(circuit, org).finds_nobody} == refusals
