"""Lending an ally an Elites or Support choice (4.6)."""

from dataclasses import dataclass

from campaign.engine.commands import ArmyCommand
from campaign.engine.dice import Dice
from campaign.engine.events import LoanFacts
from campaign.engine.refused import Refused, check_switch
from campaign.engine.state.factions import Role
from campaign.engine.state.game import Game, Phase
from campaign.engine.state.loan import Loan, LoanStatus

from .tiles import count_tiles

MAX_TERMS = 500


def spare_choices(game: Game, army: int, world: str) -> dict[Role, int]:
    """The choices that the army has on the world and has not lent."""
    held = game.hexes_of(army, world) if world in game.board.worlds else []
    if not held:
        return {Role.ELITES: 0, Role.SUPPORT: 0}
    tiles = count_tiles(game, army, held[0])
    kinds = game.board.tiles.values()
    elites, support = (
        tiles.total(kind for kind in kinds if kind.choice == role)
        + sum(getattr(bonus, role) for _, bonus in tiles.unique)
        for role in (Role.ELITES, Role.SUPPORT)
    )
    return {Role.ELITES: elites - tiles.lent_elites, Role.SUPPORT: support - tiles.lent_support}


def end(game: Game, loan: Loan) -> None:
    loan.status = LoanStatus.ENDED
    game.past_loans[loan.number] = game.loans.pop(loan.number)


def end_all(game: Game) -> None:
    for loan in list(game.loans.values()):
        end(game, loan)


def _check_spare(game: Game, loan: Loan) -> None:
    if spare_choices(game, loan.lender, loan.world).get(loan.choice, 0) < 1:
        lender = game.armies[loan.lender].name
        raise Refused(
            "nothing-to-lend",
            f"{lender} has no {game.terms.role(loan.choice)} choice to lend on that world.",
            "4.6",
        )


def _offer(game: Game, number: int, army: int, *, as_lender: bool = False) -> Loan:
    loan = game.loans.get(number)
    if loan is None or loan.status is not LoanStatus.OFFERED:
        raise Refused("offer-closed", "That offer is no longer open.", "4.6")
    if army != (loan.lender if as_lender else loan.borrower):
        raise Refused(
            "not-your-offer",
            f"Another army must do that for this offer, not {game.army(army).name}.",
            "4.6",
        )
    return loan


def _facts(loan: Loan) -> LoanFacts:
    return {
        "loan": loan.number,
        "lender": loan.lender,
        "borrower": loan.borrower,
        "world": loan.world,
        "choice": loan.choice,
    }


@dataclass
class OfferLoan(ArmyCommand):
    borrower: int
    world: str
    choice: Role
    terms: str = ""

    def apply(self, game: Game, dice: Dice) -> None:
        check_switch(game.settings.allows_loans, "loans")
        if game.phase != Phase.TURN and not game.in_appraisal:
            raise Refused(
                "not-time-to-lend",
                "You can lend a choice only during a turn or an appraisal.",
                "4.6",
            )
        if game.playing(self.army) is game.playing(self.borrower):
            raise Refused("loan-to-self", "An army cannot lend a choice to itself.", "4.6")
        if len(self.terms) > MAX_TERMS:
            raise Refused(
                "terms-too-long", f"The terms may be at most {MAX_TERMS} characters.", "4.6"
            )
        number = game.last_loan + 1
        loan = Loan(number, self.army, self.borrower, self.world, self.choice, self.terms)
        _check_spare(game, loan)
        deal = (self.army, self.borrower, self.world, self.choice, LoanStatus.OFFERED)
        if any(
            (o.lender, o.borrower, o.world, o.choice, o.status) == deal for o in game.loans.values()
        ):
            raise Refused("offer-already-open", "You have already made that offer.", "4.6")
        game.last_loan = number
        game.loans[number] = loan
        game.emit({"kind": "loan-offered", **_facts(loan)})


@dataclass
class AcceptLoan(ArmyCommand):
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        loan = _offer(game, self.loan, self.army)
        _check_spare(game, loan)
        loan.status = LoanStatus.ACCEPTED
        game.emit({"kind": "loan-accepted", **_facts(loan)})


@dataclass
class DeclineLoan(ArmyCommand):
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        loan = _offer(game, self.loan, self.army)
        end(game, loan)
        game.emit({"kind": "loan-declined", **_facts(loan)})


@dataclass
class WithdrawLoan(ArmyCommand):
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        loan = _offer(game, self.loan, self.army, as_lender=True)
        end(game, loan)
        game.emit({"kind": "loan-withdrawn", **_facts(loan)})
