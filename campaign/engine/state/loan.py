"""A force choice that one army lends to another."""

from dataclasses import dataclass
from enum import StrEnum

from .factions import Role


class LoanStatus(StrEnum):
    OFFERED = "offered"
    ACCEPTED = "accepted"
    USED = "used"
    ENDED = "ended"


@dataclass(slots=True)
class Loan:
    number: int
    lender: int
    borrower: int
    world: str
    choice: Role
    terms: str = ""
    status: LoanStatus = LoanStatus.OFFERED
