"""A club of three teams of two that meets on Tuesdays in London, where clocks go on in March."""

from datetime import date, datetime
from datetime import time as clock_time
from zoneinfo import ZoneInfo

from django.contrib.auth import get_user_model

from campaign.data.presets import SEASON
from campaign.engine.battle.reports import Report
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.start import Start
from campaign.nights import attendance, dates
from campaign.nights.schedule import Schedule
from tests.cast import make_teams, shared_club

SEVEN = clock_time(19)


def london(month, day, hour=0, minute=0):
    return datetime(2031, month, day, hour, minute, tzinfo=ZoneInfo("Europe/London"))


def make_season():
    club = make_teams(preset=SEASON)
    for user in get_user_model().objects.all():
        user.email = f"{user.username}@club.test"
        user.save()
    return club


def season_club(time, *, dated=True, started=True):
    """It is Monday 10 March 2031. The nights are 18 and 25 March, and 1 and 8 April."""
    time.now = london(3, 10, 9)
    club = shared_club(make_season)
    if dated:
        dates.make(
            club.campaign, club.gm, dates.Plan(date(2031, 3, 18), SEVEN, 4, 7, "Europe/London")
        )
    if started:
        club.do(Start())
    return club


def schedule(club):
    club.campaign.refresh_from_db()
    return Schedule(club.campaign)


def days(club):
    """Each turn's night, as (month, day)."""
    return {night.turn: (night.day.month, night.day.day) for night in schedule(club).nights}


def come(club, *names, coming=True):
    for member in map(club.person, names):
        attendance.say(club.campaign, member, member, schedule(club).turn, coming)


def tables(club):
    """The names at each table that is still to be played."""
    names = dict(club.campaign.members.values_list("number", "name"))
    battles = club.campaign.attacks.filter(stage="declared", table__gt=0, undone=False)
    return [{names[number] for number in each.attackers + each.defenders} for each in battles]


def report_a_win(club, battle):
    club.do(Report(battle.attacker, battle.number, Result(Grade.MINOR)))


def subjects(mailbox, name):
    return [m.subject.partition("] ")[2] for m in mailbox if m.to == [f"{name}@club.test"]]
