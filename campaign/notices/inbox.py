"""What waits on one person, in all their campaigns. A GM answers for those with no account."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from campaign.engine.state.army import Status
from campaign.engine.state.loan import LoanStatus
from campaign.engine.steps.start import StartDecision
from campaign.journal import asked
from campaign.journal.waits import Wait, waits
from campaign.models import Army, Calendar, Loan, Member, Waiting
from campaign.nights import asking


@dataclass(frozen=True)
class Offer:
    loan: Loan
    lender: Army
    borrower: Army


def _places(user: int) -> dict[int, Member]:
    """The user in each campaign, by its key.

    Every page counts notices. Building a query with subqueries costs far more than running it, so
    the rest of this file asks plain questions about these campaigns.
    """
    members = Member.objects.filter(user=user).select_related("campaign")
    return {member.campaign_id: member for member in members}


def _waiting(user: int, places: dict[int, Member]) -> list[list[Waiting]]:
    """The rows that wait on the user, in a list for each campaign."""
    rows = Waiting.objects.filter(campaign__in=list(places)).order_by("campaign_id", "number")
    perhaps = []
    for row in rows:
        me = places[row.campaign_id]
        row.campaign = me.campaign
        # Anyone may stand in at a battle.
        if row.kind != StartDecision.kind and (me.is_gm or row.attack or row.army_id == me.army_id):
            perhaps.append(row)
    theirs = []
    for row, people, battle in asked.look_up(perhaps):
        told = asked.answering(people, row.decision, battle)
        if _among(user, told + people.gms() if row.overdue else told):
            theirs.append(row)
    return [list(group) for _, group in groupby(theirs, lambda row: row.campaign_id)]


def _among(user: int, members: list[Member]) -> bool:
    return any(member.user_id == user for member in members)


def _offered(user: int, places: dict[int, Member]) -> list[Loan]:
    loans = Loan.objects.filter(campaign__in=list(places), status=LoanStatus.OFFERED, undone=False)
    if not loans:
        return []
    armies = Army.objects.filter(campaign__in=list(places), status=Status.PLAYING)
    playing = set(armies.values_list("campaign", "number"))
    for loan in loans:
        loan.campaign = places[loan.campaign_id].campaign
    return [
        loan
        for loan in loans
        if (loan.campaign_id, loan.borrower) in playing
        and _among(user, asked.deciding(loan.campaign.people, loan.borrower))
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
    places = _places(user)
    total = sum(len(Waiting.grouped(rows)) for rows in _waiting(user, places))
    total += len(_offered(user, places))
    if Calendar.objects.filter(campaign__in=list(places)).exists():
        total += len(asking.unanswered(user))
    if any(me.is_gm and me.campaign.rosters for me in places.values()):
        total += hero_requests(user).count()
    return total


def contents(user: int) -> tuple[list[Wait], list[Offer]]:
    places = _places(user)
    owed = [wait for rows in _waiting(user, places) for wait in waits(rows[0].campaign, rows)]
    owed.sort(key=lambda wait: (wait.row.deadline is None, wait.row.deadline or wait.row.since))
    offers = []
    for loan in _offered(user, places):
        armies = {army.number: army for army in loan.campaign.armies.all()}
        offers.append(Offer(loan, armies[loan.lender], armies[loan.borrower]))
    return owed, offers
