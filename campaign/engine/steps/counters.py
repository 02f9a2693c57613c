"""Placing fortifications and warp storms (7.2, 8.1, 8.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import DecisionKind, owing
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_enemy, check_own, checked
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.board import Hex, WorldKind
from campaign.engine.state.game import Game, Phase


def begin(game: Game) -> None:
    for army in game.order:
        army.may_fortify = bool(army.abilities.fortify)
        army.may_storm = army.abilities.warp_storm
    game.start_step(Phase.COUNTERS, game.order)


def has_choice(game: Game, army: Army, dice: Dice) -> bool:
    abilities = army.abilities
    army.may_fortify &= bool(abilities.fortify and legal_fortifications(game, army, []))
    army.may_storm &= bool(abilities.warp_storm and legal_storms(game, army, []))
    return army.may_fortify or army.may_storm


def legal_fortifications(game: Game, army: Army, picked: Sequence[Hex]) -> list[Hex]:
    done = {hex.world for hex in picked}
    return [hex for hex in game.hexes_of(army.number) if hex.world not in done]


def check_fortification(game: Game, army: Army, picked: Sequence[Hex], hex: Hex) -> None:
    check_own(game, army.number, hex, "8.1")
    _check_one_a_world(game, picked, hex, "8.1")


def legal_storms(game: Game, army: Army, picked: Sequence[Hex]) -> list[Hex]:
    done = {hex.world for hex in picked}
    return [
        hex
        for world in game.board.worlds.values()
        if world.kind is WorldKind.PLANET and world.code not in done
        for hex in world.hexes
        if hex.owner is not None and hex.owner != army.number and not hex.storm
    ]


def check_storm(game: Game, army: Army, picked: Sequence[Hex], hex: Hex) -> None:
    world = game.board.worlds[hex.world]
    if world.kind is not WorldKind.PLANET:
        raise Refused(
            "not-a-planet",
            f"Warp storms fall only on planets, and {world.name} is a {world.kind}.",
            "8.2",
        )
    check_enemy(game, army.number, hex, "8.2")
    if hex.storm:
        raise Refused("hex-under-storm", f"{hex.id} is under a warp storm already.", "8.2")
    _check_one_a_world(game, picked, hex, "8.2")


def _check_one_a_world(game: Game, picked: Sequence[Hex], hex: Hex, rule: str) -> None:
    for other in picked:
        if other.world == hex.world:
            world = game.board.worlds[hex.world].name
            raise Refused(
                "one-per-world", f"Only one goes on {world}, and you have picked {other.id}.", rule
            )


@dataclass
class Fortify(ArmyCommand):
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.FORTIFY)
        for hex in checked(game, self.hexes, partial(check_fortification, game, army)):
            hex.fortified = True
        army.may_fortify = False
        game.emit({"kind": "fortified", "player": self.army, "hexes": list(self.hexes)})


@dataclass
class PlaceStorms(ArmyCommand):
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        army = owing(game, self.army, DecisionKind.STORM)
        for hex in checked(game, self.hexes, partial(check_storm, game, army)):
            hex.storm = True
        army.may_storm = False
        game.emit({"kind": "storms-placed", "player": self.army, "hexes": list(self.hexes)})
