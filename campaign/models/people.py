"""A campaign's people by number: their names, their teams, and who answers for what."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self

from django.db.models import F, QuerySet

from campaign.engine.words import listed

if TYPE_CHECKING:
    from .campaign import Campaign, Member


class Battle(Protocol):
    """An Attack, as a row or as the engine has it."""

    attacker: int
    defender: int
    attackers: list[int]
    defenders: list[int]
    stand_in: bool


def side(battle: Battle, army: int | None) -> list[int]:
    """The numbers of those named for the army. Between team-mates, that is both sides."""
    attackers = battle.attackers if army == battle.attacker else []
    return attackers + (battle.defenders if army == battle.defender else [])


class People:
    """Reads the members once, when first asked. Armies are given by number."""

    def __init__(self, campaign: "Campaign") -> None:
        self.campaign = campaign

    @cached_property
    def _rows(self) -> dict[int, tuple["Member", int | None]]:
        rows = self.campaign.members.annotate(army_number=F("army__number"))
        return {row.number: (row, row.army_number) for row in rows}

    @classmethod
    def of_each(
        cls, campaigns: Iterable["Campaign"], members: QuerySet["Member"]
    ) -> dict[int, Self]:
        """By the campaigns' keys, with all their `members` read in one query."""
        each = {campaign.pk: cls(campaign) for campaign in campaigns}
        for people in each.values():
            people._rows = {}
        for row in members.filter(campaign__in=each).annotate(army_number=F("army__number")):
            each[row.campaign_id]._rows[row.number] = row, row.army_number
        return each

    def everyone(self) -> list["Member"]:
        return [member for member, _ in self._rows.values()]

    def in_armies(self) -> list[tuple["Member", int]]:
        """Each player, with their army."""
        return [(member, army) for member, army in self._rows.values() if army]

    def get(self, number: int) -> "Member | None":
        return self._rows[number][0] if number in self._rows else None

    def names(self, numbers: Iterable[int]) -> str:
        return listed(member.name for member in map(self.get, numbers) if member)

    def gms(self) -> list["Member"]:
        return [member for member, _ in self._rows.values() if member.is_gm]

    def team(self, army: int | None) -> list["Member"]:
        return [member for member, theirs in self._rows.values() if army and theirs == army]

    def captains(self, army: int | None) -> list["Member"]:
        """The captain or, while the captain has no account, the whole team."""
        team = self.team(army)
        return [member for member in team if member.is_captain and member.user_id] or team

    def deciders(self, army: int | None) -> list["Member"]:
        """Those who make the army's decisions (14.2)."""
        return self.captains(army) if self.campaign.settings.captains_decide else self.team(army)

    def playing(self, numbers: Iterable[int]) -> list["Member"]:
        """Those of these people who are still in an army."""
        return [member for member in map(self.get, numbers) if member and member.army_id]

    def at_table(self, battle: Battle, army: int | None) -> list["Member"]:
        """Those who report, accept and roll for a side: its players, or else its team (14.3)."""
        if army not in (battle.attacker, battle.defender):
            return []
        return self.playing(side(battle, army)) or self.team(army)

    def claiming(self, battle: Battle, army: int | None) -> list["Member"]:
        """Those who are asked to pick the hexes that a battle has won for the army."""
        players = [member for member in self.own_players(battle, army) if member.user_id]
        return players or self.deciders(army)

    def own_players(self, battle: Battle, army: int | None) -> list["Member"]:
        """Those named for the army who are of its team, which a stand-in is not."""
        return [member for member in self.team(army) if member.number in side(battle, army)]

    def with_bye(self, army: int | None) -> list["Member"]:
        """Those of the army who have yet to pick a hex for a bye in this turn."""
        byes = [bye for bye in self.campaign.byes if bye["turn"] == self.campaign.turn]
        owed = [bye["person"] for bye in byes if bye["army"] == army and bye["hex"] is None]
        return [member for member in self.team(army) if member.number in owed]

    def challenge(self, number: int) -> dict[str, Any] | None:
        return next((each for each in self.campaign.challenges if each["number"] == number), None)

    def challenged(self, number: int) -> list["Member"]:
        """Those who may accept the challenge."""
        challenge = self.challenge(number)
        if challenge is None:
            return []
        return self.playing(challenge["defenders"]) or self.team(challenge["asked"])
