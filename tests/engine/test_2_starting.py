import pytest

from campaign.engine import Phase
from campaign.engine.steps.deployment import Deploy
from campaign.engine.steps.start import Start
from campaign.engine.steps.turn_order import PickPosition
from tests.engine.table import Table, faction, refused


@pytest.mark.parametrize("armies", [1, 13])
def test_2_1_a_campaign_needs_two_to_twelve_players(armies):
    with refused("2.1"):
        Table(". " * 20, to_start=armies).do(Start())


def test_2_2_the_highest_roll_and_rating_picks_first_and_ties_roll_off_without_rating():
    table = Table(". " * 15, to_start=3, factions={1: faction(rating=5), 2: faction(rating=2)})
    table.script("player 1", 1, 3, 2)
    table.script("player 2", 4, 3, 3)
    table.script("player 3", 5)
    table.do(Start())
    assert table.game.queue == [2, 1, 3]
    table.do(PickPosition(2, 3))
    with refused("2.2", "not free"):
        table.do(PickPosition(1, 3))
    table.do(PickPosition(1, 2))
    assert [army.number for army in table.game.order] == [3, 1, 2]


def deploying(drawing, **options):
    table = Table(drawing, to_start=2, **options)
    table.do(Start())
    table.skip_until("deploy")
    return table


def test_2_3_the_first_hex_on_a_world_is_anywhere_and_the_rest_must_touch():
    table = deploying(". . . .", II=". .", starting_hexes=3)
    assert table.legal("I-A1") == {"I-A2", "II-A1", "II-A2"}
    with refused("2.3", "is not next to any hex"):
        table.do(Deploy(1, ["I-A1", "I-A3", "I-A2"]))
    with refused("2.3", "1 more hex"):
        table.do(Deploy(1, ["I-A1", "I-A2"]))
    table.do(Deploy(1, ["I-A1", "II-A2", "I-A2"]))
    assert (table.owners(), table.owners("II")) == ("11..", ".1")


def test_2_3_one_at_a_time_goes_round_the_table():
    table = deploying(". . . . .", starting_hexes=2, deploy_one_at_a_time=True)
    with refused("2.3"):
        table.do(Deploy(1, ["I-A1", "I-A2"]))
    table.do(Deploy(1, ["I-A1"]), Deploy(2, ["I-A5"]), Deploy(1, ["I-A2"]), Deploy(2, ["I-A4"]))
    assert (table.owners(), table.game.phase) == ("11.22", Phase.TURN)


def test_2_3_a_player_with_no_legal_hex_stops_deploying():
    table = deploying(". . . - . .", starting_hexes=3)
    table.do(Deploy(1, ["I-A1", "I-A2", "I-A3"]), Deploy(2, ["I-A5", "I-A6"]))
    assert table.game.turn >= 1


def test_2_3_a_campaign_begun_on_paper_carries_on_without_deployment():
    table = Table("1 . 2:3", to_start=2, first_turn=5)
    table.do(Start())
    table.skip_until("attack")
    assert (table.game.turn, table.owners(), table["I-A3"].held) == (5, "1.2", 3)


def test_2_3_the_start_is_refused_when_the_last_army_would_get_no_hex():
    table = Table(". " * 19, to_start=5)
    with refused(
        "2.3", "5 hexes for each army, deployment takes 25 unoccupied hexes, and the map has 19"
    ):
        table.do(Start())
    for table in (
        Table(". " * 21, to_start=5),
        Table(". " * 19, to_start=5, deploy_one_at_a_time=True),
    ):
        table.do(Start())
        assert table.pending[0][0] == "position"
