"""Posting a command, which acts once however often it arrives."""

from datetime import timedelta
from typing import Annotated

from django.db import transaction
from django.utils import timezone
from ninja import Body, Header, Router
from pydantic import BaseModel, Field

from campaign import journal
from campaign.engine import Refused
from magranax.models import ApiReceipt
from magranax.web.repeats import keyed_hash

from .callers import Request
from .commands import AnyCommand
from .entries import Entry, told
from .errors import answers

router = Router()

KEYS_KEPT_FOR = timedelta(days=7)


class Done(BaseModel):
    entries: list[Entry] = Field(description="Those that the command led to. It may be none.")
    repeat: bool = Field(description="Whether this key had been used, so nothing more was done.")


@router.post("/{slug:slug}/commands", response=answers(Done, 403, 409, 413))
def give_command(
    request: Request,
    slug: str,
    command: Body[AnyCommand],
    key: Annotated[
        str,
        Header(
            alias="Idempotency-Key",
            pattern="^[!-~]+$",
            max_length=100,
            description="New for each command, and the same for each retry. A UUID will do.",
        ),
    ],
) -> Done:
    """Give one command. A refusal changes nothing, and leaves the key unused."""
    viewer = request.auth.player(slug)
    campaign = viewer.campaign
    # Keyed, because an order sheet could otherwise be guessed from it.
    fingerprint = keyed_hash(command.model_dump_json(exclude_defaults=True))
    with transaction.atomic():
        journal.lock(campaign)  # So a retry waits for the first try, and then finds its receipt.
        receipts = ApiReceipt.objects.filter(campaign=campaign)
        receipts.filter(at__lt=timezone.now() - KEYS_KEPT_FOR).delete()
        last = campaign.last_entry
        receipt, is_first = receipts.get_or_create(
            campaign=campaign,
            user=request.auth.owner(),
            key=key,
            defaults={"fingerprint": fingerprint, "entry_before": last, "entry_after": last},
        )
        if receipt.fingerprint != fingerprint:
            raise Refused("key-reused", "That key was used for another command. Use a new key.")
        if is_first:
            command.carry_out(viewer)
            receipt.entry_after = campaign.last_entry
            receipt.save()
    rows = campaign.entries.filter(number__gt=receipt.entry_before, number__lte=receipt.entry_after)
    return Done(entries=told(campaign, rows), repeat=not is_first)
