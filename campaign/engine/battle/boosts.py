"""What an army adds to their own briefing before a result is reported (section 4)."""

from dataclasses import dataclass, replace

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.ground.artifacts import check_holds
from campaign.engine.refused import Refused, check_switch
from campaign.engine.state.attack import Attack, Boost, BoostKind, Stage
from campaign.engine.state.board import Bonus
from campaign.engine.state.factions import Role
from campaign.engine.state.game import Game
from campaign.engine.state.loan import Loan, LoanStatus
from campaign.engine.state.settings import MAX_POINTS

from .lifecycle import boostable


def add_boost(game: Game, attack: Attack, boost: Boost) -> None:
    attack.boosts.append(boost)
    game.emit(
        {
            "kind": "boosted",
            **attack.facts,
            "player": boost.player,
            "boost": boost.kind,
            "number": boost.number,
            "lender": boost.lender,
            "given_up": boost.hex,
        }
    )


@dataclass
class SpendArtifact(ArmyCommand):
    attack: int
    artifact: int

    def apply(self, game: Game, dice: Dice) -> None:
        check_switch(game.settings.use_artifacts, "artifacts")
        attack = boostable(game, self.attack, self.army)
        army = game.armies[self.army]
        check_holds(army, self.artifact)
        army.artifacts.remove(self.artifact)
        bonus = game.artifacts[self.artifact].bonus
        add_boost(game, attack, Boost(self.army, BoostKind.ARTIFACT, bonus, self.artifact))


def usable_loans(game: Game, attack: Attack, army: int) -> list[Loan]:
    return [
        loan
        for loan in game.loans.values()
        if loan.status is LoanStatus.ACCEPTED and loan.borrower == army
        if loan.world == attack.world and loan.lender not in attack.sides
    ]


@dataclass
class UseLoan(ArmyCommand):
    attack: int
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        attack = boostable(game, self.attack, self.army)
        loan = game.loans.get(self.loan)
        if loan is None or loan not in usable_loans(game, attack, self.army):
            raise Refused(
                "loan-not-usable",
                "That borrowed choice cannot be used in this battle. It can be used only once, "
                "on the world where it was lent, and never against its lender.",
                "4.6",
            )
        loan.status = LoanStatus.USED
        bonus = Bonus(elites=1) if loan.choice is Role.ELITES else Bonus(support=1)
        add_boost(game, attack, Boost(self.army, BoostKind.LOAN, bonus, loan.number, loan.lender))


@dataclass
class SetCap(ArmyCommand):
    """The largest army that the army can field (4.1). It reaches battles not yet reported."""

    cap: int | None

    def apply(self, game: Game, dice: Dice) -> None:
        army = game.army(self.army)
        if self.cap is not None and not 1 <= self.cap <= MAX_POINTS:
            raise Refused(
                "points-out-of-range",
                f"The largest army must be from 1 to {MAX_POINTS:,} points.",
                "4.1",
            )
        army.cap = self.cap
        for attack in game.attacks.values():
            if attack.stage is Stage.DECLARED and attack.attacker == self.army:
                attack.attacker_tiles = replace(attack.attacker_tiles, cap=self.cap)
            elif attack.stage is Stage.DECLARED and attack.defender == self.army:
                attack.defender_tiles = replace(attack.defender_tiles, cap=self.cap)
        game.emit({"kind": "cap-set", "player": self.army, "cap": self.cap})
