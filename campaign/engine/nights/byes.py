"""Byes (rule 12.3). The hex is taken when the turn closes, as a late arrival may bring a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.autopilot.hex_values import Prospects, Worths, best_hex, worths
from campaign.engine.commands import ArmyCommand
from campaign.engine.decisions import MapDecision, Prompt
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_unoccupied, claimable_anywhere, take
from campaign.engine.refused import Refused
from campaign.engine.state.board import Hex
from campaign.engine.state.game import Game
from campaign.engine.state.nights import Bye

from . import record


def tonight(game: Game) -> list[Bye]:
    """The byes that still stand: one lapses when its player finds a game for the map after all."""
    byes = [bye for bye in game.byes if bye.turn == game.turn and not game.armies[bye.army].out]
    played = record.with_a_map_game(game) if byes else ()
    return [bye for bye in byes if bye.person not in played]


def drop(game: Game, person: int) -> None:
    game.byes = [bye for bye in game.byes if (bye.person, bye.turn) != (person, game.turn)]


def _free(game: Game, army: int) -> list[Hex]:
    picked = {bye.hex for bye in tonight(game)}
    return [hex for hex in claimable_anywhere(game, army) if hex.id not in picked]


def decisions(game: Game) -> list["ByeDecision"]:
    """An army with several byes picks for one after another."""
    armies = [bye.army for bye in tonight(game) if bye.hex is None]
    return [
        ByeDecision(army, None, f"{game.turn}.{armies.count(army)}")
        for army in dict.fromkeys(armies)
        if _free(game, army)
    ]


def take_hexes(game: Game, dice: Dice) -> None:
    """Picked hexes first. The autopilot picks where there is no pick, or the pick has gone."""
    standing = tonight(game)
    game.byes = [bye for bye in game.byes if bye.turn != game.turn or bye in standing]
    for bye in sorted(standing, key=lambda bye: bye.hex is None):
        legal = claimable_anywhere(game, bye.army)
        if bye.hex == "" or not legal:
            continue
        hex = game.board.hexes.get(bye.hex or "")
        if hex is None or hex not in legal:
            prospects = Prospects(worths(game, game.armies[bye.army]))
            hex = best_hex(_free(game, bye.army) or legal, prospects, None)
        bye.hex = hex.id
        game.emit({"kind": "bye-claimed", "player": bye.army, "person": bye.person, "hex": hex.id})
        take(game, bye.army, [hex], dice)


class ByeDecision(MapDecision):
    kind = "bye"
    label = "pick a hex for a bye"
    rule = "12.3"
    declinable = True
    free = True

    def legal(self, game: Game, picked: Sequence[Hex]) -> list[Hex]:
        return [] if picked else _free(game, self.army)

    def check(self, game: Game, picked: Sequence[Hex], hex: Hex) -> None:
        self._check_first(picked)
        check_unoccupied(game, hex, self.rule)
        if any(bye.hex == hex.id for bye in tonight(game)):
            raise Refused(
                "hex-picked", f"Another player with a bye has picked {hex.id}.", self.rule
            )
        if hex not in _free(game, self.army):
            name = game.armies[self.army].name
            raise Refused(
                "hex-not-adjacent", f"{hex.id} is not next to any hex of {name}.", self.rule
            )

    def command(self, ids: Sequence[str]) -> ArmyCommand:
        return ClaimBye(self.army, self._only(ids) if ids else "")

    def worths(self, game: Game) -> Worths:
        return Prospects(super().worths(game))

    def prompt(self, game: Game, picked: Sequence[Hex], legal: list[Hex]) -> Prompt:
        return Prompt(
            f"Claim {picked[0].described}?" if picked else "You have a bye: pick a hex to claim",
            "There is no opponent left, so your army gets an unoccupied hex when the turn closes. "
            "If a late arrival brings a game, you play that game instead.",
            "Claim",
            bool(picked),
            "Decline",
            given_up="the hex for your bye",
        )


@dataclass
class ClaimBye(ArmyCommand):
    """A hex of "" declines."""

    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        owed = [bye for bye in tonight(game) if bye.army == self.army and bye.hex is None]
        if not owed:
            name = game.army(self.army).name
            raise Refused("no-bye", f"{name} has no bye to pick a hex for.", "12.3")
        ByeDecision(self.army).checked(game, [self.hex] if self.hex else [])
        owed[0].hex = self.hex
        game.emit(
            {"kind": "bye-picked", "player": self.army, "person": owed[0].person, "hex": self.hex}
        )
