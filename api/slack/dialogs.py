"""Opening a request in Slack, and taking the decision that comes back."""

import asyncio
import logging
from typing import Any

from fastapi import BackgroundTasks

from ecluse.api.console.names import Names
from ecluse.api.console.wording import Wording
from ecluse.api.slack.layout import Layout, notice
from ecluse.api.slack.payloads import Click, Submission
from ecluse.approvals.model.actions import Verb
from ecluse.approvals.store import browsing, finding_people, slack_messages
from ecluse.approvals.store.reads import Bookmark
from ecluse.approvals.store.slack_messages import SlackMessage, address_of
from ecluse.client.clients import AsyncClient
from ecluse.errors import Conflict, DecisionPending, EcluseError, Forbidden, Invalid, Unavailable
from ecluse.language.texts import _, language
from ecluse.slack.blocks import Block
from ecluse.slack.workspace import SlackDown, SlackRefused, Workspace

log = logging.getLogger("ecluse")

# Slack waits three seconds for an answer, the way there and back included.
_ANSWER_SECONDS = 2


class _Unverified(Forbidden):
    """A Slack user cannot be taken for the person whom a message asked."""


class Dialogs:
    """Serves one interaction, as the person to whom its message was sent."""

    def __init__(self, client: AsyncClient, workspace: Workspace, url: str) -> None:
        self._client, self._workspace, self._url = client, workspace, url
        self._tenant, self._read = workspace.tenant, client.backend.read
        self._approvals = client.approvals(self._tenant)
        self._directory = client.directory(self._tenant)
        self._language = "en"

    async def open(self, click: Click) -> None:
        """Show a message's request to whoever pressed its button, or else why not."""
        try:
            view = await self._show(await self._own_message(click.user, click.message_id))
        except EcluseError as refusal:
            view = notice(_explained(refusal))
        await self._send("views_open", trigger_id=click.trigger_id, view=view)

    async def submit(self, sent: Submission, afterwards: BackgroundTasks) -> dict[str, Any]:
        """Take a decision, and answer in time. A slow verdict reaches the dialog `afterwards`."""
        deciding = asyncio.create_task(self._decide(sent))

        async def show_verdict() -> None:
            await self._send("views_update", view_id=sent.view_id, view=await deciding)

        if (await asyncio.wait([deciding], timeout=_ANSWER_SECONDS))[0]:
            return {"response_action": "update", "view": deciding.result()}
        afterwards.add_task(show_verdict)
        language.set(self._language)
        words = _("Your decision is on its way. The message will change once it is recorded.")
        return {"response_action": "update", "view": notice(words)}

    async def _decide(self, sent: Submission) -> Block:
        """Return what the dialog becomes: a confirmation, or the request as it is now and why."""
        try:
            message = await self._own_message(sent.user, sent.shown.message_id)
            try:
                return notice(await self._act(message, sent))
            except DecisionPending:
                return notice(_("Your decision is stored, and counts from now."))
            except EcluseError as refusal:
                return await self._show(message, refusal, sent.comment)
        except EcluseError as refusal:
            return notice(_explained(refusal), sent.comment)

    async def _act(self, message: SlackMessage, sent: Submission) -> str:
        id, person, shown = message.instance_id, message.person, sent.shown
        seat = sent.choice("seat") if shown.seats[1:] else next(iter(shown.seats), None)
        if seat not in shown.seats or sent.choice("verb") not in (Verb.APPROVE, Verb.REJECT):
            raise Invalid(_("choose your decision"))
        given: dict[str, Any] = {
            "actor": person,
            "revision": shown.revision,
            "seat": seat,
            "comment": sent.comment,
            "idempotency_key": f"slack/{shown.once}",
        }
        if sent.choice("verb") == Verb.REJECT:
            await self._approvals.reject(id, shown.step, **given)
            return _("Your decision is recorded.")
        approval = await self._approvals.get(id, actor=person)
        # Otherwise the engine refuses it, for a weightier reason.
        is_current = approval.revision == shown.revision and approval.current_step == shown.step
        if is_current and Bookmark(shown.last_event).unread(approval, person):
            raise Conflict(_("someone wrote while this page was open; read it, then decide"))
        await self._approvals.approve(id, shown.step, **given)
        return _("Your approval is recorded.")

    async def _own_message(self, slack_user: str, id: str) -> SlackMessage:
        """Return a message, if it went to this Slack user at an address that is still its person's.

        From then on, texts are in that person's language.
        """
        message = await self._read(slack_messages.find, self._tenant, id)
        if not message or message.slack_user != slack_user:
            raise _Unverified(_("This message opens nothing for you."))
        person = await self._directory.user(message.person)
        self._language = person.language or "en"
        language.set(self._language)
        if not person.email or address_of(person) != message.address:
            raise _Unverified(_("This message opens nothing for you."))
        # As for single sign-on, an address that several people have proves none of them.
        if (await self._read(finding_people.with_email, self._tenant, person.email))[1:]:
            raise _Unverified(_("Someone else has your e-mail address. Ask an administrator."))
        return message

    async def _show(
        self, message: SlackMessage, refusal: EcluseError | None = None, comment: str | None = None
    ) -> Block:
        id, person, names = message.instance_id, message.person, Names(self._directory)
        approval = await self._approvals.get(id, actor=person)
        underway = await self._read(browsing.underway, self._tenant, id)
        zone = (await self._directory.calendar_of(person)).time_zone
        layout = Layout(approval, underway, person, names, zone, self._url)
        why = await Wording(names, zone).refusal(refusal) if refusal else None
        return await layout.dialog(message.id, why, comment)

    async def _send(self, method: str, **arguments: Any) -> None:
        try:
            await self._workspace.call(method, **arguments)
        except (SlackDown, SlackRefused) as error:
            log.warning("a dialog was not shown in Slack: %s", error)


def _explained(refusal: EcluseError) -> str:
    """Return why a request cannot be shown, in words that tell nothing about it."""
    if isinstance(refusal, Unavailable):
        return _("Écluse cannot answer just now. Open the request again in a moment.")
    if isinstance(refusal, _Unverified):
        return str(refusal)
    return _("This request no longer waits for you.")
