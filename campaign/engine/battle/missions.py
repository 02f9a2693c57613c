"""Missions, whose own rolls replace those of 4.5."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused, check_switch
from campaign.engine.state.attack import Attack
from campaign.engine.state.game import Game

from .lifecycle import unreported


class Roll(NamedTuple):
    """One D6 that needs `needs` or more; or, when that is None, a roll-off between the sides."""

    slug: str
    name: str
    effect: str
    needs: int | None = None
    after: str | None = None  # the roll that must have succeeded first


DAWN_ASSAULT = "dawn-assault"
MISSIONS = {
    DAWN_ASSAULT: (
        Roll("quarter", "Choice of quarter", "picks a quarter; the other side deploys first"),
        Roll("infiltrators", "Infiltrators", "places infiltrators first"),
        Roll("first-turn", "First turn", "chooses to go first or second"),
        Roll("fifth-turn", "Fifth turn", "a fifth turn is played", needs=2),
        Roll("sixth-turn", "Sixth turn", "a sixth turn is played", needs=4, after="fifth-turn"),
    )
}
ScoreUnit = Literal["victory-points", "quarters"]


def scored_in(mission: str) -> ScoreUnit:
    return "quarters" if mission == DAWN_ASSAULT else "victory-points"


def check_unit(attack: Attack, given: ScoreUnit) -> None:
    if given != (unit := scored_in(attack.mission)):
        wanted, sent = unit.replace("-", " "), given.replace("-", " ")
        message = f"This battle is scored in {wanted}, but the score was given in {sent}."
        raise Refused("wrong-unit", f"{message} Check the numbers.", "4.5")


def dice_of(attack: Attack, slug: str) -> list[int]:
    return attack.rolls.get(f"mission {slug}", [])


def may_roll(attack: Attack, roll: Roll) -> bool:
    """Whether the roll that it follows, if any, has succeeded."""
    return all(
        any(die >= (before.needs or 0) for die in dice_of(attack, before.slug))
        for before in MISSIONS[attack.mission]
        if before.slug == roll.after
    )


@dataclass
class SetMission(ArmyCommand):
    """A mission of "" goes back to the usual rolls."""

    attack: int
    mission: str

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.army)
        check_switch(game.settings.use_pregame_rolls or not self.mission, "rolls before a game")
        if self.mission and self.mission not in MISSIONS:
            raise Refused("no-such-mission", "There is no such mission.", "4.5")
        if attack.mission == self.mission:
            raise Refused("no-change", "The battle is already set to be played that way.", "4.5")
        if attack.table_mission:
            raise Refused(
                "mission-from-table",
                f"This battle already has its mission, “{attack.table_mission.name}”.",
                "4.7",
            )
        if attack.rolls:
            raise Refused(
                "rolls-begun",
                "The rolls have begun, so the mission can no longer be changed.",
                "4.5",
            )
        attack.mission = self.mission
        game.emit(
            {"kind": "mission-set", **attack.facts, "player": self.army, "mission": self.mission}
        )


@dataclass
class RollForMission(ArmyCommand):
    """A roll-off is a die for each side, rolled again while tied."""

    attack: int
    name: str

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.army)
        if attack.mission not in MISSIONS:
            raise Refused("not-a-mission", "This battle is not being played as a mission.", "4.5")
        roll = next((roll for roll in MISSIONS[attack.mission] if roll.slug == self.name), None)
        if roll is None:
            raise Refused("no-such-roll", "This mission has no such roll.", "4.5")
        if dice_of(attack, roll.slug):
            raise Refused("already-rolled", "That roll has already been made.", "4.5")
        if not may_roll(attack, roll):
            raise Refused(
                "roll-too-early",
                "Roll for the earlier turn first. This roll is made only if that turn is played.",
                "4.5",
            )
        key = f"mission {roll.slug}"
        rolls: list[int] = []
        while not rolls or (roll.needs is None and (len(rolls) % 2 or rolls[-1] == rolls[-2])):
            rolls.append(dice.roll(f"{attack.place}, {key}, die {len(rolls) + 1}"))
        attack.rolls[key] = rolls
        game.emit(
            {"kind": "mission-rolled", **attack.facts, "name": self.name, "dice": list(rolls)}
        )
