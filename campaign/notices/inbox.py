"""What waits on one person, in all their campaigns. A GM answers for those with no account."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.engine.state.army import Status
from campaign.engine.state.loan import LoanStatus
from campaign.engine.steps.start import StartDecision
from campaign.journal import asked
from campaign.journal.waits import Wait, waits
from campaign.models import Army, Attack, Loan, Member, Waiting
from campaign.nights import asking


@dataclass(frozen=True)
class Offer:
    loan: Loan
    lender: Army
    borrower: Army


def _as_gm(user: int) -> Q:
    return Q(campaign__in=Member.objects.filter(user=user, is_gm=True).values("campaign"))


def _own_armies(user: int) -> QuerySet[Member, Any]:
    return Member.objects.filter(user=user).values("army")


def _waiting(user: int) -> list[list[Waiting]]:
    """The rows that wait on the user, in a list for each campaign."""
    stood_in = Attack.objects.filter(
        campaign=OuterRef("campaign"),
        campaign__members__user=user,
        number=OuterRef("attack"),
        stand_in=True,
    )
    perhaps = Waiting.objects.filter(
        Q(army__in=_own_armies(user)) | _as_gm(user) | Exists(stood_in)
    )
    rows = perhaps.exclude(kind=StartDecision.kind).select_related("campaign")
    theirs = []
    for row, people, battle in asked.look_up(list(rows.order_by("campaign_id", "number"))):
        told = asked.answering(people, row.decision, battle)
        if _among(user, told + people.gms() if row.overdue else told):
            theirs.append(row)
    return [list(group) for _, group in groupby(theirs, lambda row: row.campaign_id)]


def _among(user: int, members: list[Member]) -> bool:
    return any(member.user_id == user for member in members)


def _offered(user: int) -> list[Loan]:
    theirs = Army.objects.filter(Q(pk__in=_own_armies(user)) | _as_gm(user))
    borrower = theirs.filter(
        campaign=OuterRef("campaign"), number=OuterRef("borrower"), status=Status.PLAYING
    )
    loans = Loan.objects.filter(Exists(borrower), status=LoanStatus.OFFERED, undone=False)
    return [
        loan
        for loan in loans.select_related("campaign")
        if _among(user, asked.deciding(loan.campaign.people, loan.borrower))
    ]


def hero_requests(user: int) -> QuerySet[Any]:
    """The requests that wait on this user as a GM. `campaign` may not import the model."""
    requests: QuerySet[Any] = apps.get_model("battles", "HeroRequest").objects.all()
    return requests.filter(
        status="asked",
        unit__removed=False,
        unit__campaign__rosters=True,
        unit__campaign__members__user=user,
        unit__campaign__members__is_gm=True,
    )


def count(user: int) -> int:
    owed = sum(len(Waiting.grouped(rows)) for rows in _waiting(user))
    return owed + len(asking.unanswered(user)) + len(_offered(user)) + hero_requests(user).count()


def contents(user: int) -> tuple[list[Wait], list[Offer]]:
    owed = [wait for rows in _waiting(user) for wait in waits(rows[0].campaign, rows)]
    owed.sort(key=lambda wait: (wait.row.deadline is None, wait.row.deadline or wait.row.since))
    offers = []
    for loan in _offered(user):
        armies = {army.number: army for army in loan.campaign.armies.all()}
        offers.append(Offer(loan, armies[loan.lender], armies[loan.borrower]))
    return owed, offers
