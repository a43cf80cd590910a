"""One call's messages, and finding the bad one when a call of several raises."""

from dataclasses import dataclass

from ecluse.pipelines.running.attempt import Outcome, Verdict
from ecluse.pipelines.running.groups import SUSPECT, Finished, Group
from ecluse.pipelines.running.message import Message

# When a batch fails, and then this many of its messages fail alone, the fault is in none of them.
_SAMPLES = 8


@dataclass(slots=True)
class Batch:
    """The messages of one call. Without `batch_size` there is one."""

    group: Group
    messages: list[Message]
    # It comes of a larger batch that failed.
    searching: bool = False
    # If it is a sample of that batch: the others, and how many more of them to try alone.
    others: tuple[Message, ...] = ()
    samples_left: int = 0


def make_batches(group: Group, messages: list[Message]) -> list[Batch]:
    """In order. A suspect has a call of its own."""
    if (size := group.stage.options.batch_size or 1) == 1:
        return [Batch(group, [message]) for message in messages]
    suspects = [Batch(group, [message]) for message in messages if message.deaths >= SUSPECT]
    rest = [message for message in messages if message.deaths < SUSPECT]
    return suspects + [Batch(group, rest[n : n + size]) for n in range(0, len(rest), size)]


def sort_out(batch: Batch, outcomes: list[Outcome]) -> tuple[list[Finished], list[Batch]]:
    """The messages whose attempt is over, and the calls to make next. Searching uses no attempt."""
    group, messages, outcome = batch.group, batch.messages, outcomes[0]
    failed = outcome.verdict is Verdict.FAILED
    if outcome.of_batch:
        if failed and not batch.searching and len(messages) > 2 * _SAMPLES:
            return [], [_sample(group, tuple(messages), _SAMPLES)]
        halves = messages[: len(messages) // 2], messages[len(messages) // 2 :]
        return [], [Batch(group, half, searching=True) for half in halves]
    over: list[Finished] = list(zip(messages, outcomes, strict=True))
    if not batch.others:
        return over, []
    if not failed:
        return over, [Batch(group, list(batch.others), searching=True)]
    if batch.samples_left:
        return over, [_sample(group, batch.others, batch.samples_left)]
    return over + [(message, outcome) for message in batch.others], []


def _sample(group: Group, messages: tuple[Message, ...], samples: int) -> Batch:
    """Samples are spread over the batch, since bad rows often come together."""
    index = (len(messages) - 1) * (samples - 1) // (_SAMPLES - 1)
    others = messages[:index] + messages[index + 1 :]
    return Batch(group, [messages[index]], True, others, samples - 1)
