"""Pipelines that Hypothesis draws, and the outside world that their handlers act on.

A payload says `who` it is: "3" for the fourth message, and "3/pages/0" for one of its items. It
keeps that name over replays, so the world can tell when something is done twice.
"""

import zlib
from collections import Counter, defaultdict
from itertools import count
from operator import add

from hypothesis import strategies as st

from ecluse import (
    ApprovalRequest,
    Backoff,
    Budget,
    Drop,
    PermanentError,
    Pipeline,
    RetryLater,
    Skip,
)

TIMEOUT = 100
BUDGET = Budget("drawn", 6, per=20)
_OPTIONS = st.fixed_dictionaries(
    {"concurrency": st.integers(1, 3), "queue_size": st.sampled_from([2, 5, 10_000])}
)
_CALLS = st.tuples(
    st.just("call"),
    _OPTIONS,
    st.booleans(),
    st.sampled_from([{}, {}, {}, {"batch_size": 3}, {"concurrency_per_key": 1}]),
    st.sampled_from([None, None, "fixed", "by input"]),
)
_LEAVES = st.one_of(_CALLS, _CALLS, _CALLS, st.tuples(st.sampled_from(["wait", "delay"]), _OPTIONS))


def _shapes(depth, may_refuse=True):
    """Outside maps and routes, the last shape may be an approval that has an `otherwise`."""
    if depth:
        kinds = st.sampled_from(["map", "map", "route", "approval"])
        holder = st.tuples(kinds, _OPTIONS, _shapes(depth - 1, may_refuse=False))
        loop = st.tuples(st.just("loop"), _OPTIONS, _shapes(depth - 1, may_refuse), st.booleans())
        line = st.lists(
            st.one_of(_LEAVES, _CALLS, holder, loop), min_size=depth, max_size=depth + 2
        )
    else:
        line = st.lists(_LEAVES, min_size=1, max_size=2)
    routes = st.lists(_CALLS, min_size=1, max_size=1)
    ending = st.lists(
        st.tuples(st.just("approval"), _OPTIONS, routes, routes), max_size=int(may_refuse)
    )
    return st.builds(add, line, ending)


shapes = _shapes(2)


class World:
    """Handlers' effects, kept by idempotency key as a payment provider keeps them.

    Until it is `mended`, some handlers and some undos fail for good.
    """

    def __init__(self, seed, *, mended=False, clock=float):
        self.seed, self.mended, self.clock = seed, mended, clock
        # When each call under the budget was made, and what it spent.
        self.spending = []
        # By who and visit to a stage: the key of the effect that stands. And which have an undo.
        self.effects, self.undoable = {}, set()
        self.undone_keys, self.owners = set(), {}
        # By stage, whom it was called for, in order.
        self.calls = defaultdict(list)
        # The messages for which, or for whose items, any handler or undo was called, in order.
        self.called = []
        # The stages and keys of the waits that messages have come to.
        self.waits = set()
        # By stage and key, the rounds in which a signal ended a wait. And whom each visit has seen.
        self.heard, self.seen = defaultdict(set), set()
        # By a message's id, the results that `on_end` has heard.
        self.ends = defaultdict(list)
        # By the id of a message or an item, what its calls gave to `ctx.progress`, in order.
        self.reports = defaultdict(list)
        # By message, how often its routes, loops, items and requests have changed their minds.
        # And by who and visit to a stage, the choice on which a stage with no undo has acted.
        self.moods, self.acted_on = Counter(), {}
        # A handler's exception would only fail its attempt, so broken promises are listed.
        self.faults = []

    def pipeline(self, shapes, version=0):
        """A later `version` has more stages, which change nothing, as near its end as can be.

        It also has the routes that the first may lack.
        """
        self.lacks_routes = not (version or self.mended) and self.seed % 7 < 3
        added = [("nothing", {}, number) for number in range(version)]
        end = len(shapes)
        while end and shapes[end - 1][0] in ("approval", "loop"):  # No stage follows a refusal.
            end -= 1
        outer = Pipeline(
            "drawn",
            on_end=lambda end: self.ends[end.message_id].append(end),
            keep_inputs=self.seed % 4 > 0,
        )
        return self._build("drawn", [*shapes[:end], *added, *shapes[end:]], count(), outer)

    def begin_again(self):
        """Let every effect happen once more, but under no key that has been used."""
        self.mended = True
        self.undone_keys |= self.owners.keys()
        self.effects.clear()
        self.acted_on.clear()

    def _luck(self, *facts):
        return zlib.crc32(repr((self.seed, *facts)).encode()) % 16

    def _mood(self, name, job):
        """Each change of mind alters about a third of a message's choices."""
        mood = self.moods[job["who"].partition("/")[0]]
        return int(mood > 0 and self._luck("mood", name, job["who"], mood) < 6)

    def _act_on(self, choice, name, job, ctx):
        if self.acted_on.setdefault((job["who"], _visit(name, ctx)), choice) != choice:
            self.faults.append(f"{name} led {job['who']} to act on two choices")
        return job

    def _build(self, title, shapes, numbers, start=None):
        pipeline = start or Pipeline(title)
        for kind, options, *rest in shapes:
            name = f"added{rest.pop()}" if kind == "nothing" else f"s{next(numbers)}"
            options = {**options, "backoff": Backoff(1, 1, 1)}
            getattr(self, f"_add_{kind}")(pipeline, name, options, numbers, *rest)
        return pipeline

    def _add_nothing(self, pipeline, name, *_):
        pipeline.stage(name, lambda job: job)

    def _add_call(self, pipeline, name, options, _, has_undo, extra, pricing):
        def cost(job):
            luck = self._luck("cost", name, job["who"])
            return BUDGET.amount + 1 if luck == 15 and not self.mended else luck % 5

        def one(job, ctx):
            if pricing:
                spent = 2 if pricing == "fixed" else cost(job)
                if spent and self._luck("spent", name, job["who"]) < 4:
                    ctx.spent(spent := spent - 1)
                self.spending.append((self.clock(), spent))
            return self._call(name, job, ctx)

        def batch(jobs, contexts):
            return [_caught(one, *given) for given in zip(jobs, contexts, strict=True)]

        def undo(job, output, ctx):
            self._undo(_visit(name, ctx), job["who"], ctx)

        if has_undo:
            self.undoable.add(name)
        if pricing:
            options |= {"budget": BUDGET, "cost": 2 if pricing == "fixed" else cost}
        handler = batch if "batch_size" in extra else one
        pipeline.stage(name, handler, undo=undo if has_undo else None, **options, **extra)

    def _add_wait(self, pipeline, name, options, _):
        def key(job):
            self.waits.add((name, job["who"]))
            return job["who"]

        def merge(job, data, ctx):
            self.heard[name, job["who"]].add(_visit(name, ctx))
            return _after(job, data)

        pipeline.wait(name, key=key, timeout=TIMEOUT, merge=merge, **options)

    def _add_delay(self, pipeline, name, options, _):
        pipeline.delay(name, 5, **options)

    def _add_map(self, pipeline, name, options, numbers, inner):
        def over(job):
            places = range(self._luck(name, job["who"]) % 4)
            places = places[::-1] if self._mood(name, job) else places
            return [{"who": f"{job['who']}/{name}/{place}", "trail": []} for place in places]

        each = self._build(name, inner, numbers)
        pipeline.map(name, each, over=over, merge=_after, **options)

    def _add_route(self, pipeline, name, options, numbers, inner):
        def by(job):
            return (self._luck(job["who"]) + self._mood(name, job)) % 2

        def direct(job, ctx):
            self._check_key(_visit(f"{name}.direct", ctx), job["who"], ctx.idempotency_key)
            return _after(self._act_on(1, name, job, ctx), "direct")

        start = Pipeline(name)
        if self.seed % 3:  # Otherwise this route may be wholly undone.
            start.stage("enter", lambda job, ctx: self._act_on(0, name, job, ctx))
        routes = {0: self._build(name, inner, numbers, start)}
        routes |= {} if self.lacks_routes else {1: direct}
        pipeline.route(name, by=by, routes=routes, **options)

    def _add_loop(self, pipeline, name, options, numbers, inner, asks_context):
        """An `until` that takes no context is asked straight after the round's last call."""

        def rounds(job):
            return 1 + (self._luck(name, job["who"]) + self._mood(name, job)) % 3

        def by_context(job, ctx):
            return ctx.round >= rounds(job)

        def by_trail(job):
            return job["trail"].count(name) % rounds(job) == 0

        def begin(job, ctx):
            if any(f"{name}." in stage for stage in ctx.approvals):
                self.faults.append(f"a round of {name} saw the approvals of another")
            return _after(job, name)

        body = self._build(name, inner, numbers, Pipeline(name).stage("begin", begin))
        pipeline.loop(name, body, until=by_context if asks_context else by_trail, **options)

    def _add_approval(self, pipeline, name, options, numbers, approved, otherwise=None):
        """Its request says how people will decide it."""
        endings = ["SKIP", "APPROVED", "REJECTED", "CANCELLED"] + ["APPROVED"] * 8 * (not otherwise)

        def ending(job, ctx):
            return endings[self._luck(_visit(name, ctx), job["who"]) % len(endings)]

        def request(job, ctx):
            if ending(job, ctx) == "SKIP":
                raise Skip
            data = {"price": self._mood(name, job)}
            return ApprovalRequest(tenant="acme", title=ending(job, ctx), data=data)

        def route(shapes, *allowed):
            def enter(job, ctx):
                status = ctx.approvals[name].status if name in ctx.approvals else "SKIP"
                if status not in allowed or status != ending(job, ctx):
                    self.faults.append(f"{ctx.stage} was called after the ending {status}")
                price = ctx.approvals[name].data["price"] if status == "APPROVED" else None
                return self._act_on(price, name, job, ctx)

            start = Pipeline(name).stage("enter", enter)
            return shapes and self._build(name, shapes, numbers, start)

        routes = {"approved": route(approved, "SKIP", "APPROVED")}
        routes["otherwise"] = route(otherwise, "REJECTED", "CANCELLED")
        pipeline.approval(name, "any", request, **routes, **options)

    def _call(self, stage, job, ctx):
        who, key, name = job["who"], ctx.idempotency_key, _visit(stage, ctx)
        luck, is_first = self._luck(name, who), (name, who) not in self.seen
        self.seen.add((name, who))
        self.calls[stage].append(who)
        self._report(name, ctx)
        self.called.append(who.partition("/")[0])
        if luck == 0:
            raise Skip
        if luck == 1 and self._luck(who) < 4:
            raise Drop
        if luck == 2 and is_first:
            raise RetryLater(1)
        self._check_key(name, who, key)
        if luck in (3, 4) and ctx.attempt == 1:
            raise ConnectionError
        if luck in (5, 6, 7) and not self.mended:
            raise PermanentError
        seen, ctx.state["last"] = ctx.state.get("last"), name
        return _after(job, [name, seen])

    def _check_key(self, name, who, key):
        if key in self.undone_keys:
            self.faults.append(f"{name} was called for {who} with the key of an undone call")
        if self.effects.setdefault((who, name), key) != key:
            self.faults.append(f"{name} acted for {who} under two keys")
        if self.owners.setdefault(key, (who, name)) != (who, name):
            self.faults.append(f"{name} was called for {who} with the key of another call")

    def _report(self, name, ctx):
        reports = self.reports[ctx.message_id]
        reports.append([name, len(reports)])
        ctx.progress(reports[-1])

    def _undo(self, name, who, ctx):
        self._report(f"undo {name}", ctx)
        self.called.append(who.partition("/")[0])
        if self._luck("undo", name, who) < 5 and not self.mended:
            raise PermanentError
        if self.effects.pop((who, name), ctx.undone_key) != ctx.undone_key:
            self.faults.append(f"{name} was undone for {who} by the wrong key")
        self.undone_keys.add(ctx.undone_key)


def signal_data(stage, key):
    return f"{stage} for {key}"


def _visit(stage, ctx):
    return f"{stage}@{(*ctx.outer_rounds, ctx.round)}"


def _after(job, mark):
    return {**job, "trail": [*job["trail"], mark]}


def _caught(handler, *given):
    try:
        return handler(*given)
    except Exception as error:
        return error
