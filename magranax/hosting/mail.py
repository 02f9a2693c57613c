"""Sends mail over SMTP, and keeps the reason for a failure where the site's admin will see it."""

import logging
import smtplib
import ssl
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from campaign.journal import outbox
from campaign.models import Notice
from campaign.notices import refusals
from magranax.models import Site

log = logging.getLogger(__name__)


class Backend(smtp.EmailBackend):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"fail_silently": False})

    def open(self) -> bool | None:
        try:
            return super().open()
        except OSError as error:
            self.close()
            report(explain_opening(error), error)
            raise
        except UnicodeError as error:  # from a host such as "mail..example.org"
            report(f"{settings.EMAIL_HOST} is not a host's name. Check EMAIL_HOST.", error)
            raise OSError(error) from error

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        opened = self.open()
        try:
            sent = super().send_messages(email_messages)
        except OSError as error:
            report(explain_sending(error), error)
            raise
        finally:
            if opened:
                self.close()
        if Site.objects.exclude(mail_trouble="").update(mail_trouble=""):
            outbox.try_again(
                Notice.objects.filter(device=None).exclude(user=None).exclude(due=None)
            )
        return sent


def report(advice: str, error: Exception) -> None:
    code, words = refusals.reply_of(error)
    trouble = f"{advice} ({f'{code} {words}' if code else error})"
    log.error("Mail was not sent. %s", trouble)
    Site.change(mail_trouble=trouble)


def _server() -> str:
    return f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"


def explain_opening(error: OSError) -> str:
    server, (code, _) = _server(), refusals.reply_of(error)
    match error:
        case ssl.SSLCertVerificationError():
            return (
                f"The certificate of {server} could not be verified. Check that EMAIL_HOST is the "
                "name on the certificate, and that this machine's date is right. For a private "
                "certificate authority, set SSL_CERT_FILE."
            )
        case _ if 400 <= code < 500:
            return f"{server} is not taking mail for now."
        case smtplib.SMTPAuthenticationError():
            return f"{server} refused the sign-in. Check EMAIL_USER and EMAIL_PASSWORD."
        case smtplib.SMTPResponseException() if code >= 500:
            return f"{server} turned this site away."
        case smtplib.SMTPNotSupportedError() if "AUTH" in str(error):
            return f"{server} offers no sign-in. Check EMAIL_SECURITY, or leave EMAIL_USER empty."
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            return (
                f"{server} does not suit EMAIL_SECURITY={settings.EMAIL_SECURITY}. "
                "Port 587 usually wants starttls, 465 tls, and a relay on the same machine none."
            )
    return f"{server} could not be reached. Check EMAIL_HOST and EMAIL_PORT."


def explain_sending(error: OSError) -> str:
    server, (code, _) = _server(), refusals.reply_of(error)
    if not code:
        return f"The connection to {server} broke while the mail was being sent."
    if refusals.blames_address(error):
        return f"{server} refused the recipient's address. Its owner can correct it."
    if refusals.says(error, r"^5\.4\.5|limit|quota|too many"):
        return f"{server} says that a limit has been reached."
    if code < 500:
        return f"{server} is not taking this mail for now."
    if refusals.says(error, "starttls"):
        return f"{server} wants an encrypted connection. Set EMAIL_SECURITY=starttls."
    if code == 530 or refusals.says(error, "relay|authenticat|not logged in"):
        return f"{server} will not pass on this site's mail. Check EMAIL_USER and EMAIL_PASSWORD."
    if isinstance(error, smtplib.SMTPSenderRefused) or refusals.says(error, "sender|send ?as"):
        return (
            f"{server} would not send from {settings.DEFAULT_FROM_EMAIL}. "
            "Set EMAIL_FROM to an address that EMAIL_USER may send from."
        )
    return f"{server} refused the mail."
