"""A person's club nights and games in all their campaigns, for a calendar app to subscribe to."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import icalendar
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.deadlines.calendar import battle_event, calendar_of
from campaign.engine.state.attack import Stage
from campaign.models import Appointment, Attack, Member, Night, Preferences
from campaign.models.campaign import new_invite
from campaign.web.files.text import tidy

from .attendance import plays
from .schedule import Schedule

REFRESH = timedelta(hours=3)


@login_required
@never_cache
def feed_page(request: HttpRequest) -> HttpResponse:
    user = request.user.pk or 0
    if request.method == "POST":
        token = "" if "stop" in request.POST else new_invite()
        Preferences.objects.update_or_create(user_id=user, defaults={"feed_token": token})
        said = "Here is your new address." if token else "Your calendar feed is turned off."
        messages.success(request, said)
        return redirect("calendar-feed")
    row = Preferences.objects.filter(user=user).exclude(feed_token="").first()
    address = row and request.build_absolute_uri(reverse("calendar-ics", args=[row.feed_token]))
    context = {"address": address, "webcal": address and f"webcal:{address.partition(':')[2]}"}
    return render(request, "nights/feed.html", context)


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    row = get_object_or_404(Preferences, feed_token=token, user__is_active=True)
    members = Member.objects.filter(user=row.user_id).select_related("campaign", "army")
    calendar = calendar_of(event for member in members for event in _events(request, member))
    calendar.add("x-wr-calname", "Magranax")
    calendar.add("x-published-ttl", icalendar.vDuration(REFRESH))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _events(request: HttpRequest, member: Member) -> Iterator[icalendar.Event]:
    campaign, schedule = member.campaign, Schedule(member.campaign)
    battles = campaign.attacks.filter(undone=False).exclude(stage=Stage.VOID)
    tables = {
        battle.due_turn: battle
        for battle in battles.filter(table__gt=0)
        if member.number in battle.attackers + battle.defenders
    }
    answers = dict(member.attendance.values_list("turn", "coming"))
    for night in schedule.nights:
        # A turn that closed without a pairing had no night.
        if night.paired_entry or schedule.will_be_played(night.turn):
            yield _night_event(
                request, member, night, tables.get(night.turn), answers.get(night.turn)
            )
    if plays(member):
        for each in Appointment.objects.filter(attack__in=battles).select_related("attack"):
            battle = each.attack
            sides = (
                campaign.people.at_table(battle, army)
                for army in (battle.attacker, battle.defender)
            )
            if any(member in side for side in sides):
                yield battle_event(each, request.build_absolute_uri(battle.get_absolute_url()))


def _night_event(
    request: HttpRequest, member: Member, night: Night, table: Attack | None, coming: bool | None
) -> icalendar.Event:
    campaign, calendar = member.campaign, night.calendar
    starts: datetime | None = night.starts
    assert starts
    url = request.build_absolute_uri((table or campaign).get_absolute_url())
    summary, about = f"{campaign.name}: club night", f"The club night of turn {night.turn}."
    if table:
        others = table.defenders if member.number in table.attackers else table.attackers
        summary = f"{campaign.name}: table {table.table} against {campaign.people.names(others)}"
        about += f" You play battle {table.number}, {table.played_for}."
    elif coming is False:
        summary += " (not coming)"
    event = icalendar.Event()
    event.add("uid", f"{campaign.slug}-night-{night.turn}@{request.get_host().partition(':')[0]}")
    event.add("sequence", campaign.last_entry + calendar.changes)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts)
    event.add("dtend", starts + Night.LENGTH)
    event.add("summary", tidy(summary))
    event.add("description", f"{about} {url}")
    event.add("url", url)
    event.add("transp", "TRANSPARENT" if coming is False else "OPAQUE")
    if calendar.place:
        event.add("location", tidy(calendar.place))
    return event
