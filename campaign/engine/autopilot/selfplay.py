"""An answer to whatever is pending, so that a campaign can play itself."""

from random import Random

from campaign.engine.battle.boosts import SpendArtifact
from campaign.engine.battle.reports import Confirm, Report, ReportDecision, Settle
from campaign.engine.commands import Command
from campaign.engine.decisions import Decision, MapDecision
from campaign.engine.nights import closing
from campaign.engine.nights.challenges import ChallengeDecision, DeclineChallenge
from campaign.engine.sheets.step import HandInSheet, SheetDecision
from campaign.engine.state.attack import Attack, AttackKind, Stage
from campaign.engine.state.game import Game
from campaign.engine.steps.start import Start, StartDecision

from .dice_results import fight


def self_play(game: Game, decision: Decision, rng: Random) -> Command:
    """The next command towards answering the decision."""
    if isinstance(decision, StartDecision):
        return Start()
    if isinstance(decision, SheetDecision):
        return HandInSheet(decision.army or 0)
    if game.closing and (command := closing.answer(game, decision)):
        return command
    if isinstance(decision, ChallengeDecision):
        return DeclineChallenge(decision.army or 0, int(decision.serial))
    if isinstance(decision, MapDecision):
        return decision.suggest(game, rng)
    attack = game.attacks[decision.attack or 0]
    if isinstance(decision, ReportDecision):
        return _boost(game, attack) or Report(
            decision.army or 0, attack.number, fight(game, attack, rng)
        )
    if attack.stage is Stage.DISPUTED:
        return Settle(attack.number, fight(game, attack, rng))
    return Confirm(decision.army or 0, attack.number)


def _boost(game: Game, attack: Attack) -> Command | None:
    if attack.kind is AttackKind.FRIENDLY:
        return None
    for side in attack.sides[: 1 if attack.stand_in else 2]:
        army = game.armies[side]
        for ability in army.abilities:
            if command := ability.autopilot_command(game, attack, army):
                return command
        for condition in army.faction.conditions:
            if command := condition.autopilot_command(army):
                return command
        if army.artifacts:
            return SpendArtifact(side, attack.number, army.artifacts[0])
    return None
