"""Handing in an order sheet, or changing one that is in (13.1)."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign.engine import Phase, Refused
from campaign.engine.sheets.step import CloseSheets, HandInSheet
from campaign.engine.sheets.wishes import Sheet
from campaign.engine.state.army import Status
from campaign.models import Army, Campaign, Member, OrderSheet
from campaign.models.people import People

from .writer import lock, perform


def may_read(member: Member, army: Army) -> bool:
    """A sheet is secret from a GM too, unless nobody with an account plays the army."""
    return member.army_id == army.pk or (member.is_gm and not army.has_player)


def may_write(campaign: Campaign, member: Member, army: Army) -> bool:
    if not may_read(member, army):
        return False
    return member.is_gm or member in People(campaign).deciders(army.number)


@transaction.atomic
def hand_in(
    campaign: Campaign, member: Member, army: Army, sheet: Sheet, *, appraisal: int, revision: int
) -> None:
    """`appraisal` says which sheet the member filled in, and `revision` which version they saw."""
    lock(campaign)
    if not may_write(campaign, member, army):
        raise PermissionDenied("That order sheet is not yours to hand in.")
    _check_due(campaign, appraisal)
    if not campaign.armies.filter(pk=army.pk, status=Status.PLAYING).exists():
        raise Refused("army-not-in-play", f"{army.name} is not in play.", "9.4")
    row = campaign.sheets.filter(army=army, appraisal=appraisal).first()
    row = row or OrderSheet(campaign=campaign, army=army, appraisal=appraisal)
    if (wishes := sheet.facts(army.number)) != row.wishes:
        if row.revision != revision:
            raise Refused(
                "sheet-changed",
                f"{row.member.name if row.member else 'Someone'} handed in a different sheet while "
                "you were filling in this one. Yours has not been handed in.",
            )
        row.wishes, row.member, row.revision = wishes, member, row.revision + 1
        row.save()
    if army.number in campaign.queue:
        perform(campaign, member, HandInSheet(army.number))


@transaction.atomic
def close(campaign: Campaign, gm: Member, *, appraisal: int, seen: int) -> None:
    """Carry out the sheets that the GM was looking at, and no later ones."""
    lock(campaign)
    _check_due(campaign, appraisal)
    perform(campaign, gm, CloseSheets(), seen=seen)


def _check_due(campaign: Campaign, appraisal: int) -> None:
    if (campaign.phase, campaign.appraisal) != (Phase.SHEETS, appraisal):
        raise Refused(
            "no-sheets-due",
            "Those order sheets are not being collected now, so nothing was done.",
            "13.1",
        )
