"""Placing fortifications and warp storms (7.2, 8.1, 8.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.engine.commands import PlayerCommand
from campaign.engine.decisions import Owed, owing
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.ground.territory import check_enemy, check_own, checked
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex, WorldKind
from campaign.engine.state.game import Game, Phase, Player


def begin(game: Game) -> None:
    for player in game.order:
        player.may_fortify = bool(player.abilities.fortify)
        player.may_storm = player.abilities.warp_storm
    game.start_step(Phase.COUNTERS, game.order)


def has_choice(game: Game, player: Player, dice: Dice) -> bool:
    abilities = player.abilities
    player.may_fortify &= bool(abilities.fortify and legal_fortifications(game, player, []))
    player.may_storm &= bool(abilities.warp_storm and legal_storms(game, player, []))
    return player.may_fortify or player.may_storm


def legal_fortifications(game: Game, player: Player, picked: Sequence[Hex]) -> list[Hex]:
    done = {hex.world for hex in picked}
    return [hex for hex in game.hexes_of(player.number) if hex.world not in done]


def check_fortification(game: Game, player: Player, picked: Sequence[Hex], hex: Hex) -> None:
    check_own(game, player.number, hex, "8.1")
    _check_one_a_world(game, picked, hex, "8.1")


def legal_storms(game: Game, player: Player, picked: Sequence[Hex]) -> list[Hex]:
    done = {hex.world for hex in picked}
    return [
        hex
        for world in game.board.worlds.values()
        if world.kind is WorldKind.PLANET and world.code not in done
        for hex in world.hexes
        if hex.owner is not None and hex.owner != player.number and not hex.storm
    ]


def check_storm(game: Game, player: Player, picked: Sequence[Hex], hex: Hex) -> None:
    world = game.board.worlds[hex.world]
    if world.kind is not WorldKind.PLANET:
        raise Refused(
            "8.2", f"Warp storms fall only on planets, and {world.name} is a {world.kind}."
        )
    check_enemy(game, player.number, hex, "8.2")
    if hex.storm:
        raise Refused("8.2", f"{hex.id} is under a warp storm already.")
    _check_one_a_world(game, picked, hex, "8.2")


def _check_one_a_world(game: Game, picked: Sequence[Hex], hex: Hex, rule: str) -> None:
    for other in picked:
        if other.world == hex.world:
            world = game.board.worlds[hex.world].name
            raise Refused(rule, f"Only one goes on {world}, and you have picked {other.id}.")


@dataclass
class Fortify(PlayerCommand):
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.FORTIFY)
        for hex in checked(game, self.hexes, partial(check_fortification, game, player)):
            hex.fortified = True
        player.may_fortify = False
        game.emit(Happening.FORTIFIED, player=self.player, hexes=list(self.hexes))


@dataclass
class PlaceStorms(PlayerCommand):
    hexes: Sequence[str]

    def apply(self, game: Game, dice: Dice) -> None:
        player = owing(game, self.player, Owed.STORM)
        for hex in checked(game, self.hexes, partial(check_storm, game, player)):
            hex.storm = True
        player.may_storm = False
        game.emit(Happening.STORMS_PLACED, player=self.player, hexes=list(self.hexes))
