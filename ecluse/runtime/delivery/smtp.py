"""Handing a message to the SMTP server."""

import logging
import smtplib
import ssl
from email.message import EmailMessage
from urllib.parse import unquote

from pydantic import AnyUrl

log = logging.getLogger("ecluse.worker")

_SECONDS = 30
# Answers to a recipient that are about the server: it is closing, or wants a password.
_NOT_THE_RECIPIENTS = {421, 530}


class Deferred(Exception):
    """The server works, but does not take this recipient's mail just now."""


def send(url: AnyUrl, message: EmailMessage) -> None:
    """Raises if a later try may work. A message refused for good must not hold up the others."""
    host, tls = (url.host or "").strip("[]"), ssl.create_default_context()
    server = (
        smtplib.SMTP_SSL(host, url.port or 465, timeout=_SECONDS, context=tls)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, url.port or (587 if url.username else 25), timeout=_SECONDS)
    )
    with server:
        server.ehlo()
        # A password never travels in clear: `starttls` raises if the server has no TLS.
        if url.scheme == "smtp" and (url.username or server.has_extn("starttls")):
            server.starttls(context=tls)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        try:
            server.send_message(message)
        except smtplib.SMTPException as error:
            if isinstance(error, smtplib.SMTPRecipientsRefused):
                [(code, _)] = error.recipients.values()
                if code in _NOT_THE_RECIPIENTS:
                    raise
                if code < 500:
                    raise Deferred(error) from error
            elif not _is_final(error):
                raise
            log.warning("e-mail %s is refused for good: %s", message["Message-ID"], error)


def _is_final(error: smtplib.SMTPException) -> bool:
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code >= 500
    return isinstance(error, smtplib.SMTPNotSupportedError)  # The address is not ASCII.
