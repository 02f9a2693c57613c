"""Takeovers (7.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.territory import check_claim, checked, claimable, take
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex, Tile
from campaign.engine.state.game import Game, Player, TakeoverRoll
from campaign.engine.words import plural

NEEDED = 6


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    if not game.rolled:
        game.rolled = True
        _roll(game, player, dice)
    return bool(legal(game, player, []))


def _roll(game: Game, player: Player, dice: Dice) -> None:
    for world in game.board.worlds:
        held = [hex for hex in game.hexes_of(player.number, world) if not hex.storm]
        if not held:
            continue
        place = f"appraisal {game.appraisal}, takeovers, player {player.number}, world {world}"
        rolls = [dice.roll(f"{place}, die {n}") for n in range(1, len(held) + 1)]
        bonus = sum(hex.tile in (Tile.HIVE, Tile.CITY) for hex in held)
        claims = sum(die + bonus >= NEEDED for die in rolls)
        player.takeovers.append(TakeoverRoll(world, tuple(rolls), bonus, claims))
        facts = {"world": world, "dice": rolls, "bonus": bonus, "claims": claims}
        game.emit(Happening.TAKEOVERS_ROLLED, player=player.number, **facts)


def claims_left(player: Player, picked: Sequence[Hex]) -> dict[str, int]:
    """By world."""
    worlds = [hex.world for hex in picked]
    return {roll.world: roll.claims - worlds.count(roll.world) for roll in player.takeovers}


def legal(game: Game, player: Player, picked: Sequence[Hex]) -> list[Hex]:
    return [
        hex
        for world, left in claims_left(player, picked).items()
        if left > 0
        for hex in claimable(game, player.number, world, picked)
    ]


def check(game: Game, player: Player, picked: Sequence[Hex], hex: Hex) -> None:
    if claims_left(player, picked).get(hex.world, 0) <= 0:
        claims = plural(claims_left(player, []).get(hex.world, 0), "takeover")
        raise Refused("7.3", f"Your dice gave {claims} on {game.board.worlds[hex.world].name}.")
    check_claim(game, player.number, picked, hex, "7.3")


@dataclass
class TakeOver(PlayerCommand):
    """Claims not named are declined."""

    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.TAKEOVER)
        picked = checked(game, self.hexes, partial(check, game, player))
        game.emit(Happening.TOOK_OVER, player=self.player, hexes=list(self.hexes))
        take(game, self.player, picked, dice)
        game.next_player()
