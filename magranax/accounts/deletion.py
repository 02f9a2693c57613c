"""Deleting an account: what that would do to its campaigns, and doing it."""

from collections.abc import Mapping
from dataclasses import dataclass

from axes.utils import reset as forget_failures
from django.db import transaction
from django.db.models import Q, QuerySet

from battles.models import Photo, WriteUp
from campaign import journal
from campaign.desk.deletion import delete_campaign
from campaign.engine import Refused
from campaign.lobby import membership
from campaign.models import By, Campaign, Member
from campaign.web.files import stored
from magranax.models import User

from . import throttle


@dataclass(frozen=True)
class Fate:
    """What happens to one campaign."""

    campaign: Campaign
    member: Member | None  # None in a copy of the sample that they took and have left
    deleted: bool
    possible_gms: list[Member]  # to choose from, if it would be left with no GM

    @property
    def has_team_mates(self) -> bool:
        """Whether others with an account play the member's army."""
        if not (self.member and self.member.army):
            return False
        return self.member.army.members.exclude(pk=self.member.pk).exclude(user=None).exists()


def fates(user: User) -> list[Fate]:
    return [_fate(campaign, user) for campaign in _campaigns(user)]


def _campaigns(user: User) -> QuerySet[Campaign]:
    theirs = Q(pk__in=user.memberships.values("campaign")) | Q(copied_by=user)
    return Campaign.objects.filter(theirs).order_by("pk")


def _fate(campaign: Campaign, user: User) -> Fate:
    member = campaign.members.filter(user=user).select_related("army").first()
    others = _others(campaign, user)
    runs_it_alone = member is not None and member.is_gm and not others.filter(is_gm=True)
    if campaign.copied_by_id == user.pk:
        deleted = not others.filter(army__isnull=False)
    else:
        deleted = runs_it_alone and not others
    return Fate(campaign, member, deleted, list(others) if runs_it_alone and not deleted else [])


def _others(campaign: Campaign, user: User) -> QuerySet[Member]:
    return campaign.members.filter(user__is_active=True).exclude(user=user)


def is_last_admin(user: User) -> bool:
    admins = User.objects.filter(is_superuser=True, is_active=True)
    return list(admins) == [user]


def stories(user: User, campaigns: list[Campaign]) -> tuple[QuerySet[Photo], QuerySet[WriteUp]]:
    theirs = Q(member__user=user, member__campaign__in=campaigns)
    return Photo.objects.filter(theirs), WriteUp.objects.filter(theirs)


@transaction.atomic
def delete_account(
    user: User, *, by: User, doomed: set[str], new_gms: Mapping[str, Member], with_stories: bool
) -> None:
    """`doomed` and `new_gms` go by slug, and are what `by` agreed to. Refused if that is stale."""
    # Locked, so that two admins who delete each other at once leave one.
    locked = User.objects.filter(Q(pk=user.pk) | Q(is_superuser=True)).order_by("pk")
    if user not in locked.select_for_update():
        return
    if is_last_admin(user):
        raise Refused("last-admin", "The site needs an admin. Make someone else an admin first.")
    for campaign in _campaigns(user):
        journal.lock(campaign)
    for fate in fates(user):
        slug = fate.campaign.slug
        needs_gm = fate.possible_gms and new_gms.get(slug) not in fate.possible_gms
        if needs_gm or fate.deleted != (slug in doomed):
            changed = f"The people in {fate.campaign} have changed since this page was opened."
            raise Refused(
                "stale-preview", f"{changed} Nothing was deleted. Please read the page again."
            )
        if fate.deleted:
            delete_campaign(fate.campaign)
            continue
        if with_stories:
            _remove_stories(user, fate.campaign)
        _pass_on(fate, user, new_gms.get(slug), By.PLAYER if by == user else By.GM)
    for counter in throttle.counters(user.username):
        forget_failures(username=counter)
    User.objects.filter(pk=user.pk).delete()


def _remove_stories(user: User, campaign: Campaign) -> None:
    pictures, write_ups = stories(user, [campaign])
    for photo in pictures:
        stored.remove(photo)
    write_ups.delete()


def _pass_on(fate: Fate, user: User, new_gm: Member | None, by: By) -> None:
    campaign = fate.campaign
    if campaign.copied_by_id == user.pk:
        # A copy always counts against someone's limits.
        campaign.copied_by = _others(campaign, user).filter(army__isnull=False)[0].user
        campaign.save(update_fields=["copied_by"])
    if new_gm and fate.possible_gms:
        membership.set_gm(campaign, by, new_gm, True)
    if fate.member:
        membership.forget(fate.member, by)
