"""What other pages show of notices, deadlines and appointments."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.utils import timezone

from campaign.deadlines.appointments import is_side, is_unplayed
from campaign.deadlines.controls import describe
from campaign.journal import timing
from campaign.journal.waits import waits
from campaign.models import Appointment, Attack, Campaign, Deadlines, Webhook
from campaign.notices import inbox
from campaign.web.access import Viewer

register = template.Library()


@register.filter
def time_left(time: datetime | timedelta) -> str:
    return timing.time_left_in_words(time - timezone.now() if isinstance(time, datetime) else time)


@register.simple_tag
def notice_count(user: Any) -> int:
    return inbox.count(user.pk)


@register.simple_tag
def battle_times(viewer: Viewer, battle: Attack) -> dict[str, Any]:
    campaign = viewer.campaign
    times: dict[str, Any] = {}
    for wait in waits(campaign, campaign.waiting.filter(attack=battle.number)):
        times |= {"row": wait.row, "consequence": wait.consequence(Deadlines.of(campaign))}
    if viewer.member and is_unplayed(battle):
        times["appointment"] = Appointment.objects.filter(attack=battle).first()
        times["may_arrange"] = is_side(viewer, battle)
    return times


@register.simple_tag
def deadlines_in_words(campaign: Campaign) -> str:
    deadlines = Deadlines.of(campaign)
    return describe(deadlines) + (" They are paused." if deadlines.paused else "")


@register.simple_tag
def deadlines_paused(campaign: Campaign) -> bool:
    return Deadlines.of(campaign).paused


@register.simple_tag
def notices_failing(campaign: Campaign) -> bool:
    stopped = Webhook.objects.filter(campaign=campaign).exclude(stopped="")
    return stopped.exists() or campaign.outbox.exclude(trouble="").exists()
