"""The greater good, and the command that gives up a hex for it (8.6)."""

from dataclasses import dataclass

from campaign.engine.battle.boosts import add_boost
from campaign.engine.battle.lifecycle import boostable
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.dice import Dice
from campaign.engine.ground.territory import check_own, check_unlocked, set_owner
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, Boost, BoostKind
from campaign.engine.state.board import Bonus, Hex
from campaign.engine.state.game import Game

from .base import PERCENT, BoostAbility


class GreaterGood(BoostAbility):
    key, name, rule, bounds = "greater_good", "Greater good", "8.6", PERCENT
    help = "Extra points, in percent, for an attack in which the army gives up a hex."
    boost = BoostKind.GREATER_GOOD
    button = "Give it up"
    noun = "a hex given up for the greater good"
    price = "for a hex that you give up"
    reason = "The greater good: gave up {hex}"
    deed = "gave up {hex} for the greater good"

    @property
    def text(self) -> str:
        return f"Give up a hex for +{self.number}% in one attack."

    def offered(self, game: Game, attack: Attack, army: Army) -> bool:
        return bool(self.hexes(game, attack, army))

    def hexes(self, game: Game, attack: Attack, army: Army) -> list[Hex]:
        if attack.attacker != army.number or any(b.kind is self.boost for b in attack.boosts):
            return []
        held, locked = game.hexes_of(army.number), game.locked
        return [hex for hex in held if hex.id not in locked] if len(held) > 1 else []

    @staticmethod
    def command(army: int, attack: int, hex: str) -> Command:
        return GiveUpHex(army, attack, hex)


@dataclass
class GiveUpHex(ArmyCommand):
    attack: int
    hex: str

    def apply(self, game: Game, dice: Dice) -> None:
        attack = boostable(game, self.attack, self.army)
        army, hex = game.armies[self.army], game.hex(self.hex)
        check_own(game, self.army, hex, "8.6")
        check_unlocked(game, hex)
        ability = GreaterGood.among(army.abilities)
        if ability is None or hex not in ability.hexes(game, attack, army):
            raise Refused(
                "cannot-give-up-hex",
                f"Only an attacker with the {game.terms.greater_good} may give up a hex. "
                "It may give up only one for each battle, and never its last hex.",
                "8.6",
            )
        set_owner(hex, None)
        bonus = Bonus(percent=ability.number)
        add_boost(game, attack, Boost(self.army, BoostKind.GREATER_GOOD, bonus, hex=hex.id))
