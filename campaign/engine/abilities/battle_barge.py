"""The battle barge, and the command that calls it in (8.3)."""

from dataclasses import dataclass

from campaign.engine.battle.boosts import add_boost
from campaign.engine.battle.lifecycle import unreported
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.dice import Dice
from campaign.engine.refused import Refused
from campaign.engine.state.army import Army
from campaign.engine.state.attack import Attack, AttackKind, Boost, BoostKind
from campaign.engine.state.board import Bonus
from campaign.engine.state.game import Game

from .base import PERCENT, BoostAbility


class BattleBarge(BoostAbility):
    key, name, rule, bounds = "battle_barge", "Battle barge", "8.3", PERCENT
    needs = "use_moves"
    help = "Extra points, in percent, for one spaceport attack in each appraisal."
    boost = BoostKind.BATTLE_BARGE
    button = "Call it in"
    noun = "your battle barge"
    price = "once an appraisal"
    reason = "Battle barge"
    deed = "called in their battle barge"

    @property
    def text(self) -> str:
        return f"+{self.number}% in one spaceport attack each appraisal."

    def offered(self, game: Game, attack: Attack, army: Army) -> bool:
        lands = attack.kind is AttackKind.SPACEPORT and attack.attacker == army.number
        return lands and not army.part.barge_used

    @staticmethod
    def command(army: int, attack: int, hex: str) -> Command:
        return UseBattleBarge(army, attack)

    def give_back(self, attack: Attack, army: Army) -> None:
        if any(boost.kind is self.boost for boost in attack.boosts):
            army.part.barge_used = False

    def autopilot_command(self, game: Game, attack: Attack, army: Army) -> Command | None:
        offered = self.offered(game, attack, army)
        return UseBattleBarge(army.number, attack.number) if offered else None


@dataclass
class UseBattleBarge(ArmyCommand):
    attack: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = unreported(game, self.attack, self.army)
        army = game.armies[self.army]
        barge = BattleBarge.among(army.abilities)
        if barge is None or not barge.offered(game, attack, army):
            raise Refused(
                "barge-not-usable",
                game.terms.reword(
                    "Only an army with a battle barge can call it in, and only for one of its own "
                    "spaceport attacks in each appraisal."
                ),
                "8.3",
            )
        army.part.barge_used = True
        bonus = Bonus(percent=barge.number)
        add_boost(game, attack, Boost(self.army, BoostKind.BATTLE_BARGE, bonus))
