"""What waits on one person, in all their campaigns. A GM answers for armies that nobody holds."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.engine.state.army import Status
from campaign.engine.state.loan import LoanStatus
from campaign.engine.steps.start import StartDecision
from campaign.journal.waits import Wait, waits
from campaign.models import Army, Loan, Member, Waiting
from campaign.nights import asking


@dataclass(frozen=True)
class Offer:
    loan: Loan
    lender: Army
    borrower: Army


def _as_gm(user: int) -> Q:
    return Q(campaign__in=Member.objects.filter(user=user, is_gm=True).values("campaign"))


def _armies(user: int) -> QuerySet[Army]:
    own = Army.objects.filter(pk__in=Member.objects.filter(user=user).values("army"))
    return own | Army.objects.without_player().filter(_as_gm(user))


def _waiting(user: int) -> QuerySet[Waiting]:
    for_a_gm = Q(army=None) | Q(overdue=True)
    rows = Waiting.objects.filter(Q(army__in=_armies(user)) | _as_gm(user) & for_a_gm)
    return rows.exclude(kind=StartDecision.kind)


def _offered(user: int) -> QuerySet[Loan]:
    borrower = _armies(user).filter(
        campaign=OuterRef("campaign"), number=OuterRef("borrower"), status=Status.PLAYING
    )
    return Loan.objects.filter(Exists(borrower), status=LoanStatus.OFFERED, undone=False)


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


def _by_campaign(rows: QuerySet[Waiting]) -> list[list[Waiting]]:
    ordered = rows.order_by("campaign_id", "number")
    return [list(group) for _, group in groupby(ordered, lambda row: row.campaign_id)]


def count(user: int) -> int:
    owed = sum(len(Waiting.grouped(rows)) for rows in _by_campaign(_waiting(user)))
    return (
        owed + len(asking.unanswered(user)) + _offered(user).count() + hero_requests(user).count()
    )


def contents(user: int) -> tuple[list[Wait], list[Offer]]:
    by_campaign = _by_campaign(_waiting(user).select_related("campaign"))
    owed = [wait for rows in by_campaign for wait in waits(rows[0].campaign, rows)]
    owed.sort(key=lambda wait: (wait.row.deadline is None, wait.row.deadline or wait.row.since))
    offers = []
    for loan in _offered(user).select_related("campaign"):
        armies = {army.number: army for army in loan.campaign.armies.all()}
        offers.append(Offer(loan, armies[loan.lender], armies[loan.borrower]))
    return owed, offers
