"""A club, and the seasons that it plays in the forecast."""

import pickle
from collections import Counter
from itertools import product

import pytest

from campaign.data.presets import SEASON
from campaign.forecast.club import Club, usual_armies
from campaign.forecast.runs import play
from campaign.forecast.seasons import Turnout
from campaign.maps.files import default_board
from tests.engine.commands import noting_kinds


def season(club, turnout=None):
    frozen = pickle.dumps(club.game(SEASON, default_board()))
    return play(frozen, 1, 0, turnout or Turnout(club.attendance))


@pytest.mark.parametrize(("people", "armies"), [(4, 4), (7, 7), (40, 7), (84, 7), (85, 8)])
def test_everyone_has_an_army_while_the_factions_last_and_no_team_passes_twelve(people, armies):
    assert usual_armies(people) == armies


def test_armies_take_the_factions_in_order_and_people_fill_them_evenly():
    game = Club(20, 9, 6).game(SEASON, default_board())
    slugs = [army.faction.slug for army in game.armies.values()]
    assert slugs[:2] == slugs[7:] == ["imperial-guard", "chaos"]
    assert Counter(len(game.team(army)) for army in game.armies) == {3: 2, 2: 7}


@pytest.mark.parametrize("people", [4, 7])
def test_the_games_to_expect_are_those_of_every_possible_turnout(people):
    seated = sum(
        0.6 ** sum(came) * 0.4 ** (people - sum(came)) * (sum(came) // 2 * 2)
        for came in product((0, 1), repeat=people)
    )
    assert Club(people, people, 10, 0.6).games_each == pytest.approx(10 * seated / people)


@pytest.mark.parametrize(
    "club",
    [Club(4, 2, 6), Club(4, 4, 16), Club(7, 7, 7), Club(13, 12, 1), Club(5, 5, 6, attendance=0.01)],
    ids=str,
)
def test_a_season_ends_on_its_last_night(club):
    run = season(club)
    assert (run.finished, run.turns) == (True, club.nights)


def test_everyone_who_comes_plays_one_game_a_night():
    # Two nights have one appraisal, and the last appraisal starts no battle (13.4).
    run = season(Club(8, 4, 2, attendance=1))
    assert (run.games, run.battles) == (dict.fromkeys(range(1, 9), 2), 8)


def test_someone_who_never_comes_plays_nothing_and_a_stand_in_defends_their_army():
    with noting_kinds() as seen:
        run = season(Club(4, 4, 6), Turnout(1, {4: 0}))
    assert run.games[4] == 0
    assert {"Challenge", "AcceptChallenge"} <= seen
