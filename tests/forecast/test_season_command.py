"""`forecast --preset season`, which needs no database."""

import json

import pytest
from django.core.management import CommandError, call_command

# What release 1 printed.
KEYS = ["version", "runs", "seed", "finished", "first_turn", "turns", "battles", "factions"]
KEYS += ["never", "always"]


def forecast(capsys, flags):
    call_command("forecast", "--preset=season", "--runs=1", *flags.split())
    return capsys.readouterr().out


@pytest.mark.slow
def test_the_usual_club_is_seven_people_for_ten_nights_and_the_json_keeps_its_keys(capsys):
    summary = json.loads(forecast(capsys, "--json"))
    assert list(summary) == [*KEYS, "club"]
    club = {"people": 7, "armies": 7, "nights": 10, "attendance": 0.75, "games_each": 6.8}
    assert summary["club"] == club
    assert (summary["version"], summary["finished"], summary["turns"]["max"]) == (1, 1, 10)


@pytest.mark.slow
def test_a_club_plays_the_first_factions_for_its_own_nights(capsys):
    flags = "--people=6 --armies=3 --nights=2 --attendance=1 --json"
    summary = json.loads(forecast(capsys, flags))
    assert list(summary["factions"]) == ["imperial-guard", "chaos", "space-marines"]
    assert (summary["turns"]["max"], summary["battles"]["max"]) == (2, 6)


@pytest.mark.slow
def test_a_fit_is_printed_before_the_forecast_and_is_a_key_of_the_json(capsys, monkeypatch):
    monkeypatch.setattr("campaign.forecast.fit.ROUNDS", (1, 1))
    flags = "--people=2 --nights=2 --fit"
    summary, text = json.loads(forecast(capsys, f"{flags} --json")), forecast(capsys, flags)
    assert list(summary) == [*KEYS, "club", "fit"]
    assert len(summary["fit"]["objectives"]) == 4
    proposal, _ = text.split("The fitted objectives, played on other seeds:")
    assert all(each["new_words"] in proposal for each in summary["fit"]["objectives"])


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        ("--people=0", "--people: A campaign has from 2 to 100 people, not 0."),
        ("--people=101", "--people: A campaign has from 2 to 100 people, not 101."),
        ("--people=seven", "--people: invalid int value: 'seven'"),
        ("--armies=0", "--armies: A campaign has from 2 to 12 armies, not 0."),
        ("--people=20 --armies=13", "--armies: A campaign has from 2 to 12 armies, not 13."),
        ("--armies=8", "--armies: 7 people are too few to play 8 armies."),
        ("--people=40 --armies=3", "40 people need at least 4 armies, not 3."),
        ("--nights=0", "--nights: A season has from 1 to 100 nights, not 0."),
        ("--nights=101", "--nights: A season has from 1 to 100 nights, not 101."),
        ("--attendance=0", "--attendance: Attendance is above 0 and at most 1"),
        ("--attendance=75", "such as 0.75, not 75."),
        ("--attendance=nan", "such as 0.75, not nan."),
        ("--preset=club --people=4 --fit", "--people and --fit can be used only with --preset"),
    ],
)
def test_bad_input_names_the_flag_and_the_limit(capsys, flags, error):
    with pytest.raises(CommandError) as raised:
        forecast(capsys, flags)
    assert error in str(raised.value)
