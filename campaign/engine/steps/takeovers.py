"""Takeovers (7.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_claim, checked, claimable, take
from campaign.engine.refused import Refused
from campaign.engine.state.appraisal import TakeoverRoll
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex, Tile
from campaign.engine.state.game import Game
from campaign.engine.words import plural

NEEDED = 6


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    if not game.rolled:
        game.rolled = True
        _roll(game, army, dice)
    return bool(legal(game, army, []))


def _roll(game: Game, army: Army, dice: Dice) -> None:
    for world in game.board.worlds:
        held = [hex for hex in game.hexes_of(army.number, world) if not hex.storm]
        if not held:
            continue
        place = f"appraisal {game.appraisal}, takeovers, player {army.number}, world {world}"
        rolls = [dice.roll(f"{place}, die {n}") for n in range(1, len(held) + 1)]
        bonus = sum(hex.tile in (Tile.HIVE, Tile.CITY) for hex in held)
        claims = sum(die + bonus >= NEEDED for die in rolls)
        army.takeovers.append(TakeoverRoll(world, tuple(rolls), bonus, claims))
        game.emit(
            {
                "kind": "takeovers-rolled",
                "player": army.number,
                "world": world,
                "dice": rolls,
                "bonus": bonus,
                "claims": claims,
            }
        )


def claims_left(army: Army, picked: Sequence[Hex]) -> dict[str, int]:
    """By world."""
    worlds = [hex.world for hex in picked]
    return {roll.world: roll.claims - worlds.count(roll.world) for roll in army.takeovers}


def legal(game: Game, army: Army, picked: Sequence[Hex]) -> list[Hex]:
    return [
        hex
        for world, left in claims_left(army, picked).items()
        if left > 0
        for hex in claimable(game, army.number, world, picked)
    ]


def check(game: Game, army: Army, picked: Sequence[Hex], hex: Hex) -> None:
    if claims_left(army, picked).get(hex.world, 0) <= 0:
        claims = plural(claims_left(army, []).get(hex.world, 0), "takeover")
        raise Refused(
            "too-many-hexes",
            f"Your dice gave {claims} on {game.board.worlds[hex.world].name}.",
            "7.3",
        )
    check_claim(game, army.number, picked, hex, "7.3")


@dataclass
class TakeOver(ArmyCommand):
    """Claims not named are declined."""

    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.TAKEOVER)
        picked = checked(game, self.hexes, partial(check, game, army))
        game.emit({"kind": "took-over", "player": self.army, "hexes": list(self.hexes)})
        take(game, self.army, picked, dice)
        game.next_army()
