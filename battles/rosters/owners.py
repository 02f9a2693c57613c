"""Whose roster a unit is in: a team's player's (14.1), or the army's where everyone plays alone."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse

from battles.models import Unit
from campaign.models import Army, Member
from campaign.web.access import Viewer


@dataclass(frozen=True)
class Key:
    """An owner in an address: `2` is army 2, and `2-7` is player 7 of that army."""

    army: int
    player: int | None = None

    def __str__(self) -> str:
        return str(self.army) if self.player is None else f"{self.army}-{self.player}"


class KeyConverter:
    regex = "[0-9]{1,9}(?:-[0-9]{1,9})?"

    def to_python(self, value: str) -> Key:
        return Key(*map(int, value.split("-")))

    def to_url(self, value: Key | int) -> str:
        return str(value)


@dataclass(frozen=True)
class Owner:
    army: Army
    member: Member | None = None

    @classmethod
    def of(cls, unit: Unit) -> "Owner":
        return cls(unit.army, unit.member)

    def __str__(self) -> str:
        return (self.member or self.army).name

    def get_absolute_url(self) -> str:
        return reverse("roster", args=[self.army.campaign.slug, self.key])

    @property
    def key(self) -> Key:
        return Key(self.army.number, self.member.number if self.member else None)

    @property
    def holds(self) -> Q:
        return Q(member=self.member) if self.member else Q(army=self.army, member=None)

    @property
    def units(self) -> QuerySet[Unit]:
        return Unit.objects.filter(self.holds)

    @property
    def players(self) -> list[Member]:
        return [self.member] if self.member else list(self.army.members.all())

    def is_own(self, viewer: Viewer) -> bool:
        return viewer.member == self.member if self.member else viewer.army == self.army

    def may_change(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.is_own(viewer)


def owners_in(army: Army) -> list[Owner]:
    """The army's rosters: its players' in a team, then those of players who have left."""
    players = list(army.members.all()) if army.campaign.in_teams else []
    left = army.campaign.members.filter(army=None, units__army=army).distinct()
    present = [Owner(army, member) for member in players] or [Owner(army)]
    return present + [Owner(army, member) for member in left]
