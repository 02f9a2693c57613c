"""Kinds of tile are data: the rules follow their effects, whatever they are called (1.3)."""

from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.data.presets import AS_WRITTEN, SEASON
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.conditions.hexes import HoldHexes, HoldShare
from campaign.engine.corrections import CorrectHex
from campaign.engine.dice import SeededDice
from campaign.engine.ground.lines import in_reach, supply
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.state.board import Board
from campaign.engine.state.tiles import TileKind
from campaign.engine.steps.takeovers import dice_and_bonus
from campaign.maps.files import default_board

from .night import Night
from .table import KINDS, Table, refused

MILL = TileKind("mill", "mill", "mills", choice="elites", supply=True, takeover_bonus=True)
TOWER = TileKind("tower", "watchtower", "watchtowers", depth=True, lead_bonus=True)


def own_setting():
    table = Table("1 1 1 2 2")
    table.game.board.tiles = {"mill": MILL, "tower": TOWER}
    table["I-A1"].tile = table["I-A2"].tile = MILL
    table["I-A3"].tile = TOWER
    return table


def test_1_3_a_briefing_follows_the_effects_of_a_clubs_own_tiles():
    side = own_setting().briefing("I-A4").attacker
    assert (side.elites, side.support, side.percent, side.seize) == (2, 0, 5, 1)
    assert [reason.text for reason in side.reasons] == [
        "2 mills",
        "Supply: 2 mills with a line, against 0",
        "Lead in watchtowers, 1 to 0",
    ]


def test_1_3_so_do_reach_takeovers_and_objectives():
    table = own_setting()
    assert {hex.id for hex in in_reach(table.game, table[1], "I")} == {"I-A4", "I-A5"}
    assert dice_and_bonus(table.game, table[1], "I") == (3, 2)
    assert HoldHexes(2, "tower").describe(table.game.board) == "Hold 2 watchtowers on the map"


def test_1_3_no_line_and_no_supply_crosses_an_impassable_hex():
    open_ground, lake = Table("1M . 2").game, Table("1M .W 2").game
    assert [hex.id for hex in in_reach(open_ground, open_ground.armies[1], "I")] == ["I-A3"]
    assert not in_reach(lake, lake.armies[1], "I")
    assert supply(1, [lake.hex("I-A1")])[lake.hex("I-A3")] == 0


def test_1_3_an_impassable_hex_counts_towards_no_objective():
    (goal,) = HoldShare(100).goals(Table("1 .W .W 2").game.board)
    assert goal.need == 2


def test_1_3_not_even_a_gm_gives_an_impassable_hex_an_owner():
    table = Table("1 .W 2")
    with refused("1.3", "impassable"):
        table.do(CorrectHex("I-A2", 1))


def test_1_3_not_even_a_skirmish_is_fought_on_an_impassable_hex():
    night = Night(".W 1 - 2:4")
    with refused("1.3", "impassable"):
        night.record(11, 21, "I-A1")
    assert night.record(11, 21).hex != "I-A1"


@pytest.mark.parametrize("preset", [AS_WRITTEN, SEASON], ids=lambda preset: preset.slug)
def test_1_3_nobody_ever_holds_an_impassable_hex(preset):
    rng, dice, usual = Random(3), SeededDice(3), default_board()
    lakes = rng.sample([hex for hex in usual.hexes.values() if hex.tile.is_plain], 40)
    for lake in lakes:
        lake.tile, lake.neighbours = KINDS["water"], []
    game = preset.game(Board(usual.worlds.values(), KINDS))
    game.settings = replace(game.settings, last_turn=6)
    while game.phase != engine.Phase.ENDED:
        owed = engine.pending(game)
        engine.perform(game, self_play(game, owed[0], rng) if owed else CloseTurn(), dice)
        assert not any(lake.owner or lake.artifact for lake in lakes)
    assert sum(bool(hex.owner) for hex in usual.hexes.values()) > 35
