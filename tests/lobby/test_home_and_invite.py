import io
import re

import pytest
from django.utils.html import escape
from PIL import Image

from campaign.data.presets import CLUB
from campaign.engine.battle.reports import Dispute
from campaign.lobby import teams, thumbnails
from campaign.lobby.creating import create_campaign
from campaign.lobby.invites import Invite
from campaign.models import Calendar
from magranax.hosting import network
from tests.cast import HOSTILE, client_of, make_user
from tests.nights.club import come, season_club
from tests.reports.table import clear_map, give, set_battle, text_of

THUMBNAIL = "/c/the-test-war/thumbnail.webp"


def test_home_leads_each_side_to_its_battle_and_then_the_loser_to_the_result(war):
    battle = set_battle(war)
    page = client_of(war.ann).get("/").text
    assert f"Play {escape(HOSTILE)} and report the score" in page and battle.url in page
    assert "Play Orks and report the score Battle 1, for I-E5" in text_of(
        client_of(war.bob).get("/")
    )
    battle.report(9, 1)
    assert f"Accept a result from {HOSTILE}" in text_of(client_of(war.ann).get("/"))


def test_home_tells_both_players_of_a_dispute(war):
    battle = set_battle(war)
    battle.report(9, 1)
    war.do(Dispute(battle.row.defender, battle.number))
    for player in war.ann, war.bob:
        assert "Agree a result for your disputed game" in client_of(player).get("/").text
    assert "Agree a result" not in client_of(war.gm).get("/").text


def test_home_counts_each_armys_hexes_most_first(war):
    clear_map(war)
    give(war, 2, "I-E4", "I-E5")
    assert "Orks 3 hexes Imperial Guard 1 hex" in text_of(client_of(war.bob).get("/"))


def test_home_tells_a_new_gm_to_invite_players_and_later_to_start(club):
    create_campaign("Empty", CLUB, gm := make_user("new"))
    assert "Invite your players" in client_of(gm).get("/").text
    assert "3 armies have joined" in client_of(club.gm).get("/").text


def test_home_gives_the_next_night_and_my_answer(db, time):
    club = season_club(time, started=False)
    come(club, "ann")
    words = text_of(client_of(club.ann).get("/"))
    assert "Tuesday 18 March at 19:00. You are coming." in words


def test_the_thumbnail_is_drawn_once_for_each_entry(war, monkeypatch, settings, tmp_path):
    settings.DATA_DIR, drawn = tmp_path, []
    monkeypatch.setattr(thumbnails, "_drawn", lambda campaign: drawn.append(1) or b"map")
    first = client_of(war.ann).get(THUMBNAIL)
    client_of(None).get(f"/join/{war.campaign.invite}/thumbnail.webp")
    again = {"path": THUMBNAIL, "headers": {"If-None-Match": first["ETag"]}}
    assert (client_of(war.bob).get(**again).status_code, len(drawn)) == (304, 1)
    give(war, 2, "I-E5")
    assert (client_of(war.bob).get(**again).status_code, len(drawn)) == (200, 2)


def test_the_border_of_a_club_s_picture_does_not_fill_out_the_thumbnail():
    space = (8, 10, 16)
    drawn = Image.new("RGB", (400, 400), space)
    drawn.paste("grey", (20, 20, 380, 340))
    drawn.paste("white", (180, 360, 220, 380))  # the world's name
    assert thumbnails._fitted(drawn).getpixel((0, 0)) == space


def test_the_set_up_names_no_time_to_start_by_that_has_passed(db, time):
    club = season_club(time, started=False)
    address = f"/c/{club.campaign.slug}/setup/"
    assert "Start before Monday 17 March" in client_of(club.gm).get(address).text
    time.passes(days=8)
    page = client_of(club.gm).get(address).text
    assert "Start before" not in page and "should have been paired by now" in page


def test_the_thumbnail_is_for_members_and_for_invites_that_still_work(club, stranger):
    club.campaign.armies.filter(number=2).update(invite="for-the-orks")
    joe = teams.add_player(club.campaign, club.gm, "Joe", club.add_army("eldar", "pink"))
    visitor = client_of(None)
    for token in (club.campaign.invite, "for-the-orks", joe.invite):
        assert f"/join/{token}/thumbnail.webp" in visitor.get(f"/join/{token}/").text
        picture = visitor.get(f"/join/{token}/thumbnail.webp")
        assert Image.open(io.BytesIO(picture.content)).format == "WEBP"
        assert picture["Cache-Control"].startswith("private")
    client_of(club.gm).post("/c/the-test-war/setup/invite/", {"revoke": "1"})
    assert visitor.get(f"/join/{club.campaign.invite}/thumbnail.webp").status_code == 404
    assert client_of(stranger).get(THUMBNAIL).status_code == 404


def test_an_invite_gives_the_gm_and_the_dates_but_not_the_meeting_place(db, time):
    club = season_club(time, started=False)
    Calendar.objects.update(place="12 Secret Lane")
    page = client_of(None).get(f"/join/{club.campaign.invite}/").text
    words = " ".join(re.sub("<[^>]*>", " ", page).split())
    assert "Run by gm" in words and "6 players in 3 armies" in words
    assert "First night Tuesday 18 March at 19:00 (London time)" in words
    assert "4 club nights, until 8 April" in words and "Secret Lane" not in words


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "localhost 127.0.0.1:8000 127.0.1.1 [::1] 0.0.0.0 club.localhost"),
        ("network", "192.168.1.23:8000 10.0.0.2 [fd00::2] laptop laptop.local"),
        ("internet", "campaign.example.org"),
    ],
)
def test_who_can_open_an_invite(reach, hosts):
    assert {Invite(f"http://{host}/join/x/").reach for host in hosts.split()} == {reach}


@pytest.mark.parametrize(
    ("installed", "in_a_container", "advice"),
    [
        (False, False, ["make run HOST=0.0.0.0 PORT=8123", "check again"]),
        (True, False, ["magranax serve --host 0.0.0.0 --port 8123", "check again"]),
        (True, True, ["http://192.168.1.23:8123"]),
        (False, True, ["make run HOST=0.0.0.0 PORT=8123", "http://192.168.1.23:8123"]),
    ],
)
def test_a_gm_at_localhost_is_told_the_steps_for_their_own_install(
    club, settings, monkeypatch, installed, in_a_container, advice
):
    settings.INSTALLED, settings.SITE_URL_IS_SET = installed, False
    settings.SITE_URL = "http://127.0.0.1:8123"
    monkeypatch.setattr(network, "in_a_container", lambda: in_a_container)
    client, here = client_of(club.gm), {"Host": "127.0.0.1:8123"}
    setup = client.get("/c/the-test-war/setup/", headers=here).text
    assert 'href="/reach/"' in setup and "as a QR code" not in setup
    steps = client.get("/reach/", headers=here).text
    assert all(step in steps for step in advice)
    assert ("The site stops." in steps) == ("0.0.0.0" in advice[0])

    settings.SITE_URL = "http://192.168.1.9:8123"  # as `serve` sets it once they have done so
    page = client.get("/reach/", headers=here).text
    assert "Try it with your phone" in page and "http://192.168.1.9:8123/" in page


def test_before_the_start_a_season_s_pages_speak_of_club_nights(db, time):
    club = season_club(time, started=False)
    address = club.campaign.get_absolute_url()
    battles, played, orders = (
        text_of(client_of(club.ann).get(address + page))
        for page in ("battles/", "played/", "seats/2/orders/")
    )
    assert "when a night is paired" in battles
    assert "once the GM has started the campaign" in played
    assert "Say whether you are coming" in orders and "Deadlines are off" not in orders


def test_the_gm_is_not_told_to_send_round_a_revoked_invite(club):
    client = client_of(club.gm)
    text = client.post("/c/the-test-war/setup/invite/", {"revoke": "1"}, follow=True).text
    assert "The invite is revoked" in text and "Send round" not in text
