"""TLS, passwords and refusals, against a real SMTP server."""

import smtplib
import ssl
from contextlib import contextmanager
from email import message_from_string
from email.message import EmailMessage

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from pydantic import AnyUrl

from ecluse.runtime.delivery.smtp import Deferred, Refused, Undeliverable, send
from tests.console.mailbox import Mailbox
from tests.servers import free_port

# aiosmtpd itself sets an attribute that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
MESSAGE = message_from_string("From: a@example.com\nTo: b@example.com\n\nHello")


@contextmanager
def server(scheme, login="me:p%40ss@", **options):
    mailbox, passwords = Mailbox(), []

    def check(_server, _session, _envelope, _mechanism, login):
        passwords.append(login.password)
        return AuthResult(success=True)

    controller = Controller(
        mailbox, "127.0.0.1", free_port(), authenticator=check, auth_require_tls=False, **options
    )
    controller.start()
    try:
        yield AnyUrl(f"{scheme}://{login}127.0.0.1:{controller.port}"), mailbox, passwords
    finally:
        controller.stop()


@pytest.mark.parametrize("scheme, option", [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_mail_goes_over_tls_to_a_trusted_server_alone(
    certificate, tls, monkeypatch, scheme, option
):
    with server(scheme, **{option: tls}) as (url, mailbox, passwords):
        with pytest.raises(ssl.SSLCertVerificationError):
            send(url, MESSAGE)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        send(url, MESSAGE)
    assert (len(mailbox.messages), passwords) == (1, [b"p@ss"])


def test_a_password_is_never_sent_in_clear():
    with server("smtp") as (url, _, passwords), pytest.raises(smtplib.SMTPNotSupportedError):
        send(url, MESSAGE)
    assert passwords == []


@pytest.mark.parametrize("not_offered", ["PLAIN", "LOGIN"])
def test_a_password_may_have_an_accent(certificate, tls, monkeypatch, not_offered):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    options = {"tls_context": tls, "auth_exclude_mechanism": [not_offered]}
    with server("smtp", "me:cl%C3%A9@", **options) as (url, mailbox, passwords):
        send(url, MESSAGE)
    assert (len(mailbox.messages), passwords) == (1, ["clé".encode()])


def test_mail_that_was_taken_is_sent_however_the_server_says_goodbye():
    with server("smtp", "") as (url, mailbox, _):
        mailbox.goodbye = "421 Closing"
        send(url, MESSAGE)
    assert len(mailbox.messages) == 1


@pytest.mark.parametrize(
    "step, answer, verdict",
    [
        ("DATA", "554 5.7.1 Message rejected under suspicion of spam", Refused),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", Refused),
        ("DATA", "554 Message rejected: Email address is not verified", Refused),
        ("DATA", "554 5.2.2 Mailbox full", Refused),
        ("DATA", "552 5.3.4 Message too big", Undeliverable),
        ("RCPT", "554 5.7.1 <b@example.com>: Recipient address rejected: Access denied", Refused),
        ("RCPT", "504 5.5.2 <worker>: Helo command rejected", Refused),
        ("RCPT", "550 5.4.5 Daily quota exceeded", Refused),
        ("RCPT", "454 4.7.1 Relay access denied", Refused),
        ("RCPT", "550 relay not permitted", Refused),
        ("RCPT", "550 5.1.1 <a@example.com>: Sender address rejected: User unknown", Refused),
        ("RCPT", "530 Authentication required", Refused),
        ("RCPT", "452 4.2.2 Over quota", Deferred),
        ("RCPT", "550 5.1.1 <sender@example.com>: User unknown", Undeliverable),
        ("RCPT", "550 5.4.1 Recipient address rejected: Access denied", Undeliverable),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", Undeliverable),
        ("RCPT", "501 5.5.2 Syntax error", Undeliverable),
        ("RCPT", "550 Unrouteable address", Undeliverable),
    ],
)
def test_only_a_fault_of_the_one_mail_gives_it_up(step, answer, verdict):
    with server("smtp", "") as (url, mailbox, _):
        mailbox.refusals = {step if step == "DATA" else MESSAGE["To"]: [answer]}
        with pytest.raises(verdict, match=answer):
            send(url, MESSAGE)


def test_an_accent_before_the_at_sign_needs_smtputf8():
    message = EmailMessage()
    message["From"], message["To"] = "a@example.com", "zoé@example.com"
    with server("smtp", "", enable_SMTPUTF8=False) as (url, _, _), pytest.raises(Undeliverable):
        send(url, message)
    message.set_content("Hello")
    with server("smtp", "") as (url, mailbox, _):
        send(url, message)
    assert len(mailbox.messages) == 1
