"""The forecast's page when the campaign changes, or another run begins."""

import json
import time

import pytest
from django.core.management import call_command

from campaign.data.presets import SHORT
from tests.cast import client_of, make_club
from tests.desk.forms import Form, admin_url, at

pytestmark = pytest.mark.slow


@pytest.fixture
def club(transactional_db):
    return make_club(preset=SHORT, last_turn=1)


def page(club):
    return client_of(club.gm).get(at(club, "forecast")).text


def run(club, **fields):
    gm = client_of(club.gm)
    assert gm.post(at(club, "forecast"), {"runs": 50, **fields}).status_code == 302
    while "HX-Refresh" not in gm.get(at(club, "forecast-progress")).headers:
        time.sleep(0.2)
    assert "Chances of Orks" in page(club)


def test_a_forecast_is_out_of_date_while_the_set_up_differs_but_not_for_news(club):
    run(club)
    client_of(club.gm).post(at(club, "news"), {"title": "Bring dice"})
    assert "figures are out of date" not in page(club)
    Form(club.gm, admin_url(club, "campaign")).save(starting_hexes=9)
    assert "set-up has changed since this forecast" in page(club)
    run(club)
    assert "figures are out of date" not in page(club)


def test_a_forecast_from_today_is_out_of_date_once_play_moves_on(club):
    club.play_until("attack")
    run(club, begin="today")
    assert "figures are out of date" not in page(club)
    club.play_until("report")
    assert "Play has moved on since this forecast" in page(club)


def test_stopping_a_new_run_keeps_the_last_forecast(club, monkeypatch):
    run(club)
    monkeypatch.setattr("campaign.forecast.background._run", lambda *_: None)
    gm = client_of(club.gm)
    gm.post(at(club, "forecast"), {"runs": 1000})
    assert "0 of 1,000 campaigns" in page(club)
    gm.post(at(club, "forecast-stop"))
    assert "Chances of Orks" in page(club)
    assert "50 campaigns from" in page(club)


def test_the_champion_shares_add_up_with_two_armies_of_one_faction(club, capsys):
    club.add_army("orks", "red", name="More Orks")
    club.add_army("tau", "blue", name="More Tau")
    call_command("forecast", "--runs=10", f"--campaign={club.campaign.slug}", "--json")
    factions = json.loads(capsys.readouterr().out)["factions"]
    assert sum(row["champion"] for row in factions.values()) == pytest.approx(1)
