from datetime import UTC, datetime

import pytest
from django.urls import reverse
from icalendar import Calendar

from campaign.models import Appointment
from magranax.export.copying import copy_campaign
from tests.cast import HOSTILE, client_of, make_club
from tests.notices.moves import address, declare, set_deadlines, url

PLACE = f"{HOSTILE}'s; table 2, upstairs"


@pytest.fixture
def battle(war, time):
    time.now = datetime(2031, 3, 20, tzinfo=UTC)
    type(war.gm.user).objects.update(time_zone="Europe/London")
    return declare(war)


def arrange(war, battle, at):
    client = client_of(war.holder(battle.attacker))
    return client.post(url(war, "appointment", battle.number), {"at": at, "place": PLACE})


def test_the_date_of_a_friendly_names_no_hex(war, battle, time, mailed):
    war.campaign.attacks.update(kind="friendly")
    arrange(war, battle, "2031-04-02T19:30")
    time.passes()
    assert mailed[0].subject.endswith(f"arranged battle {battle.number}, a friendly")


def test_a_side_notes_when_and_where_and_the_other_is_told(war, battle, time, mailed):
    arrange(war, battle, "2031-04-02T19:30")
    time.passes()
    (mail,) = mailed
    assert mail.to == [address(war, battle.defender)]
    assert "Wednesday 2 April, 19:30 (Europe/London)" in mail.body and PLACE in mail.body
    download = client_of(war.ann).get(url(war, "appointment-ics", battle.number))
    (event,) = Calendar.from_ical(download.content).walk("VEVENT")
    assert event["dtstart"].dt == datetime(2031, 4, 2, 18, 30, tzinfo=UTC)
    assert event["location"] == PLACE
    copy = copy_campaign(war.campaign, war.gm.user)
    assert Appointment.objects.get(attack__campaign=copy).place == PLACE


@pytest.mark.parametrize(
    ("at", "error"),
    [("2031-03-30T01:30", "clocks change"), ("2030-01-01T19:00", "between today"), ("x", "valid")],
)
def test_an_impossible_date_is_refused_and_the_place_is_kept(war, battle, at, error):
    response = arrange(war, battle, at)
    assert response.status_code == 422 and error in response.text and "upstairs" in response.text


def test_the_place_is_for_members_even_in_a_public_campaign(war, battle, stranger):
    arrange(war, battle, "2031-04-02T19:30")
    type(war.campaign).objects.update(public=True)
    assert "upstairs" in client_of(war.bob).get(battle.get_absolute_url()).text
    assert "upstairs" not in client_of(stranger).get(battle.get_absolute_url()).text
    assert client_of(stranger).get(url(war, "appointment-ics", battle.number)).status_code == 403


def test_a_side_sees_the_date_among_its_notices(war, battle):
    arrange(war, battle, "2031-04-02T19:30")
    text = client_of(war.holder(battle.defender)).get(reverse("notices")).text
    assert "Wed 2 Apr, 19:30 BST" in text and "upstairs" in text


def test_the_last_minute_is_not_called_zero_minutes(war, time):
    set_deadlines(war, map=1)
    time.passes(seconds=50)
    up = client_of(war.holder(war.waiting("attack").army_number))
    assert "under a minute left" in up.get(reverse("notices")).text
    gm = client_of(war.gm)
    paused = gm.post(url(war, "deadlines-pause"), {"to": "pause"}, follow=True)
    assert "Paused with under a minute left" in paused.text


def test_a_date_can_be_called_off(war, battle):
    arrange(war, battle, "2031-04-02T19:30")
    other = client_of(war.holder(battle.defender))
    other.post(url(war, "appointment", battle.number), {"call-off": "1"})
    assert not Appointment.objects.exists()


def test_each_route_turns_away_strangers_and_the_wrong_player(war, battle, stranger):
    war.campaign.attacks.update(attacker=1, defender=3)
    gms = "deadlines deadlines-pause deadlines-extend webhook webhook-test mail-test"
    paths = [url(war, name) for name in gms.split()]
    paths += [url(war, "orders", 3), url(war, "away", 3), url(war, "appointment", battle.number)]
    neighbour = make_club("Next Door", prefix="other-").gm
    for who, status in [(None, 302), (stranger, 404), (neighbour, 404), (war.ann, 403)]:
        client = client_of(who)
        assert [client.post(path).status_code for path in paths] == [status] * len(paths)
    for name in ("notices", "notice-preferences"):
        assert client_of(None).get(reverse(name)).status_code == 302


def test_a_discord_name_is_not_an_id(club):
    response = client_of(club.ann).post(reverse("notice-preferences"), {"discord_id": "@everyone"})
    assert response.status_code == 422 and "which has 17 to 20 digits" in response.text


def test_a_calendar_file_has_no_control_characters(war, battle):
    arrange(war, battle, "2031-04-02T19:30")
    Appointment.objects.update(place="The\x1b hall\r\nEND:VEVENT")
    download = client_of(war.ann).get(url(war, "appointment-ics", battle.number))
    assert "LOCATION:The hall END:VEVENT\r\n" in download.text


def test_mail_gives_utc_to_someone_whose_zone_this_host_lacks(war, battle, time, mailed):
    type(war.gm.user).objects.filter(pk=war.holder(battle.defender).user_id).update(
        time_zone="Mars/Olympus"
    )
    arrange(war, battle, "2031-04-02T19:30")
    time.passes()
    assert "Wednesday 2 April, 18:30 (UTC)" in mailed[0].body
