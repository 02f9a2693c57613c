"""Hexes changing hands, and claims of unoccupied ones (5.2, 6.1)."""

from collections.abc import Sequence

from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game


def set_owner(hex: Hex, owner: int | None) -> None:
    hex.owner = owner
    hex.held = 0
    hex.fortified = False


def take(game: Game, army: int, hexes: Sequence[Hex], dice: Dice) -> None:
    """The army takes the hexes, and draws for any artifact on them (1.4)."""
    for hex in hexes:
        set_owner(hex, army)
        unearth(game, army, hex, game.turn, dice)


def unearth(game: Game, army: int, hex: Hex, turn: int, dice: Dice) -> None:
    if hex.artifact and game.artifacts:
        table = sorted(game.artifacts)
        found = table[dice.roll(f"turn {turn}, artifact at {hex.id}", len(table)) - 1]
        hex.artifact = False
        game.armies[army].artifacts.append(found)
        game.emit({"kind": "artifact-found", "player": army, "hex": hex.id, "artifact": found})


def unoccupied(game: Game) -> list[Hex]:
    return [hex for hex in game.board.hexes.values() if hex.vacant]


def claimable(game: Game, army: int, world: str, picked: Sequence[Hex] = ()) -> list[Hex]:
    """The unoccupied hexes that touch the army's on the world, or one just picked."""
    hexes = game.board.worlds[world].hexes
    near: set[Hex] = set()
    for hex in hexes:
        if hex.owner == army:
            near.update(hex.neighbours)
    for hex in picked:
        near.update(hex.neighbours)
    near.difference_update(picked)
    return [hex for hex in hexes if hex.owner is None and hex in near]


def claimable_anywhere(game: Game, army: int) -> list[Hex]:
    """Those that touch the army's on any world. Failing that, any unoccupied hex (12.3, 12.4)."""
    touching = [hex for world in game.board.worlds for hex in claimable(game, army, world)]
    return touching or unoccupied(game)


def check_passable(hex: Hex) -> None:
    if hex.tile.impassable:
        raise Refused("hex-impassable", f"{hex.id} is impassable, so nobody can hold it.", "1.3")


def check_unoccupied(game: Game, hex: Hex, rule: str) -> None:
    check_passable(hex)
    if hex.owner is not None:
        owner = game.armies[hex.owner].name
        raise Refused("hex-occupied", f"{hex.id} is held by {owner}. Pick an unoccupied hex.", rule)


def check_claim(game: Game, army: int, picked: Sequence[Hex], hex: Hex, rule: str) -> None:
    check_unoccupied(game, hex, rule)
    if not any(near.owner == army or near in picked for near in hex.neighbours):
        raise Refused(
            "hex-not-adjacent",
            f"{hex.id} is not next to any hex of {game.armies[army].name}.",
            rule,
        )


def check_own(game: Game, army: int, hex: Hex, rule: str) -> None:
    if hex.owner != army:
        raise Refused("hex-not-yours", f"{hex.id} is not held by {game.armies[army].name}.", rule)


def check_enemy(game: Game, army: int, hex: Hex, rule: str) -> int:
    if hex.owner is None:
        raise Refused("hex-unoccupied", f"{hex.id} is unoccupied. Pick an enemy's hex.", rule)
    if hex.owner == army:
        raise Refused("hex-is-yours", f"{hex.id} is your own. Pick an enemy's hex.", rule)
    return hex.owner


def check_unlocked(game: Game, hex: Hex) -> None:
    if hex.id in game.locked:
        raise Refused(
            "hex-locked", f"{hex.id} is locked until the battle that involves it is over.", "3.4"
        )
