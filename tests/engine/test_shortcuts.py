"""Each quick way to an answer agrees with the long way."""

from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.data.presets import AS_WRITTEN, SHORT
from campaign.engine.autopilot.hex_values import worths
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.briefing import briefing, percents
from campaign.engine.battle.reports import Report
from campaign.engine.dice import SeededDice
from campaign.engine.ground.lines import best_line, depth, in_reach, supply, supply_at
from campaign.engine.state.factions import Aim
from campaign.maps.files import default_board


def changing_map(seed):
    """One game again and again, with a few hexes changed by hand each time."""
    rng, game = Random(seed), AS_WRITTEN.game(default_board())
    hexes = game.board.worlds["I"].hexes
    for _ in range(40):
        for hex in rng.sample(hexes, 3):
            hex.owner = rng.choice([None, 1, 2, 3])
        yield game
        for hex in hexes:
            hex.storm = rng.random() < 0.3
        yield game


@pytest.mark.parametrize("seed", range(3))
def test_reach_follows_every_change_of_owner_or_storm(seed):
    for game in changing_map(seed):
        army = game.armies[1]
        allowed = depth(army, game.hexes_of(1, "I"))
        enemies = [hex for hex in game.board.worlds["I"].hexes if hex.owner not in (None, 1)]
        assert in_reach(game, army, "I") == [
            hex
            for hex in enemies
            if (line := best_line(1, hex))
            and sum(step.owner == hex.owner for step in line[:-1]) <= allowed
        ]


def test_supply_to_one_hex_is_what_the_whole_map_of_supply_gives():
    for game in changing_map(1):
        sources = game.hexes_of(1, "I")[::2]
        lines = supply(1, sources)
        for hex in game.board.worlds["I"].hexes:
            assert supply_at(1, sources, hex) == lines[hex]


def test_a_hexs_worth_follows_the_settings_and_the_artifacts():
    game = AS_WRITTEN.game(default_board())
    army = game.armies[1]
    port = next(hex for hex in game.board.hexes.values() if hex.tile.spaceport_move)
    usual = worths(game, army)[port]
    port.artifact = True
    assert worths(game, army)[port] == pytest.approx(usual + 1.5)
    port.artifact, game.settings = False, replace(game.settings, use_moves=False)
    assert worths(game, army)[port] == pytest.approx(usual - 2.5)


def test_a_hexs_worth_follows_the_stages_and_objectives_that_are_done():
    game = AS_WRITTEN.game(default_board())
    chaos, named = game.armies[2], game.hex("I-E5")
    usual = worths(game, chaos)[named]
    chaos.stages[Aim.PRIMARY] = [1]
    without = worths(game, chaos)[named]
    assert without <= usual - 20  # the one hex that a goal needs has all of its worth
    chaos.stages[Aim.PRIMARY].remove(1)
    assert worths(game, chaos)[named] == usual
    chaos.failed.append(Aim.PRIMARY)
    assert worths(game, chaos)[named] == without


def test_each_sides_percent_is_what_the_reasons_in_its_briefing_add_up_to():
    game, rng, dice = SHORT.game(default_board()), Random(1), SeededDice(1)
    game.settings = replace(game.settings, underdog=True, last_turn=12)
    rules = set()
    while decisions := engine.pending(game):
        command = self_play(game, decisions[0], rng)
        if isinstance(command, Report):
            whole = briefing(game, attack := game.attacks[command.attack])
            assert percents(game, attack) == tuple(
                sum(reason.bonus.percent for reason in side.reasons)
                for side in (whole.attacker, whole.defender)
            )
            rules |= {each.rule for each in whole.attacker.reasons if each.bonus.percent}
        engine.perform(game, command, dice)
    assert rules >= {"1.4", "4.3", "12.9"}
