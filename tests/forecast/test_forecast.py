import json
import pickle
import time
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from campaign import engine
from campaign.data.presets import AS_WRITTEN, SHORT
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.conditions.hexes import HoldHexes
from campaign.engine.dice import SeededDice
from campaign.engine.events import KINDS
from campaign.engine.state.factions import Aim
from campaign.forecast.positions import position
from campaign.forecast.runs import MOST_TURNS, play, play_many
from campaign.forecast.summary import margin, summarise
from campaign.maps.files import default_board
from campaign.models import Forecast
from tests.cast import client_of, make_club
from tests.engine import test_whole_seasons as whole_seasons
from tests.engine.commands import every_command, noting_kinds
from tests.engine.table import Table, faction
from tests.engine.test_rare_events import CASES, WIPEOUTS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def fifty():
    """The runs, and the kinds of command and event in them."""
    frozen = pickle.dumps(AS_WRITTEN.game(default_board()))
    with noting_kinds() as seen:
        return [play(frozen, 1, number) for number in range(50)], seen


def test_fifty_campaigns_as_written_all_finish_at_an_appraisal_from_turn_twelve(fifty):
    runs, _ = fifty
    assert all(run.finished for run in runs)
    assert {run.turns for run in runs} <= {12, 15, 18}


def test_every_command_and_event_occurs_in_them_or_in_another_test(fifty):
    unseen = {*KINDS, *every_command()} - fifty[1]
    rare = {type(command).__name__ for commands, _ in CASES for command in commands}
    rare |= {kind for _, told in CASES for kind in told.split()} | {told for _, told in WIPEOUTS}
    told_by_the_journal = {"joined", "rewound", "champion-changed"}
    tested_in_section_9 = {"wipeout-rolled", "Reconsolidate", "no-room"}
    tested_in_sections_12_and_13 = {"pace-changed", "wishes-skipped", "sheets-opened"}
    tested_with_their_settings = {"order-kept", "mission-drawn"}
    elsewhere = told_by_the_journal | tested_in_section_9 | tested_in_sections_12_and_13
    assert unseen - rare - seen_in_seasons() <= elsewhere | tested_with_their_settings


def seen_in_seasons():
    with noting_kinds() as seen:
        for seed in range(12):
            whole_seasons.play(seed)
    return seen


def test_settling_each_result_gives_the_campaign_that_reporting_and_accepting_would():
    game = SHORT.game(default_board())
    run = play(pickle.dumps(game), 1, 0)
    rng, dice = Random("1 0 choices"), SeededDice("1 0 dice")
    with noting_kinds() as seen:
        while decisions := engine.pending(game):
            engine.perform(game, self_play(game, decisions[0], rng), dice)
    assert {"Report", "Confirm"} <= seen
    assert run.battles == game.last_attack
    assert {n: (ending.territory[-1], ending.completed) for n, ending in run.armies.items()} == {
        n: (len(game.hexes_of(n)), army.completed) for n, army in game.armies.items()
    }


def test_a_seed_repeats_exactly_on_any_number_of_cores_and_another_differs():
    game = SHORT.game(default_board())
    one, two = (list(play_many(game, 4, 7, cores)) for cores in (1, 2))
    assert one == two
    assert play(pickle.dumps(game), 8, 0) != one[0]


def test_the_margin_is_wilsons():
    # Newcombe's worked examples: 81 of 263 is 0.2553 to 0.3662, and 0 of 20 is 0 to 0.1611.
    assert margin(81 / 263, 263) == pytest.approx(0.3662 - 81 / 263, abs=1e-4)
    assert margin(0, 20) == pytest.approx(0.1611, abs=1e-4)


def test_objectives_never_and_always_met_are_named_and_an_endless_campaign_is_given_up():
    sure, hopeless = HoldHexes(1), HoldHexes(9)
    both = faction(sure, hopeless)
    game = Table("1 - 2", factions={1: both, 2: both}, last_turn=None).game
    runs = [play(pickle.dumps(game), 1, n) for n in range(2)]
    summary = summarise(game, runs, 1)
    assert (summary["always"], summary["never"]) == (
        [["home-made", "primary"]],
        [["home-made", "secondary"]],
    )
    assert (summary["finished"], summary["turns"]["min"] > MOST_TURNS) == (0, True)
    assert set(summary["factions"]["home-made"]["territory"]) == {1}


def test_an_objective_that_a_faction_lacks_is_not_named_as_never_met():
    only = faction(HoldHexes(1))
    assert list(only.objectives) == [Aim.PRIMARY]
    game = Table("1 - 2", factions={1: only, 2: only}).game
    assert summarise(game, [play(pickle.dumps(game), 1, 0)], 1)["never"] == []


def test_the_command_needs_no_database_and_prints_the_offered_json(capsys):
    call_command("forecast", "--runs=4", "--preset=short", "--json")
    summary = json.loads(capsys.readouterr().out)
    assert (summary["runs"], summary["finished"], summary["turns"]["max"]) == (4, 4, 6)
    assert sum(row["champion"] for row in summary["factions"].values()) == pytest.approx(1)
    for row in summary["factions"].values():
        assert row["primary"] == pytest.approx(row["overall_winner"] + row["winner"])
        assert (row["territory"][0], len(row["territory"])) == (5, 7)


@pytest.mark.parametrize("flag", ["--runs=0", "--runs=100001", "--campaign=nowhere"])
def test_the_command_names_what_is_wrong(db, flag):
    with pytest.raises(CommandError, match=r"--runs is from|no campaign called nowhere"):
        call_command("forecast", flag)


def test_a_forecast_from_today_keeps_what_is_done_and_one_from_the_start_does_not(war):
    war.campaign.armies.filter(number=3).update(completed=["primary"])
    today, start = (position(war.campaign, from_start=fresh) for fresh in (False, True))
    today.settings = replace(today.settings, last_turn=1)
    assert Aim.PRIMARY in play(pickle.dumps(today), 1, 0).armies[3].completed
    assert (start.armies[3].completed, start.hexes_of(3)) == ([], [])


def test_factions_that_stand_in_for_missing_seats_inherit_no_seats_hexes(club):
    club.campaign.armies.filter(number__lt=3).delete()
    club.campaign.hexes.filter(code="I-E5").update(owner=3)
    game = position(club.campaign, from_start=True)
    assert (len(game.armies), game.hex("I-E5").owner) == (7, None)


def test_a_gm_runs_a_forecast_in_the_background_and_sees_its_charts(transactional_db):
    club = make_club(preset=SHORT)
    gm, url = client_of(club.gm), reverse("forecast", args=[club.campaign.slug])
    assert "of 50 campaigns" in gm.post(url, {"runs": 50}, follow=True).text
    for _ in range(600):
        if "HX-Refresh" in gm.get(f"{url}progress/").headers:
            break
        time.sleep(0.1)
    page = gm.get(url).text
    assert "Chances of Orks" in page
    assert "Territory over time" in page


def test_the_site_runs_one_at_a_time_and_one_that_died_does_not_block_it(club, monkeypatch):
    monkeypatch.setattr("campaign.forecast.background._run", lambda *_: None)
    other = make_club("Other", prefix="other-").campaign
    Forecast.objects.create(campaign=other, runs=50, from_start=True, turn=0)
    gm, url = client_of(club.gm), reverse("forecast", args=[club.campaign.slug])
    assert "already running" in gm.post(url, {"runs": 50}).text
    Forecast.objects.update(updated=timezone.now() - timedelta(minutes=3))
    gm.post(url, {"runs": 50})
    assert Forecast.objects.get(running=True).campaign == club.campaign
    gm.post(f"{url}stop/")
    assert not Forecast.objects.filter(running=True).exists()
