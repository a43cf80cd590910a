"""TLS and passwords, against a real SMTP server."""

import shutil
import smtplib
import ssl
import subprocess
from contextlib import contextmanager
from email import message_from_string

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from pydantic import AnyUrl

from ecluse.runtime.delivery.smtp import send
from tests.conftest import missing
from tests.console.mailbox import Mailbox
from tests.servers import free_port

# aiosmtpd itself sets an attribute that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")
MESSAGE = message_from_string("From: a@example.com\nTo: b@example.com\n\nHello")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        missing("openssl")
    file = tmp_path_factory.mktemp("tls") / "server.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mail"
    command += " -addext subjectAltName=IP:127.0.0.1"
    key = file.with_suffix(".key")
    subprocess.run(
        [*command.split(), "-keyout", key, "-out", file], check=True, capture_output=True
    )
    return file


@pytest.fixture
def tls(certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))
    return context


@contextmanager
def server(scheme, **options):
    mailbox, passwords = Mailbox(), []

    def check(_server, _session, _envelope, _mechanism, login):
        passwords.append(login.password)
        return AuthResult(success=True)

    controller = Controller(
        mailbox, "127.0.0.1", free_port(), authenticator=check, auth_require_tls=False, **options
    )
    controller.start()
    try:
        yield AnyUrl(f"{scheme}://me:p%40ss@127.0.0.1:{controller.port}"), mailbox, passwords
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
