"""Seasons in which people do anything at all."""

from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.chronicle.sentences import sentence
from campaign.chronicle.sentences.names import Names
from campaign.data.factions import FACTIONS
from campaign.data.presets import SEASON
from campaign.engine import Phase, Refused
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.amendments import AmendResult, Past
from campaign.engine.battle.proposals import propose
from campaign.engine.dice import SeededDice
from campaign.engine.nights import record
from campaign.engine.nights.closing import CloseTurn
from campaign.engine.nights.games import night_is_open
from campaign.engine.sheets.step import CloseSheets
from campaign.engine.state.attack import AttackKind, Stage
from campaign.engine.state.nights import Person
from campaign.engine.state.result import Grade, Result
from campaign.journal import snapshots
from campaign.maps.files import default_board
from tests.engine import club_life
from tests.engine.test_whole_campaigns import at_random, meddle


def new_season(rng):
    armies = rng.randint(2, 7)
    game = SEASON.game(default_board(), rng.choices(list(FACTIONS), k=armies))
    game.settings = replace(
        game.settings,
        last_turn=5,
        starting_hexes=rng.choice([1, 5]),
        confirmed_at=rng.randint(1, 3),
        absent_after=1,
        map_games=rng.randint(1, 2),
        defender_claims=rng.random() < 0.5,
        elimination=rng.random() < 0.5,
    )
    for number in range(1, rng.randint(armies, 14)):
        game.people[number] = Person(number, f"Player {number}", rng.randint(1, armies))
    return game


def attempt(game, command, dice):
    """A refusal must change nothing."""
    before = snapshots.of_game(replace(game, past_attacks={})), game.last_attack
    try:
        return engine.perform(game, command, dice)
    except Refused:
        assert (snapshots.of_game(replace(game, past_attacks={})), game.last_attack) == before
        assert not game.events
        return []


def amendment(game, rng):
    resolved = [n for n, battle in game.past_attacks.items() if battle.stage is Stage.RESOLVED]
    number, grade = rng.choice(resolved), rng.choice([*Grade, None])
    result = Result(grade) if grade else None
    return AmendResult(number, result, propose(game, number, result, Past()))


def step(game, rng, dice):
    decisions, chance = engine.pending(game), rng.random()
    waiting = night_is_open(game) or game.phase == Phase.SHEETS
    if waiting and chance < 0.75:
        return attempt(game, club_life.anything(game, rng), dice)
    if waiting and chance < 0.8:
        return meddle(game, rng, dice) or []
    if 0.8 < chance < 0.82 and any(
        each.stage is Stage.RESOLVED for each in game.past_attacks.values()
    ):
        return engine.perform(game, amendment(game, rng), dice)
    if waiting and chance > 0.985:
        return engine.perform(game, CloseTurn() if night_is_open(game) else CloseSheets(), dice)
    if night_is_open(game) and not decisions:
        return []
    decision = rng.choice(decisions)
    if game.closing:
        return engine.perform(game, self_play(game, decision, rng), dice)
    return engine.perform(game, at_random(game, decision, rng), dice)


def check(game):
    at_stake = [attack.hex for attack in game.attacks.values() if attack.for_hex]
    assert len(at_stake) == len(set(at_stake))
    tables = [each for each in record.of_this_turn(game) if each.table]
    assert len(tables) == len({each.table for each in tables})
    for attack in game.attacks.values():
        assert len(attack.players) == len(set(attack.players))
        assert attack.kind is AttackKind.FRIENDLY or not attack.between_team_mates
    assert not any(game.armies[hex.owner].out for hex in game.board.hexes.values() if hex.owner)


def play(seed):
    rng = Random(seed)
    game, dice, events = new_season(rng), SeededDice(seed), []
    for _ in range(5000):
        events += step(game, rng, dice)
        check(game)
        if game.phase == Phase.ENDED:
            assert (game.attacks, engine.pending(game)) == ({}, [])
            assert game.turn <= 5
            return events
    raise AssertionError("The season does not end.")


@pytest.mark.slow
def test_any_season_ends_on_time_and_all_that_happens_can_be_told():
    events = [event for seed in range(12) for event in play(seed)]
    names = Names({}, {}, {}, {})
    assert all(sentence(event, names).endswith((".", "!")) for event in events)
    battles = {event["battle"] for event in events if event["kind"] == "battle-arranged"}
    assert battles == {"turn", "raid", "skirmish", "friendly"}
