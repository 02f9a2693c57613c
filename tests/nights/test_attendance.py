import re

import pytest
from django.urls import reverse
from icalendar import Calendar

from campaign import journal
from campaign.engine.battle.reports import Postpone
from campaign.engine.sheets.step import CloseSheets
from campaign.engine.steps.start import Withdraw
from campaign.journal import history
from campaign.lobby import membership
from campaign.models import Appointment, Attendance, Preferences
from campaign.nights import asking, dates, running
from campaign.notices import inbox
from magranax.live.addresses import Audience
from magranax.live.news import NewsReader
from tests.cast import client_of, make_user
from tests.desk.forms import text_of
from tests.nights.club import come, london, subjects, tables
from tests.notices.conftest import chat  # noqa: F401
from tests.notices.moves import said, url


@pytest.fixture
def war(season):
    """For the chat channel's fixture."""
    return season


def answer(club, who, **fields):
    return client_of(who).post(url(club, "attend"), {"turn": 1, "coming": "yes"} | fields)


def test_a_no_show_and_a_late_arrival_pair_only_those_without_a_game(paired, time, mail):
    come(paired, "bob", coming=False)
    assert tables(paired) == []
    time.passes()
    mail.clear()
    come(paired, "gus")
    time.passes()
    assert tables(paired) == [{"ann", "gus"}]
    assert subjects(mail, "ann") == ["You play gus at table 1"]


def test_two_whose_battle_is_carried_over_are_not_paired_again_that_night(paired):
    paired.do(Postpone(1))
    come(paired, "gus")
    assert tables(paired) == []
    come(paired, "bob", coming=False)
    assert tables(paired) == [{"ann", "gus"}]


@pytest.mark.parametrize("whole_army", [False, True])
def test_a_player_whose_opponent_leaves_is_paired_again(paired, time, whole_army):
    come(paired, "gus")
    if whole_army:
        paired.do(Withdraw(paired.bob.army.number))
    else:
        membership.leave(paired.campaign, paired.bob)
    time.passes()
    assert tables(paired) == [{"ann", "gus"}]


def test_a_player_whom_the_gm_adds_to_a_team_mates_table_is_told(paired, time, mail):
    time.passes()
    mail.clear()
    answer(paired, paired.gm, person=paired.person("amy").number)
    time.passes()
    assert tables(paired) == [{"ann", "amy", "bob"}]
    assert subjects(mail, "amy") == ["You play bob at table 1"]
    assert subjects(mail, "bob") == ["You play ann and amy at table 1"]


def test_only_a_gm_answers_for_another_and_an_old_form_does_nothing(season):
    assert answer(season, season.ann, person=season.bob.number).status_code == 403
    answer(season, season.ann, turn=2)
    answer(season, season.ann, coming="perhaps")
    assert not Attendance.objects.exists()
    assert answer(season, season.ann, next="//elsewhere.test/").url == url(season, "map")


def test_the_bell_the_home_page_and_open_pages_follow_an_answer(season, time):
    user, reader = season.ann.user, NewsReader()
    audience = Audience(user.pk, season.campaign.slug)
    unasked = inbox.count(user.pk)
    time.runs_until(london(3, 15))
    before = reader.read([audience])[audience]
    assert before["notices"] == unasked + 1
    for page in ("home", "notices"):
        assert "I’m coming" in client_of(user).get(reverse(page)).text
    answer(season, season.ann)
    after = reader.read([audience])[audience]
    assert (after["notices"], after["entry"]) == (unasked, before["entry"])
    assert after["night"] > before["night"]


def test_the_mails_link_changes_nothing_until_it_is_posted(season, time, mail):
    time.runs_until(london(3, 15))
    body = next(m.body for m in mail if m.to == ["ann@club.test"] and "coming" in m.subject)
    link, phone = re.search(r"/coming/\S+say=yes", body)[0], client_of(None)
    assert 'data-press=""' in phone.get(link).text
    assert 'data-press=""' in client_of(season.bob).get(link).text
    assert 'data-press="yes"' in client_of(season.ann).get(link).text
    assert not Attendance.objects.exists()
    phone.post(link, {"coming": "no"})
    assert Attendance.objects.get(member=season.ann).coming is False
    assert 'data-press="yes"' in phone.get(link).text
    assert phone.get(url(season, "map")).url.startswith("/login/")


def test_a_link_is_for_one_player_and_one_night(paired, time):
    link, phone = asking.address_for(paired.ann, 1), client_of(None)
    forged = link.replace(f"/{paired.ann.pk}-", f"/{paired.bob.pk}-")
    assert phone.post(forged, {"coming": "no"}).status_code == 404
    time.runs_until(london(3, 20))
    assert "is over" in phone.post(link, {"coming": "no"}, follow=True).text
    assert not Attendance.objects.filter(coming=False).exists()
    paired.campaign.members.filter(pk=paired.ann.pk).update(user=None)
    assert phone.get(link).status_code == 404


def test_the_channel_hears_the_question_and_the_tables_but_not_the_place(season, time, chat):  # noqa: F811
    dates.set_club(season.campaign, {"place": "12 Acacia Avenue"})
    come(season, "ann", "bob", "gm")
    time.runs_until(london(3, 18))
    heard = said(chat)
    assert "Yet to answer: **gus**, **amy** and **ben**." in heard
    assert heard.count("Table 1: **") == 1
    assert "Acacia" not in heard and "/coming/" not in heard


def test_the_feed_has_the_nights_and_my_table_until_its_address_is_renewed(paired):
    dates.set_club(paired.campaign, {"place": "Hall; back room, upstairs"})
    ann = client_of(paired.ann)
    ann.post(reverse("calendar-feed"))
    address = reverse("calendar-ics", args=[Preferences.objects.get().feed_token])
    events = Calendar.from_ical(client_of(None).get(address).content).walk("VEVENT")
    starts = [london(month, day, 19) for month, day in [(3, 18), (3, 25), (4, 1), (4, 8)]]
    assert [event["dtstart"].dt for event in events] == starts
    assert events[0]["summary"] == "The Test War: table 1 against bob"
    assert events[0]["location"] == "Hall; back room, upstairs"
    ann.post(reverse("calendar-feed"))
    assert client_of(None).get(address).status_code == 404


def test_the_feed_has_a_game_that_i_scheduled_until_it_is_turned_off(paired):
    Appointment.objects.create(attack=paired.campaign.attacks.get(), at=london(3, 18, 14))
    starts = {}
    for name in ("ann", "amy"):
        user = paired.person(name).user
        client_of(user).post(reverse("calendar-feed"))
        address = reverse("calendar-ics", args=[Preferences.objects.get(user=user).feed_token])
        events = Calendar.from_ical(client_of(None).get(address).content).walk("VEVENT")
        starts[name] = {event["dtstart"].dt for event in events}
    assert starts["ann"] - starts["amy"] == {london(3, 18, 14)}
    client_of(user).post(reverse("calendar-feed"), {"stop": ""})
    assert client_of(None).get(address).status_code == 404


def join_late(club):
    """Dan founds a team by the invite. Gives the page that he then sees."""
    army = {"faction": "eldar", "name": "Late", "colour": "white"}
    invite = f"/join/{club.campaign.invite}/"
    return text_of(client_of(make_user("dan")).post(invite, army, follow=True))


@pytest.mark.parametrize("nights", [1, 4])
def test_an_army_that_joins_before_the_pairing_deploys_at_once_and_gets_a_table(season, nights):
    season.campaign.change_settings(last_turn=nights, earliest_end=nights)
    season.do(CloseSheets())
    assert "Late has joined, and has been given its first hexes" in join_late(season)
    late = season.campaign.armies.get(name="Late")
    hexes = season.campaign.hexes.filter(owner=late.number)
    assert hexes.count() == season.campaign.starting_hexes
    assert late.marked
    come(season, "ann", "dan")
    running.pair_now(season.campaign, season.gm, 1)
    assert tables(season) == [{"ann", "dan"}]
    assert history.mismatches(season.campaign) == []


def test_an_army_that_joins_after_the_pairing_is_told_to_wait_and_not_asked_to_come(paired):
    page = join_late(paired)
    assert "The tables for this turn are already set" in page
    assert "Are you coming?" not in page
    night = client_of(paired.gm).get(url(paired, "club-night"))
    assert "Joined too late for a table" in text_of(night)
    assert url(paired, "deadlines") not in client_of(paired.gm).get(url(paired, "desk")).text
    running.close_now(paired.campaign, paired.gm, 1)
    assert paired.campaign.armies.get(name="Late").status == "playing"


def test_a_rewind_to_before_a_late_army_joined_deploys_it_again(season):
    before = season.do(CloseSheets()).number
    join_late(season)
    journal.rewind(season.campaign, season.gm, before, "A mistake")
    late = season.campaign.armies.get(name="Late")
    hexes = season.campaign.hexes.filter(owner=late.number)
    assert hexes.count() == season.campaign.starting_hexes
    assert history.mismatches(season.campaign) == []
