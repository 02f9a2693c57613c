"""Who runs a campaign and who is in it. No change here leaves it without a GM."""

from typing import Any

from django.db.models import QuerySet
from django.utils.text import capfirst

from campaign import journal
from campaign.engine import Refused
from campaign.journal.entries import Actor
from campaign.models import Army, By, Campaign, Member
from campaign.models.campaign import SAMPLE_SLUGS

from . import enrolment
from .creating import add_member


def _gms() -> QuerySet[Member]:
    """The GMs who can still sign in."""
    return Member.objects.filter(is_gm=True, user__is_active=True)


def campaigns_without_gm() -> QuerySet[Campaign]:
    whole = Campaign.objects.filter(arriving=None)
    return whole.exclude(pk__in=_gms().values("campaign")).exclude(slug__in=SAMPLE_SLUGS)


def set_gm(campaign: Campaign, actor: Actor, member: Member, is_gm: bool) -> None:
    note = f"{member.name} is {'now' if is_gm else 'no longer'} a GM."
    with journal.editing(campaign, actor, note, about=_armies_of(member)):
        campaign.members.filter(pk=member.pk).update(is_gm=is_gm)
        _check_has_gm(campaign)


def appoint_gm(campaign: Campaign, user: Any, actor: Member | None = None) -> Member:
    """Makes the user a GM, and a member if need be. With no `actor`, the site's admin did it."""
    with journal.editing(campaign, actor or By.GM) as entry:
        member = add_member(campaign, user)
        campaign.members.filter(pk=member.pk).update(is_gm=True)
        entry.note = f"{actor.name if actor else 'The admin of this site'} made {member.name} a GM."
    return member


def remove_member(campaign: Campaign, actor: Member, member: Member) -> None:
    """Takes a member out of the campaign. The row is kept, so that history shows their name."""
    note = f"{member.name} was removed from the campaign."
    with journal.editing(campaign, actor, note, about=_armies_of(member)) as entry:
        if member == actor and campaign.in_teams and campaign.armies.filter(members=member):
            _check_no_sealed_sheets(campaign, "another GM")
        entry.note += _leave_army(member)
        campaign.members.filter(pk=member.pk).update(user=None, is_gm=False, invite="")
        _check_has_gm(campaign)


def leave(campaign: Campaign, member: Member) -> None:
    """Lets a member leave, unless they play an army alone. Their name stays in the history."""
    note = f"{member.name} left the campaign."
    with journal.editing(campaign, member, note, open_to=member, about=_armies_of(member)) as entry:
        army = campaign.armies.filter(members=member).first()
        if army and not army.out and not campaign.ended:
            if not campaign.in_teams:
                raise Refused(
                    "still-playing",
                    f"You still play {army}, so you cannot leave yet. Withdraw the army first, or "
                    "ask the GM to give it to another player.",
                    "9.4",
                )
            _check_no_sealed_sheets(campaign, "another GM" if member.is_gm else "the GM")
            entry.note += _leave_army(member)
        campaign.members.filter(pk=member.pk).update(user=None, is_gm=False, invite="")
        _check_has_gm(campaign)


def _check_no_sealed_sheets(campaign: Campaign, remover: str) -> None:
    """A player who left their team now could come back by the invite, into any other."""
    if campaign.collecting_sheets:
        raise Refused(
            "sheets-sealed",
            "Order sheets are being collected, and each is its team’s secret. You can leave once "
            f"they have been carried out, or ask {remover} to remove you now.",
            "14.4",
        )


def _leave_army(member: Member) -> str:
    """The army stays (14.4). Returns what the log must add if it is now left to the GM."""
    army = Army.objects.filter(members=member).first()
    enrolment.place(member, None)
    return f" {army} is now played by the GM." if army and not army.has_player else ""


def forget(member: Member, by: By) -> None:
    """Removes the name of a member whose account is being deleted. History keeps the row."""
    campaign, armies = member.campaign, _armies_of(member)
    with journal.editing(campaign, by, about=armies) as entry:
        army = campaign.armies.filter(members=member).first()
        player = f"{'a' if campaign.in_teams else 'the'} player of {army}"
        who = player if army else "a GM" if member.is_gm else "a member"
        if by is By.PLAYER:
            entry.note = f"{capfirst(who)} deleted their account."
        else:
            entry.note = f"The admin of this site deleted the account of {who}."
        if army:
            enrolment.place(member, None)
            if not army.out and not campaign.ended and not army.has_player:
                entry.note += f" {army} is now played by the GM."
        name = f"Former member {member.number}"
        campaign.members.filter(pk=member.pk).update(user=None, is_gm=False, name=name, force="")


def _armies_of(member: Member) -> list[int]:
    return list(Army.objects.filter(members=member).values_list("number", flat=True))


def _check_has_gm(campaign: Campaign) -> None:
    if not _gms().filter(campaign=campaign).exists():
        raise Refused(
            "last-gm", "That would leave the campaign with no GM. Make another member a GM first."
        )
