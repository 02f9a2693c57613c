"""What waits on one person, in all their campaigns. A GM answers for armies that nobody holds."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import QuerySet

from campaign.models import Army, Loan, Waiting

from .waits import Wait, waits

# Every page counts these. In plain SQL that costs a fraction of building the same query.
WAITING_ON_USER = """
    SELECT 'waiting', MIN(w.id) FROM campaign_member me
    JOIN campaign_waiting w ON w.campaign_id = me.campaign_id AND w.kind <> 'start'
    LEFT JOIN campaign_army p ON p.id = w.army_id
    LEFT JOIN campaign_member holder ON holder.id = p.member_id
    WHERE me.user_id = %s
        AND (holder.id = me.id OR me.is_gm AND (holder.user_id IS NULL OR w.overdue))
    GROUP BY w.campaign_id, w.attack
    UNION ALL
    SELECT 'loan', l.id FROM campaign_member me
    JOIN campaign_loan l ON l.campaign_id = me.campaign_id AND l.status = 'offered' AND NOT l.undone
    JOIN campaign_army p ON p.campaign_id = l.campaign_id AND p.number = l.borrower
    LEFT JOIN campaign_member holder ON holder.id = p.member_id
    WHERE me.user_id = %s AND p.status = 'playing'
        AND (holder.id = me.id OR me.is_gm AND holder.user_id IS NULL)
"""


@dataclass(frozen=True)
class Offer:
    loan: Loan
    lender: Army
    borrower: Army


def _keys(user: int) -> list[tuple[str, int]]:
    with connection.cursor() as cursor:
        cursor.execute(WAITING_ON_USER, [user, user])
        return list(cursor.fetchall())


def _open_hero_requests() -> QuerySet[Any]:
    """The model is fetched by name, as this package may not import `battles`."""
    requests: QuerySet[Any] = apps.get_model("battles", "HeroRequest").objects.all()
    return requests.filter(status="asked")


def hero_requests(user: int) -> QuerySet[Any]:
    """Those that wait on them as a GM."""
    return _open_hero_requests().filter(
        unit__removed=False,
        unit__campaign__rosters=True,
        unit__campaign__members__user=user,
        unit__campaign__members__is_gm=True,
    )


def count(user: int) -> int:
    # Most of the time there is no request anywhere, which is far quicker to find out.
    heroes = hero_requests(user).count() if _open_hero_requests().exists() else 0
    return len(_keys(user)) + heroes


def contents(user: int) -> tuple[list[Wait], list[Offer]]:
    keys = _keys(user)
    rows = Waiting.objects.filter(pk__in=[pk for table, pk in keys if table == "waiting"])
    by_campaign = groupby(
        rows.select_related("campaign").order_by("campaign"), lambda r: r.campaign
    )
    owed = [wait for campaign, group in by_campaign for wait in waits(campaign, group)]
    owed.sort(key=lambda wait: (wait.row.deadline is None, wait.row.deadline or wait.row.since))
    loans = Loan.objects.filter(pk__in=[pk for table, pk in keys if table == "loan"])
    offers = []
    for loan in loans.select_related("campaign"):
        armies = {army.number: army for army in loan.campaign.armies.all()}
        offers.append(Offer(loan, armies[loan.lender], armies[loan.borrower]))
    return owed, offers
