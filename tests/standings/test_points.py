"""A campaign that is won by points, through the journal and on its pages."""

import pickle

import pytest

from campaign import journal
from campaign.data.presets import SEASON
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import Stop, standings
from campaign.forecast import figures, runs
from campaign.forecast.fitting import Fitting
from campaign.forecast.positions import position
from campaign.forecast.summary import summarise
from campaign.journal import history
from campaign.models import Objective
from tests.cast import client_of, make_teams
from tests.desk.forms import at
from tests.reports.table import GUARD, ORKS, TAU, set_battle, text_of


def to_points(club, **settings):
    with journal.editing(club.campaign, club.gm, "Points decide."):
        club.campaign.change_settings(victory="points", **settings)
        club.campaign.tile_kinds.filter(slug="hive").update(campaign_points=3)
        Objective.objects.filter(faction__campaign=club.campaign).delete()
    return club


def totals(club):
    return {row.army.number: row.points.total for row in standings(club.game)}


def read(club, route):
    response = client_of(club.bob).get(at(club, route))
    assert response.status_code == 200
    return text_of(response)


@pytest.fixture
def won(war):
    """Each army has a hex on the hulk. The Tau have I-E4, and have won the Orks' hive at I-E5."""
    battle = set_battle(war)
    war.do(Settle(battle.number, Result(Grade.MINOR)))
    war.do(war.waiting("claim").decision.command([]))
    return to_points(war)


def test_earlier_games_count_and_points_follow_an_amendment_and_a_rewind(won):
    assert totals(won) == {TAU: 1 + 1 + 4 + 1 + 2, ORKS: 1 + 1, GUARD: 1}
    won.do(Stop())
    before = won.campaign.last_entry
    with journal.editing(won.campaign, won.gm, "Wins count for more."):
        won.campaign.change_settings(points_per_win=20)
    entry = won.do(AmendResult(1, Result(Grade.MINOR_DEFEAT)))
    assert totals(won) == {ORKS: 1 + 1 + 20, TAU: 6 + 1, GUARD: 1}
    assert entry.events[-1] == {"kind": "champion-changed", "player": ORKS, "players": [TAU]}
    journal.rewind(won.campaign, won.gm, before, "A mistake")
    assert totals(won) == {TAU: 6 + 1 + 20, ORKS: 2, GUARD: 1}
    assert won.campaign.entries.last().events[-1]["player"] == TAU
    assert history.mismatches(won.campaign) == []


def test_the_pages_show_the_sum_and_where_it_comes_from(won):
    lines = "1 hive 4 2 other hexes at 1 each 2 1 game played 1 1 win 2 Campaign points 9"
    for route in "standings", "map":
        words = "".join(read(won, route).split())
        assert "".join(lines.split()) in words
    assert "@everyone9" in "".join(read(won, "screen").split())
    rules = read(won, "rulebook")
    assert "Each hive held 4 Each other hex held 1 Each game played 1 Each win 2 Ruling" in rules
    assert "Overall winner" not in rules


def test_home_shows_the_points_until_the_end(won):
    home = text_of(client_of(won.bob).get("/"))
    assert "9 points Orks 2 points Imperial Guard 1 point" in home and "hex" not in home
    won.do(Stop())
    assert "point" not in text_of(client_of(won.bob).get("/"))


def test_the_end_names_the_points_and_no_ranks(won):
    won.do(Stop())
    assert "won with 9 campaign points, 7 more than Orks." in read(won, "closing")
    assert "worth 4 campaign points" in read(won, "closing")
    assert "with 9 campaign points!" in read(won, "chronicle")
    assert "Loser" not in read(won, "closing") + read(won, "standings")


def test_a_campaign_by_objectives_says_nothing_of_points(war):
    for route in "standings", "map", "screen":
        assert "ampaign point" not in read(war, route)


@pytest.mark.slow
def test_a_season_in_teams_is_forecast_with_no_objectives_and_has_nothing_to_fit(db):
    club = to_points(make_teams(preset=SEASON), last_turn=3)
    game = position(club.campaign, from_start=True)
    played = [runs.play(pickle.dumps(game), 1, number) for number in range(3)]
    for run in played:
        best = max(sum(ending.points.values()) for ending in run.armies.values())
        assert [sum(e.points.values()) for e in run.armies.values() if e.champion] == [best]
    summary = summarise(game, played, 1)
    for outlook in figures.figures(club.campaign, summary)["outlooks"]:
        assert (outlook.objectives, [each.label for each in outlook.ranks]) == ([], ["Champion"])
        assert outlook.points["total"] >= outlook.territory[-1] > 0
    assert summary["never"] == [] and not Fitting(club.campaign).possible
    assert "nothing to fit" in text_of(client_of(club.gm).get(at(club, "fit")))
