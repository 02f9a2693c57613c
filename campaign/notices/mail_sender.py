"""Sending mail from the outbox."""

from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse

from campaign.journal import outbox
from campaign.models import Notice, Preferences

from . import letters, refusals
from .message import Letter, Wordings

MOST_AT_ONCE = 100

NOT_TAKEN = "The mail server did not take it. The site's admin can see why, on the People page."
BAD_ADDRESS = "The mail server refused the address. Its owner can correct it under their account."


def send_due(wordings: Wordings) -> None:
    if not settings.MAIL_CONFIGURED:
        return
    server_is_down = False
    mails = outbox.due().filter(device=None).exclude(user=None)
    for notice in mails.order_by("due", "pk")[:MOST_AT_ONCE]:
        if not outbox.take([notice]):
            continue
        said_too = letters.on_the_same_wait(notice)
        if (letter := _letter(notice, wordings)) is None:
            notice.delete()
        elif server_is_down:
            outbox.retry([notice], NOT_TAKEN)
        else:
            try:
                _send_letter(notice, letter)
            except (OSError, ValueError) as error:
                if refusals.blames_address(error):
                    outbox.give_up([notice], BAD_ADDRESS)
                else:
                    outbox.retry([notice], NOT_TAKEN)
                    server_is_down = not refusals.is_about_one_mail(error)
            else:
                outbox.rows([notice, *said_too]).delete()


def _letter(notice: Notice, wordings: Wordings) -> Letter | None:
    """The mail to send, or None if it is no longer true, or the person does not need or want it."""
    user = notice.user
    if not (user and user.email and (letter := letters.letter_for(notice, wordings))):
        return None
    return None if Preferences.objects.filter(user=user, **{letter.topic: False}) else letter


def _send_letter(notice: Notice, letter: Letter) -> None:
    assert notice.user
    timed = letters.time_in(letter, notice.user.time_zone)
    link = [settings.SITE_URL + letter.path] if letter.path else []
    subject = " ".join(f"[{notice.campaign.name}] {letter.subject}".split())
    send(notice.user, subject, "\n\n".join([letter.text, *timed, *link]))


def send(user: Any, subject: str, text: str) -> None:
    token = Preferences.objects.get_or_create(user=user)[0].token
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[token])
    preferences = settings.SITE_URL + reverse("notice-preferences")
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "Auto-Submitted": "auto-generated"}
    if unsubscribe.startswith("https://"):  # RFC 8058 allows one click for no other link
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    EmailMessage(
        subject,
        f"{text}\n\n-- \nChoose what is mailed to you: {preferences}\nUnsubscribe: {unsubscribe}\n",
        to=[user.email],
        headers=headers,
    ).send()
