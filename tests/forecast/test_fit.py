"""Fitting the objectives to a club."""

import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest

from campaign import journal
from campaign.data.presets import SEASON
from campaign.engine import Refused
from campaign.engine.conditions.hexes import HoldHexes, HoldShare
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.state.factions import Aim, Objective
from campaign.engine.steps.ending import Rank
from campaign.forecast.club import Club
from campaign.forecast.fit import fit, fitted
from campaign.forecast.fit.choosing import choose
from campaign.forecast.fit.hindsight import Hindsight
from campaign.forecast.fit.ladders import ladders
from campaign.forecast.fit.report import report
from campaign.forecast.fit.saving import save_fit
from campaign.forecast.fit.trials import with_objectives
from campaign.forecast.positions import club_position
from campaign.forecast.readings import Reading
from campaign.forecast.runs import Ending, Run, play
from campaign.journal import store
from campaign.maps.files import default_board
from campaign.models import Condition
from tests.cast import make_club
from tests.engine.table import Table, faction

PRIMARY, SECONDARY = Aim


@pytest.fixture
def quickly(monkeypatch):
    """Small rounds, played in this process."""

    def play_here(game, runs, seed, cores, turnout, measure):
        return (play(pickle.dumps(game), seed, n, turnout, measure) for n in range(runs))

    monkeypatch.setattr("campaign.forecast.fit.ROUNDS", (10, 10, 10))
    monkeypatch.setattr("campaign.forecast.fit.trials.play_many", play_here)


@pytest.mark.slow
def test_hindsight_scores_the_numbers_that_were_played_as_the_engine_did():
    game = Club(7, 7, 10).game(SEASON, default_board())
    runs = [play(pickle.dumps(game), 1, n, measure=True) for n in range(12)]
    met = Counter()
    for number, army in game.armies.items():
        for aim, objective in army.faction.objectives.items():
            outcome = Hindsight(runs, [number], aim, game.board).outcome(objective)
            by_the_engine = [aim in run.armies[number].completed for run in runs]
            assert outcome.complete[:, 0].tolist() == by_the_engine, (army.name, aim)
            met.update(by_the_engine)
    assert min(met[True], met[False]) > 20


def holding(*histories, champion=1):
    """A campaign in which armies 1 and 2 each held so many hexes at each appraisal."""
    armies = {
        army: Ending(
            [],
            Rank.LOSER,
            army == champion,
            [history[-1]],
            [{PRIMARY: Reading([[held]], False)} for held in history],
        )
        for army, history in enumerate(histories, 1)
    }
    return Run(True, 6, 0, armies, Counter())


def wanting(condition):
    both = faction(condition)
    return Table("1* 2" + " ." * 30, factions={1: both, 2: both}).game


@pytest.mark.parametrize(
    ("hexes", "in_a_row", "met"), [(5, 1, True), (6, 1, False), (3, 2, True), (3, 3, False)]
)
def test_hindsight_tries_other_amounts_and_runs_of_appraisals(hexes, in_a_row, met):
    past = Hindsight([holding([5, 2, 3, 4], [0] * 4)], [1], PRIMARY, wanting(HoldHexes(1)).board)
    assert past.outcome(Objective((HoldHexes(hexes, appraisals=in_a_row),))).share == met


@pytest.mark.parametrize("old", [1, 30])
def test_an_objective_that_is_always_or_never_met_moves_to_about_a_third(old):
    game = wanting(HoldHexes(old))
    runs = [holding([n], [21 - n]) for n in range(1, 21)]
    played = {("home-made", PRIMARY): Objective((HoldHexes(old),))}
    [[condition]] = (each.conditions for each in choose(game, runs, played).values())
    assert condition.amount in (14, 15)  # held in 7 and 6 of the 20


def test_a_fair_objective_is_left_alone():
    runs = [holding([n], [21 - n]) for n in range(1, 21)]
    played = {("home-made", PRIMARY): Objective((HoldHexes(13),))}
    assert choose(wanting(HoldHexes(13)), runs, played) == played


@pytest.mark.parametrize(("worth", "helps"), [(10, True), (0, False)])
def test_by_points_an_objective_is_eased_only_if_its_points_would_even_things_out(worth, helps):
    """Army 2 leads on points by 5. Army 1 holds 1 to 20 hexes, and alone has an objective."""
    old = HoldHexes(14)
    drawing, factions = "1 2" + " ." * 30, {1: faction(old), 2: replace(faction(), slug="other")}
    game = Table(drawing, factions=factions, victory="points", points_for_primary=worth).game
    runs = [holding([n], [5]) for n in range(1, 21)]
    for run in runs:
        run.armies[1].points["wins"], run.armies[2].points["wins"] = 10, 15
    played = {("home-made", PRIMARY): Objective((old,))}
    [[condition]] = (each.conditions for each in choose(game, runs, played).values())
    assert (condition.amount < 14) is helps


def test_a_single_hex_is_made_harder_by_holding_it_for_longer():
    master = HoldHexes(1, "master")
    kept, lost, never = [1, 1, 1], [1, 1, 0], [0, 0, 0]
    runs = [
        holding(*pair) for held in (kept, kept, lost) for pair in [(held, never), (never, held)]
    ]
    runs += [holding([1, 0, 0], [0, 1, 1]), holding([0, 1, 1], [1, 0, 0])] * 6
    chosen = choose(wanting(master), runs, {("home-made", PRIMARY): Objective((master,))})
    assert chosen["home-made", PRIMARY].conditions == (HoldHexes(1, "master", appraisals=2),)


def rungs(*conditions, drawing="1* 2 .H .H"):
    [ladder] = ladders(Objective(conditions), Table(drawing).game.board, appraisals=1)
    return [rung.conditions for rung in ladder]


def test_no_rung_asks_for_more_than_the_map_has_or_says_nothing_new():
    assert [hives.amount for (hives,) in rungs(HoldHexes(9, "hive"))] == [1, 2]
    assert [share.amount for (share,) in rungs(HoldShare(50))] == [20, 50, 70, 100]
    with_the_master_hex = rungs(HoldHexes(1, "master"), HoldHexes(3))
    assert [in_all.amount for _, in_all in with_the_master_hex] == [2, 3, 4]


def test_better_endings_keep_their_proportions():
    assert (TakeSouls(100, tiers=(200, 400)),) in rungs(TakeSouls(500, tiers=(1000, 2000)))


def test_the_report_names_each_share_that_is_off_target():
    game = Club(2, 2, 6).game(SEASON, default_board())
    runs = [holding([1], [1])] * 4
    runs[0].armies[1].completed.append(PRIMARY)
    objectives = {
        (a.faction.slug, PRIMARY): a.faction.objectives[PRIMARY] for a in game.armies.values()
    }
    assert report(game, objectives, runs, runs)["misses"] == [
        "The primary objective of Imperial Guard is still too easy: "
        "it is met in 100% of campaigns.",
        "The primary objective of Chaos is still too hard: it is met in 0% of campaigns.",
        "An army of Chaos is champion in 0% of campaigns, where a fair share is 50%.",
    ]


@pytest.mark.slow
def test_a_fit_brings_an_objective_within_reach_and_leaves_the_game_as_it_was(quickly):
    club, told = Club(2, 2, 4), []
    hopeless, unwritten = Objective((HoldHexes(150),)), Objective(())
    game = with_objectives(
        club.game(SEASON, default_board()),
        {("chaos", PRIMARY): hopeless, ("chaos", SECONDARY): unwritten},
    )
    result = fit(game, club, lambda *progress: told.append(progress))
    *_, chaos = result["objectives"]
    assert (chaos["old_words"], chaos["before"]) == ("Hold 150 hexes on the map", 0)
    assert 0 < chaos["after"] < 1
    assert told == [(done, 30) for done in range(1, 31)]
    assert game.armies[2].faction.objectives[PRIMARY] == hopeless
    after = fitted(game, json.loads(json.dumps(result))).armies[2].faction.objectives
    assert after[PRIMARY].describe(game.board) == chaos["new_words"]
    assert after[SECONDARY] == unwritten


@pytest.fixture
def proposed(db, quickly):
    club, expected = make_club(preset=SEASON), Club(7, 7, 4)
    game = club_position(club.campaign, expected)
    return club, game, fit(game, expected)


@pytest.mark.slow
def test_a_saved_fit_gives_the_campaign_the_objectives_that_were_checked(proposed):
    club, game, result = proposed
    assert any(each["changed"] for each in result["objectives"])
    with journal.editing(club.campaign, club.gm):
        save_fit(club.campaign, result)
    saved = store.load_factions(club.campaign)
    for army in fitted(game, result).armies.values():
        assert saved[army.faction.slug].objectives == army.faction.objectives


@pytest.mark.slow
def test_a_fit_of_objectives_that_have_since_changed_is_refused(proposed):
    club, _, result = proposed
    with journal.editing(club.campaign, club.gm):
        Condition.objects.filter(objective__faction__slug="orks", kind="hexes").update(amount=99)
    with pytest.raises(Refused, match="primary objective of Orks has changed"):
        save_fit(club.campaign, result)
