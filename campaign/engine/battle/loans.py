"""Lending an ally an Elites or Support choice (4.6)."""

from dataclasses import dataclass

from campaign.engine.commands import PlayerCommand
from campaign.engine.dice import Dice
from campaign.engine.events import Happening
from campaign.engine.refused import Refused
from campaign.engine.state.factions import Role
from campaign.engine.state.game import Game, Loan, LoanStatus, Phase

from .tiles import count_tiles

MAX_TERMS = 500


def spare_choices(game: Game, player: int, world: str) -> dict[Role, int]:
    """The choices that the player has on the world and has not lent."""
    held = game.hexes_of(player, world) if world in game.board.worlds else []
    if not held:
        return {Role.ELITES: 0, Role.SUPPORT: 0}
    tiles = count_tiles(game, player, held[0])
    elites = tiles.bastions + sum(bonus.elites for _, bonus in tiles.unique)
    support = tiles.manufactorums + sum(bonus.support for _, bonus in tiles.unique)
    return {Role.ELITES: elites - tiles.lent_elites, Role.SUPPORT: support - tiles.lent_support}


def end(game: Game, loan: Loan) -> None:
    loan.status = LoanStatus.ENDED
    game.past_loans[loan.number] = game.loans.pop(loan.number)


def end_all(game: Game) -> None:
    for loan in list(game.loans.values()):
        end(game, loan)


def _check_spare(game: Game, loan: Loan) -> None:
    if spare_choices(game, loan.lender, loan.world).get(loan.choice, 0) < 1:
        lender = game.players[loan.lender].name
        raise Refused("4.6", f"{lender} has no {loan.choice.label} choice to lend on that world.")


def _offer(game: Game, number: int, player: int, *, as_lender: bool = False) -> Loan:
    loan = game.loans.get(number)
    if loan is None or loan.status is not LoanStatus.OFFERED:
        raise Refused("4.6", "That offer is no longer open.")
    if player != (loan.lender if as_lender else loan.borrower):
        raise Refused("4.6", f"That is not for {game.player(player).name} to decide.")
    return loan


def _tell(game: Game, kind: Happening, loan: Loan) -> None:
    game.emit(
        kind,
        loan=loan.number,
        lender=loan.lender,
        borrower=loan.borrower,
        world=loan.world,
        choice=loan.choice,
    )


@dataclass
class OfferLoan(PlayerCommand):
    borrower: int
    world: str
    choice: Role
    terms: str = ""

    def apply(self, game: Game, dice: Dice) -> None:
        if game.phase is not Phase.TURN and not game.in_appraisal:
            raise Refused("4.6", "Choices are lent during a turn or an appraisal.")
        if game.playing(self.player) is game.playing(self.borrower):
            raise Refused("4.6", "A choice is lent to another player.")
        if len(self.terms) > MAX_TERMS:
            raise Refused("4.6", f"The terms may be at most {MAX_TERMS} characters.")
        number = game.last_loan + 1
        loan = Loan(number, self.player, self.borrower, self.world, self.choice, self.terms)
        _check_spare(game, loan)
        deal = (self.player, self.borrower, self.world, self.choice, LoanStatus.OFFERED)
        if any(
            (o.lender, o.borrower, o.world, o.choice, o.status) == deal for o in game.loans.values()
        ):
            raise Refused("4.6", "That offer is already open.")
        game.last_loan = number
        game.loans[number] = loan
        _tell(game, Happening.LOAN_OFFERED, loan)


@dataclass
class AcceptLoan(PlayerCommand):
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        loan = _offer(game, self.loan, self.player)
        _check_spare(game, loan)
        loan.status = LoanStatus.ACCEPTED
        _tell(game, Happening.LOAN_ACCEPTED, loan)


@dataclass
class DeclineLoan(PlayerCommand):
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        loan = _offer(game, self.loan, self.player)
        end(game, loan)
        _tell(game, Happening.LOAN_DECLINED, loan)


@dataclass
class WithdrawLoan(PlayerCommand):
    loan: int

    def apply(self, game: Game, dice: Dice) -> None:
        loan = _offer(game, self.loan, self.player, as_lender=True)
        end(game, loan)
        _tell(game, Happening.LOAN_WITHDRAWN, loan)
