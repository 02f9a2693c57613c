"""Sends mail over SMTP, and keeps the reason for a failure where the site's admin will see it."""

import logging
import smtplib
import ssl
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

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
            report(error)
            raise

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        opened = self.open()
        try:
            sent = super().send_messages(email_messages)
        except OSError as error:
            report(error)
            raise
        finally:
            if opened:
                self.close()
        Site.objects.exclude(mail_trouble="").update(mail_trouble="")
        return sent


def report(error: OSError) -> None:
    advice = explain(error)
    log.error("Mail was not sent. %s", advice)
    Site.change(mail_trouble=advice)


def explain(error: OSError) -> str:
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    match error:
        case smtplib.SMTPAuthenticationError():
            advice = f"{server} refused the sign-in. Check EMAIL_USER and EMAIL_PASSWORD."
        case smtplib.SMTPSenderRefused() | smtplib.SMTPDataError():
            advice = (
                f"{server} would not send from {settings.DEFAULT_FROM_EMAIL}. "
                "Set EMAIL_FROM to an address that EMAIL_USER may send from."
            )
        case smtplib.SMTPRecipientsRefused():
            advice = f"{server} refused the recipient. Check that address, and EMAIL_USER."
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            advice = (
                f"{server} does not suit EMAIL_SECURITY={settings.EMAIL_SECURITY}. "
                "Port 587 usually wants starttls, 465 tls, and a relay on the same machine none."
            )
        case _:
            advice = f"{server} could not be reached. Check EMAIL_HOST and EMAIL_PORT."
    return f"{advice} ({error})"
