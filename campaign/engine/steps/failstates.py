"""Failstate battles (6.3)."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.battle import lifecycle
from campaign.engine.commands import ArmyCommand
from campaign.engine.conditions.objectives import blocking_hexes
from campaign.engine.decisions import Answer, MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack
from campaign.engine.state.board import Hex
from campaign.engine.state.factions import Aim
from campaign.engine.state.game import Game

from .ending import why_it_ends
from .scoring import score
from .step import Step, battles_due


def at_stake(game: Game, army: Army) -> tuple[Aim | None, list[Hex]]:
    """The next blocked objective not fought for in this appraisal, and the hexes to pick from."""
    for aim in Aim if game.settings.has_failstates else ():
        if aim not in army.part.failstates_fought and (hexes := _to_fight_for(game, army, aim)):
            return aim, hexes
    return None, []


def _to_fight_for(game: Game, army: Army, aim: Aim) -> list[Hex]:
    hexes = blocking_hexes(game, army, aim)
    if not hexes or not game.by_nights_now:
        return hexes
    # By nights nothing waits for a battle, so others may be open, or no night be left (13.4).
    staked = any((each.attacker, each.aim) == (army.number, aim) for each in game.attacks.values())
    locked = game.locked
    return [] if staked or why_it_ends(game) else [hex for hex in hexes if hex.id not in locked]


class FailstateDecision(MapDecision):
    kind = "failstate"
    label = "declare a failstate battle"
    rule = "6.3"

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return [] if picked else at_stake(game, game.armies[self.army])[1]

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        self._check_first(picked)
        aim, hexes = at_stake(game, game.armies[self.army])
        if hex not in hexes:
            raise Refused(
                "hex-not-blocking",
                f"{hex.id} is not a confirmed hex that blocks your {aim} objective.",
                "6.3",
            )

    def preview(self, game: Game, picked: Sequence[Hex]) -> Attack | None:
        aim, _ = at_stake(game, game.armies[self.army])
        return lifecycle.draft(game, self.army, picked[0], aim=aim) if picked else None

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return DeclareFailstate(self.army, self._only(ids))

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        army = game.armies[self.army]
        aim, _ = at_stake(game, army)
        stake = f"If you lose, your {aim} objective fails for good."
        if not picked:
            hint = (
                "This objective needs hexes over which an enemy has confirmed control, "
                f"so you must attack one of them. {stake}"
            )
            return Prompt(f"Your {aim} objective is blocked", hint, "Declare attack")
        [hex] = picked
        hint = f"Held by {game.armies[hex.owner or 0].name}. {stake}"
        return Prompt(f"Attack {hex.described}?", hint, "Declare attack", True)


class FailstatesStep(Step):
    """Objectives are scored, and then the blocked ones are fought for, one battle at a time."""

    phase = "failstates"
    title = "Resolution"
    decisions = (FailstateDecision,)

    def begin(self, game: Game, dice: Dice) -> None:
        score(game)
        super().begin(game, dice)

    def enter_step(self, game: Game, army: Army, dice: Dice) -> bool:
        return self.may_act(game, army)

    def may_act(self, game: Game, army: Army) -> bool:
        return at_stake(game, army)[0] is not None

    def waits_for_battle(self, game: Game) -> bool:
        return battles_due(game)


@dataclass
class DeclareFailstate(Answer):
    answers = FailstateDecision

    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.armies[self.army]
        [hex] = FailstateDecision(self.army).checked(game, [self.hex])
        aim, _ = at_stake(game, army)
        assert aim
        army.part.failstates_fought.append(aim)
        lifecycle.declare(game, lifecycle.draft(game, self.army, hex, aim=aim))
