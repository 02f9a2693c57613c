"""What waits on one person, in all their campaigns. A GM answers for those with no account."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from campaign.engine.nights.challenges import ChallengeDecision
from campaign.engine.state.army import Status
from campaign.engine.state.loan import LoanStatus
from campaign.engine.steps.start import StartDecision
from campaign.journal import asked
from campaign.journal.waits import Wait, waits
from campaign.models import Army, Loan, Member, Waiting
from campaign.nights import asking


@dataclass(frozen=True)
class Offer:
    loan: Loan
    lender: Army
    borrower: Army


def _places(users: Iterable[int]) -> list[Member]:
    """The users in each of their campaigns.

    Every page counts notices. Building a query with subqueries costs far more than running it, so
    the rest of this file asks plain questions about these campaigns.
    """
    return list(Member.objects.filter(user__in=users).select_related("campaign"))


def _waiting(places: list[Member]) -> dict[int | None, list[list[Waiting]]]:
    """The rows that wait on each user, in a list for each campaign."""
    present = defaultdict(list)
    for me in places:
        present[me.campaign_id].append(me)
    rows = Waiting.objects.filter(campaign__in=list(present)).order_by("campaign_id", "number")
    perhaps = []
    for row in rows:
        here = present[row.campaign_id]
        row.campaign = here[0].campaign
        # Anyone may stand in at a battle, and a challenge stays with a player who changes teams.
        personal = row.attack or row.kind == ChallengeDecision.kind
        concerns = personal or any(me.is_gm or me.army_id == row.army_id for me in here)
        if concerns and row.kind != StartDecision.kind:
            perhaps.append(row)
    theirs = defaultdict(list)
    for row, people, battle in asked.look_up(perhaps):
        told = asked.answering(people, row.decision, battle)
        for user in _users(told + people.gms() if row.overdue else told):
            theirs[user].append(row)
    return {
        user: [list(group) for _, group in groupby(theirs[user], lambda row: row.campaign_id)]
        for user in _users(places)
    }


def _users(members: list[Member]) -> set[int | None]:
    return {member.user_id for member in members}


def _offered(places: list[Member]) -> dict[int | None, list[Loan]]:
    """The loans that each user may accept."""
    lending = {me.campaign_id: me.campaign for me in places if me.campaign.last_loan}
    if not lending:
        return {}
    loans = Loan.objects.filter(campaign__in=list(lending), status=LoanStatus.OFFERED, undone=False)
    armies = Army.objects.filter(campaign__in=list(lending), status=Status.PLAYING)
    playing = set(armies.values_list("campaign", "number")) if loans else set()
    theirs = defaultdict(list)
    for loan in loans:
        loan.campaign = lending[loan.campaign_id]
        if (loan.campaign_id, loan.borrower) in playing:
            for user in _users(asked.deciding(loan.campaign.people, loan.borrower)):
                theirs[user].append(loan)
    return theirs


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


def counts(users: Collection[int]) -> dict[int, int]:
    """A move has every player of its campaign counted again, so they share the queries."""
    places = _places(users)
    waiting, offered = _waiting(places), _offered(places)
    by_nights = _users([me for me in places if me.campaign.has_nights])
    judges = _users([me for me in places if me.is_gm and me.campaign.rosters])
    return {
        user: sum(len(Waiting.grouped(rows)) for rows in waiting.get(user, []))
        + len(offered.get(user, []))
        + (len(asking.unanswered(user)) if user in by_nights else 0)
        + (hero_requests(user).count() if user in judges else 0)
        for user in users
    }


def count(user: int) -> int:
    return counts([user])[user]


def contents(user: int) -> tuple[list[Wait], list[Offer]]:
    places = _places([user])
    waiting = _waiting(places).get(user, [])
    owed = [wait for rows in waiting for wait in waits(rows[0].campaign, rows)]
    owed.sort(key=lambda wait: (wait.row.deadline is None, wait.row.deadline or wait.row.since))
    offers = []
    for loan in _offered(places).get(user, []):
        armies = {army.number: army for army in loan.campaign.armies.all()}
        offers.append(Offer(loan, armies[loan.lender], armies[loan.borrower]))
    return owed, offers
