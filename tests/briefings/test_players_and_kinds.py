"""The briefing of a battle with several players a side, a stand-in, or no hex at stake."""

import pytest

from campaign.engine.battle.sizes import AgreeSize
from campaign.engine.corrections import CorrectArtifact, CorrectHex
from tests.reports.table import GUARD, ORKS, TAU, give
from tests.rosters.club_nights import arrange, first_night


@pytest.fixture
def night(db):
    return first_night(game_size="agreed")


def test_each_player_is_shown_with_their_force_and_share(night):
    night.campaign.members.filter(name="amy").update(force="The <Red> Mob")
    battle = arrange(night, "bob", "ann amy")
    night.do(AgreeSize(TAU, battle.number, 1501))
    page = battle.read(night.bob)
    assert "ann 750 points amy with The <Red> Mob 750 points" in page
    assert page.count("These players share") == 2  # for one side, on the screen and on paper
    assert "Points 1,501 1,501 750 each" in page


def test_a_stand_in_is_briefed_with_their_own_factions_force_list(night):
    night.campaign.armies.filter(number=ORKS).update(idle_turns=2)
    page = arrange(night, "bob", "gus", defending=ORKS).read(night.bob)
    assert "Orks is absent" in page
    assert f"Elites of Imperial Guard {night.gm.army.faction.elites}" in page
    assert night.ann.army.faction.elites not in page


def test_a_raid_has_no_line(night):
    night.do(CorrectHex("I-E4", None))
    for hex in night.game.hexes_of(ORKS):
        if hex.world != "I":
            night.do(CorrectHex(hex.id, GUARD))
    page = arrange(night, "bob", "ann").read(night.bob)
    assert "This is a raid" in page
    assert "The attack’s route" not in page


def test_a_skirmish_is_for_a_claim(night):
    night.campaign.hexes.filter(owner=ORKS).update(held=9)
    page = arrange(night, "bob", "ann").read(night.bob)
    assert "the hex is not at stake" in page
    assert "Orks wins. Orks may claim 1 unoccupied hex" in page


def test_team_mates_are_told_apart_and_offered_no_rolls_or_artifacts(night):
    night.do(CorrectArtifact(ORKS, 1))
    page = arrange(night, "ann", "amy").read(night.ann, "?models-attacker=20")
    assert "This is a friendly" in page
    assert "The side of ann breaks with 5 left" in page
    assert "ann: victory points amy: victory points" in page
    assert "Spend it" not in page
    assert "Before the game" not in page


def test_a_player_enters_the_agreed_size_and_a_mistake_is_shown_as_typed(night):
    battle = arrange(night, "bob", "amy")
    amy, size = night.person("amy"), f"size {ORKS}"
    refused = battle.press(amy, size, **{"size-points": "999999"})
    assert "from 1 to 100,000" in refused.text
    assert 'value="999999"' in refused.text
    assert battle.press(night.person("gus"), size, **{"size-points": 5}).status_code == 403
    battle.press(amy, size, **{"size-points": 1500})
    assert "The size that the players agreed: 1,500 points" in battle.read(night.bob)


def test_a_listed_size_and_the_underdogs_bonus_are_given_with_their_reasons(db):
    night = first_night(game_size="list", sizes_by_turn=(600, 900), underdog=True)
    give(night, ORKS, *(hex.id for hex in night.game.board.worlds["II"].hexes[:5]))
    page = arrange(night, "bob", "ann").read(night.bob)
    assert "Attacker · Tau 630 points" in page
    assert "The size that the GM set for the turn: 600 points" in page
    assert "Underdog, with 2 hexes against 7: +5% points" in page
    assert "Set the size" not in page
