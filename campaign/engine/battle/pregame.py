"""The rolls before a game (4.5). Each is offered once, and a result never waits on them."""

from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused, check_switch
from campaign.engine.state.attack import Attack
from campaign.engine.state.game import Game

from .briefing import briefing
from .lifecycle import unreported

OBJECTIVE_PLAY = "objective-play"
INITIATIVE = "initiative"  # pairs: the attacker's die, then the defender's
SEIZE = "seize"
NEEDED = 6


def _unrolled(game: Game, number: int, army: int, name: str) -> Attack:
    check_switch(game.settings.use_pregame_rolls, "rolls before a game")
    attack = unreported(game, number, army)
    if attack.mission:
        raise Refused(
            "played-as-mission",
            "This battle is played as a mission, which has its own rolls.",
            "4.5",
        )
    if name in attack.rolls:
        raise Refused("already-rolled", "That roll has already been made.", "4.5")
    return attack


def _totals(game: Game, attack: Attack, rolls: list[int]) -> tuple[int, int]:
    attacker, defender = (game.armies[side].faction.rating for side in attack.sides)
    return rolls[-2] + attacker, rolls[-1] + defender


def chooser(game: Game, attack: Attack) -> int | None:
    """Who won the roll to choose between first and second."""
    if INITIATIVE not in attack.rolls:
        return None
    attacker, defender = _totals(game, attack, attack.rolls[INITIATIVE])
    return attack.attacker if attacker > defender else attack.defender


@dataclass
class RollObjectivePlay(ArmyCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = _unrolled(game, self.attack, self.army, OBJECTIVE_PLAY)
        if self.army != attack.defender:
            raise Refused("not-defender", "Only the defender may force objective play.", "4.5")
        bonus = briefing(game, attack).defender.objective_play
        die = dice.roll(f"{attack.place}, objective play")
        attack.rolls[OBJECTIVE_PLAY] = [die]
        game.emit(
            {
                "kind": "objective-play-rolled",
                **attack.facts,
                "player": self.army,
                "die": die,
                "bonus": bonus,
                "success": die + bonus >= NEEDED,
            }
        )


@dataclass
class RollInitiative(ArmyCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = _unrolled(game, self.attack, self.army, INITIATIVE)
        rolls: list[int] = []
        while not rolls or len(set(_totals(game, attack, rolls))) == 1:
            rolls += [
                dice.roll(f"{attack.place}, initiative, die {len(rolls) + n}") for n in (1, 2)
            ]
        attack.rolls[INITIATIVE] = rolls
        ratings = [game.armies[side].faction.rating for side in attack.sides]
        winner = chooser(game, attack)
        assert winner
        game.emit(
            {
                "kind": "initiative-rolled",
                **attack.facts,
                "dice": list(rolls),
                "ratings": ratings,
                "player": winner,
            }
        )


@dataclass
class ChooseFirst(ArmyCommand):
    attack: int
    first: bool

    def apply(self, game: Game, dice: Dice) -> None:
        check_switch(game.settings.use_pregame_rolls, "rolls before a game")
        attack = unreported(game, self.attack, self.army)
        if attack.first is not None or chooser(game, attack) != self.army:
            raise Refused(
                "not-roll-winner",
                "Only the winner of the roll chooses to be first or second, and only once.",
                "4.5",
            )
        attack.first = self.army if self.first else attack.opponent(self.army)
        game.emit(
            {"kind": "first-chosen", **attack.facts, "player": self.army, "first": self.first}
        )


@dataclass
class RollSeize(ArmyCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = _unrolled(game, self.attack, self.army, SEIZE)
        if attack.first != attack.opponent(self.army):
            raise Refused(
                "not-second", "Only the player who is second may seize the first turn.", "4.5"
            )
        sides = briefing(game, attack)
        bonus = (sides.attacker if self.army == attack.attacker else sides.defender).seize
        die = dice.roll(f"{attack.place}, seize")
        attack.rolls[SEIZE] = [die]
        game.emit(
            {
                "kind": "seize-rolled",
                **attack.facts,
                "player": self.army,
                "die": die,
                "bonus": bonus,
                "success": die + bonus >= NEEDED,
            }
        )
