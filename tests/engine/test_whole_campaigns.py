"""Seeded whole campaigns, by the autopilot and by random legal moves."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from campaign import engine
from campaign.data.factions import FACTIONS
from campaign.data.presets import AS_WRITTEN, CLUB, SHORT
from campaign.engine import Phase, Refused
from campaign.engine.abilities.battle_barge import UseBattleBarge
from campaign.engine.abilities.greater_good import GiveUpHex
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.away import SetAway
from campaign.engine.battle import boosts, loans, pregame, reports
from campaign.engine.conditions.sacrifices import SacrificeArtifact
from campaign.engine.corrections import CorrectHex
from campaign.engine.dice import SeededDice
from campaign.engine.state.army import Army, Status
from campaign.engine.state.factions import Role
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.start import Withdraw
from campaign.engine.steps.turn_order import PickPosition, free_positions
from campaign.journal import snapshots
from campaign.maps.files import default_board


def new_game(armies, rng):
    preset = rng.choice([CLUB, SHORT, AS_WRITTEN])
    return preset.game(default_board(), rng.choices(list(FACTIONS), k=armies))


def play(game, rng, choose):
    dice = SeededDice(rng.random())
    for _ in range(5000):
        decisions = engine.pending(game)
        assert bool(decisions) != (game.phase == Phase.ENDED)
        if not decisions:
            return
        engine.perform(game, choose(game, rng.choice(decisions), rng), dice)
        assert all(game.armies[hex.owner].status is Status.PLAYING for hex in owned(game))
        if choose is at_random and game.phase != Phase.SETUP and rng.random() < 0.5:
            meddle(game, rng, dice)
    raise AssertionError("The campaign does not end.")


def owned(game):
    return [hex for hex in game.board.hexes.values() if hex.owner]


@pytest.mark.parametrize("armies", range(2, 13))
def test_the_autopilot_plays_a_campaign_to_its_end(armies):
    rng = Random(armies)
    game = new_game(armies, rng)
    play(game, rng, self_play)
    assert game.last_attack > 0


@pytest.mark.parametrize("armies", range(2, 13))
def test_random_legal_moves_never_strand_a_campaign(armies):
    rng = Random(-armies)
    game = new_game(armies, rng)
    flags = ("deploy_one_at_a_time", "one_battle_at_a_time", "defender_claims", "elimination")
    game.settings = replace(
        game.settings,
        last_turn=6,
        starting_hexes=rng.choice([1, 5, 14]),
        confirmed_at=rng.randint(1, 4),
        **{flag: rng.random() < 0.5 for flag in flags},
    )
    play(game, rng, at_random)
    assert game.attacks == {}


def test_5_made_up_scores_stay_legal_with_the_widest_margins():
    rng = Random(1)
    game = new_game(4, rng)
    margins = {"minor_margin": 1000, "major_margin": 5000, "slaughter_margin": 10_000}
    game.settings = replace(game.settings, last_turn=3, **margins)
    play(game, rng, self_play)
    scores = [n for attack in game.past_attacks.values() for n in attack.result.score]
    assert max(scores) == reports.MAX_SCORE


def at_random(game, decision, rng):
    if decision.kind == "position":
        return PickPosition(decision.army, rng.choice(free_positions(game)))
    if decision.kind == "report":
        return reports.Report(decision.army, decision.attack, Result(rng.choice(list(Grade))))
    if not decision.on_map:
        return self_play(game, decision, rng)
    assert decision.legal(game, []), "Nobody is asked who has no choice."
    if decision.declinable and rng.random() < 0.1:
        return decision.command([])
    picked = []
    while legal := decision.legal(game, picked):
        if not picked or rng.random() < 0.1:
            assert set(legal) == set(accepted(game, decision, picked))
        picked.append(rng.choice(legal))
    return decision.command([hex.id for hex in picked])


def accepted(game, decision, picked):
    for hex in game.board.hexes.values():
        with suppress(Refused):
            decision.checked(game, [each.id for each in (*picked, hex)])
            yield hex


def meddle(game, rng, dice):
    """One of the commands that nobody owes, legal or not. A refusal must change nothing."""
    army, other = rng.choices(list(game.armies), k=2)
    attack = rng.choice([*game.attacks.values(), None])
    battle = attack.number if attack else 0
    side = rng.choice(attack.sides) if attack else army
    loan, hex = rng.choice([*game.loans, 0]), rng.choice(list(game.board.hexes))
    commands = [
        SetAway(army, rng.random() < 0.5),
        loans.OfferLoan(army, other, rng.choice(["I", "II", "III"]), Role.SUPPORT),
        loans.AcceptLoan(game.loans[loan].borrower if loan else army, loan),
        boosts.UseLoan(side, battle, loan),
        boosts.SpendArtifact(side, battle, rng.randint(1, 6)),
        GiveUpHex(side, battle, hex),
        UseBattleBarge(side, battle),
        SacrificeArtifact(army, rng.randint(1, 6)),
        pregame.RollInitiative(side, battle),
        reports.Dispute(side, battle),
        reports.Forfeit(side, battle),
        reports.Postpone(battle),
        reports.Void(battle),
        CorrectHex(attack.hex if attack and rng.random() < 0.2 else hex, rng.choice([None, army])),
    ]
    if rng.random() < 0.01:
        commands = [Withdraw(army)]
    elif rng.random() < 0.01:
        late = len(game.armies) + 1
        game.armies[late] = Army(late, "Late", FACTIONS["eldar"])
    before = snapshots.of_game(replace(game, past_attacks={}))
    try:
        engine.perform(game, rng.choice(commands), dice)
    except Refused:
        assert snapshots.of_game(replace(game, past_attacks={})) == before
