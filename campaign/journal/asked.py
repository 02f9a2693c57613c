"""Whom a pending decision waits for: the people who get its notices, and see it as their move."""

from collections.abc import Iterable

from campaign.engine import Decision
from campaign.engine.battle.reports import ConfirmDecision, ReportDecision
from campaign.engine.nights.byes import ByeDecision
from campaign.engine.nights.challenges import ChallengeDecision
from campaign.models import Attack, Campaign, Member, Waiting
from campaign.models.people import Battle, People


def players(people: People, decision: Decision, battle: Battle | None) -> list[Member]:
    """Some may have no account. Nobody, for a decision of the GM's."""
    army = decision.army
    if isinstance(decision, ChallengeDecision):
        return people.challenged(int(decision.serial))
    if isinstance(decision, ByeDecision):
        return with_accounts(people.with_bye(army)) or people.deciders(army)
    if battle is None:
        return people.deciders(army)
    if isinstance(decision, ReportDecision | ConfirmDecision):
        return people.at_table(battle, army)
    return people.claiming(battle, army)


def with_accounts(members: Iterable[Member]) -> list[Member]:
    return [member for member in members if member.user_id]


def answering(people: People, decision: Decision, battle: Battle | None) -> list[Member]:
    """The players who can answer for themselves, or else the GMs."""
    return with_accounts(players(people, decision, battle)) or people.gms()


def deciding(people: People, army: int | None) -> list[Member]:
    """The same, for whatever the army decides."""
    return with_accounts(people.deciders(army)) or people.gms()


def battles_of(campaign: Campaign, rows: Iterable[Waiting]) -> dict[int | None, Attack]:
    numbers = [row.attack for row in rows if row.attack]
    return {battle.number: battle for battle in campaign.attacks.filter(number__in=numbers)}
