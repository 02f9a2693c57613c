"""An appointment as an iCalendar event."""

from collections.abc import Iterable
from datetime import UTC, timedelta
from urllib.parse import urlsplit

from icalendar import Calendar, Event

from campaign.models import Appointment
from campaign.web.files.text import tidy

LENGTH = timedelta(hours=3)


def as_ics(appointment: Appointment, url: str) -> bytes:
    return bytes(calendar_of([battle_event(appointment, url)]).to_ical())


def battle_event(appointment: Appointment, url: str) -> Event:
    """`url` is the battle's page."""
    battle = appointment.attack
    campaign = battle.campaign
    names = dict(campaign.armies.values_list("number", "name"))
    sides = " against ".join(
        f"{names[army]} ({campaign.people.names(people)})"
        if people and campaign.names_players
        else names[army]
        for army, people in (
            (battle.attacker, battle.attackers),
            (battle.defender, battle.defenders),
        )
    )
    start = appointment.at.astimezone(UTC)
    event = Event()
    # With the same UID and a higher sequence, a new download replaces the old one.
    event.add("uid", f"{campaign.slug}-battle-{battle.number}@{urlsplit(url).hostname}")
    event.add("sequence", max(0, int((appointment.noted - campaign.created).total_seconds())))
    event.add("dtstamp", appointment.noted.astimezone(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + LENGTH)
    event.add("summary", tidy(f"{sides}, {battle.played_for}"))
    event.add("description", f"{tidy(campaign.name)}, battle {battle.number}. The briefing: {url}")
    event.add("url", url)
    if appointment.place:
        event.add("location", tidy(appointment.place))
    return event


def calendar_of(events: Iterable[Event]) -> Calendar:
    calendar = Calendar()
    calendar.add("prodid", "-//Magranax//Battles//EN")
    calendar.add("version", "2.0")
    for event in events:
        calendar.add_component(event)
    return calendar
