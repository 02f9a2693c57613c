"""Who is in which team: joining, moving, captains, and players with no account (section 14)."""

from typing import Any

from django.db import transaction
from django.db.models import Count

from campaign import journal
from campaign.engine import Refused
from campaign.engine.state.attack import UNDECIDED
from campaign.engine.words import comparable, plural
from campaign.models import Army, Campaign, Member
from campaign.models.campaign import new_invite

from . import enrolment
from .creating import next_member_number


def with_room(campaign: Campaign) -> list[Army]:
    """The armies that can take another player, the smallest first."""
    armies = campaign.armies.annotate(size=Count("members")).order_by("size", "number")
    return [army for army in armies.filter(size__lt=campaign.settings.team_size) if not army.out]


def join(campaign: Campaign, member: Member, army: Army | None = None) -> Army:
    """Puts a newcomer in the team that they picked, or else in the smallest."""
    with transaction.atomic():
        journal.lock(campaign)
        army = army or next(iter(with_room(campaign)), None)
        if army is None:
            raise Refused("no-team-has-room", "No team has room for another player.", "14.1")
        note = f"{member.name} joined {army.name}."
        with journal.editing(campaign, member, note, open_to=member, about=[army.number]):
            enrolment.leave_old_army(campaign, member)
            _admit(campaign, member, army)
    return army


def add_player(campaign: Campaign, gm: Member, name: str, army: Army) -> Member:
    """Adds a player with no account, and an invite by which they can take their place later."""
    note = f"{name} joined {army.name}, without an account."
    with journal.editing(campaign, gm, note, about=[army.number]):
        for other in campaign.members.exclude(user=None, army=None):
            if comparable(other.name) == comparable(name):
                raise Refused("name-taken", f"There is already a player called {other.name}.")
        number = next_member_number(campaign)
        member = campaign.members.create(number=number, name=name, invite=new_invite())
        _admit(campaign, member, army)
    return member


def move(campaign: Campaign, actor: Member, member: Member, army: Army) -> None:
    """Moves a person to another team. Until the start, a player may do that for themselves."""
    about = [army.number, *([member.army.number] if member.army else [])]
    note = f"{member.name} moved to {army.name}."
    with journal.editing(campaign, actor, note, open_to=member, about=about):
        _check_present(member)
        if campaign.started and not actor.is_gm:
            raise Refused(
                "already-started",
                "The campaign has started, so ask the GM to move you to another team.",
                "14.4",
            )
        if campaign.collecting_sheets and member == actor and member.army:
            raise Refused(
                "sheets-sealed",
                "Order sheets are being collected, and each is its team’s secret. You can move "
                "yourself once they have been carried out.",
                "14.4",
            )
        if member.army == army:
            raise Refused("no-change", f"{member.name} already plays for {army.name}.")
        for battle in campaign.attacks.filter(stage__in=UNDECIDED, undone=False):
            if member.army and member.number in battle.attackers + battle.defenders:
                raise Refused(
                    "battle-open",
                    f"{member.name} is playing in battle {battle.number}. "
                    "Move them when that battle has a result, or is void.",
                    "14.4",
                )
        _admit(campaign, member, army)


def _admit(campaign: Campaign, member: Member, army: Army) -> None:
    if campaign.ended:
        raise Refused("campaign-ended", "The campaign has ended.", "9.2")
    now = campaign.armies.filter(pk=army.pk).first()
    if now is None or now.out:
        raise Refused("army-not-in-play", f"{army.name} is no longer in the campaign.", "9.4")
    if now.members.count() >= (most := campaign.settings.team_size):
        raise Refused(
            "team-full",
            f"{army.name} is full: an army here has at most {plural(most, 'player')}.",
            "14.1",
        )
    if member.user_id and not now.has_player:
        enrolment.start_afresh(army.pk)
    enrolment.place(member, army)


def _check_present(member: Member) -> None:
    member.refresh_from_db()
    if not (member.user_id or member.army_id):
        raise Refused("no-such-member", f"{member.name} is no longer in this campaign.")


def name_captain(campaign: Campaign, actor: Member, member: Member, army: Army) -> None:
    """Given by a GM, or by the captain who passes the job on."""
    note = f"{member.name} is now the captain of {army.name}."
    with journal.editing(campaign, actor, note, open_to=army, about=[army.number]):
        if not actor.is_gm and actor not in campaign.people.captains(army.number):
            raise Refused("not-captain", "Only the captain or a GM can name a new captain.", "14.2")
        if not army.members.filter(pk=member.pk).update(is_captain=True):
            raise Refused("not-in-team", f"{member.name} does not play for {army.name}.", "14.2")
        army.members.exclude(pk=member.pk).update(is_captain=False)


def set_invite(campaign: Campaign, gm: Member, member: Member, on: bool) -> None:
    note = f"A link to take the place of {member.name} was {'made' if on else 'revoked'}."
    with journal.editing(campaign, gm, note):
        _check_present(member)
        if member.user_id:
            raise Refused("has-account", f"{member.name} already has an account.")
        member.invite = (member.invite or new_invite()) if on else ""
        member.save(update_fields=["invite"])


def take_place(campaign: Campaign, user: Any, place: Member) -> None:
    """Gives a player with no account the user's account. Their record and roster stay theirs."""
    token, name = place.invite, user.get_username()
    place.is_gm = False  # An imported GM's place makes nobody a GM.
    with journal.editing(campaign, place, open_to=place) as entry:
        row = campaign.members.filter(pk=place.pk, invite=token, user=None)
        if not (token and row):
            raise Refused("invite-used", f"The place of {place.name} is no longer open.")
        before = campaign.members.filter(user=user).first()
        if before:
            enrolment.leave_old_army(campaign, before)
            campaign.members.filter(pk=before.pk).update(user=None, is_gm=False)
        row.update(user=user, name=name, invite="", is_gm=bool(before and before.is_gm))
        was = "" if comparable(name) == comparable(place.name) else f", in place of {place.name}"
        entry.note = f"{name} now plays for {place.army}{was}."
