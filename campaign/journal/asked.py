"""Whom a pending decision waits for: the people who get its notices, and see it as their move."""

from collections.abc import Iterable, Sequence

from campaign.engine import Decision
from campaign.engine.battle.reports import ConfirmDecision, ReportDecision
from campaign.engine.nights.byes import ByeDecision
from campaign.engine.nights.challenges import ChallengeDecision
from campaign.engine.words import listed
from campaign.models import Attack, Campaign, Member, Waiting
from campaign.models.people import Battle, People

MOST_NAMED = 3  # as many as may play one side of a battle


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


def at_table(people: People, battle: Battle, armies: Iterable[int]) -> list[Member]:
    """The same, for these sides of a battle."""
    sides = [with_accounts(people.at_table(battle, army)) or people.gms() for army in armies]
    return list(dict.fromkeys(member for side in sides for member in side))


def named(campaign: Campaign, players: list[Member]) -> str:
    """Their names, to follow the army's. Empty if that says it all, or they are a large team."""
    few = campaign.names_players and len(players) <= MOST_NAMED
    return listed(player.name for player in players) if few else ""


def look_up(rows: Sequence[Waiting]) -> list[tuple[Waiting, People, Attack | None]]:
    """Each row with its people and its battle, in two queries for any number of campaigns."""
    people = People.of_each({row.campaign for row in rows}, Member.objects.all())
    numbers = {row.attack for row in rows if row.attack}
    found = Attack.objects.filter(campaign__in=people, number__in=numbers) if numbers else []
    battles = {(battle.campaign_id, battle.number): battle for battle in found}
    return [
        (row, people[row.campaign_id], battles.get((row.campaign_id, row.attack or 0)))
        for row in rows
    ]
