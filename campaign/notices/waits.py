"""Waiting rows as people are told of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.urls import reverse

from campaign.engine import Owed
from campaign.models import Attack, Campaign, Deadlines, Member, Player, Waiting


@dataclass(frozen=True)
class Wait:
    """One row, or the two that a battle has until it is reported."""

    campaign: Campaign
    rows: list[Waiting]
    battle: Attack | None
    seats: dict[int, Player]  # all of the campaign's

    @property
    def row(self) -> Waiting:
        return self.rows[0]

    @property
    def kind(self) -> Owed:
        return Owed(self.row.kind)

    @property
    def players(self) -> list[Player]:
        """None, if it waits on the GM."""
        return [self.seats[row.seat] for row in self.rows if row.seat]

    @property
    def people(self) -> list[Member]:
        return people_of(self.campaign, self.players or [None])

    @property
    def who(self) -> str:
        return " and ".join(player.name for player in self.players) or "the GM"

    @property
    def brief_task(self) -> str:
        """Completes "waiting on them to …"."""
        if self.battle is None:
            return self.kind.label
        battle = f"battle {self.battle.number}, for {self.battle.hex}"
        if self.kind is Owed.REPORT:
            return f"play and report {battle}"
        return f"{self.kind.label} {'after' if self.kind is Owed.CLAIM else 'in'} {battle}"

    @property
    def task(self) -> str:
        """The same, saying whose battle it is."""
        if self.battle is None:
            return self.brief_task
        attacker, defender = self.seats[self.battle.attacker], self.seats[self.battle.defender]
        return f"{self.brief_task} ({attacker.name} attacking {defender.name})"

    @property
    def path(self) -> str:
        if self.kind.on_map:
            return f"{reverse('map', args=[self.campaign.slug])}?seat={self.row.seat}"
        return reverse("battle", args=[self.campaign.slug, self.row.attack])

    def consequence(self, deadlines: Deadlines) -> str:
        """Completes "at the deadline …"."""
        match self.kind:
            case Owed.ATTACK:
                return "the army passes"
            case Owed.CONFIRM:
                return "the report stands"
            case Owed.REPORT if deadlines.unplayed == Deadlines.Unplayed.VOID:
                return "the battle is void"
            case Owed.REPORT:
                return "the battle goes to the GM"
        return "the autopilot decides"


def people_of(campaign: Campaign, players: Iterable[Player | None]) -> list[Member]:
    """Those who play these armies: the GMs for an army that nobody holds, and for None."""
    people: list[Member] = []
    for player in players:
        if player and player.out:
            continue
        if player and player.member and player.member.user_id:
            people.append(player.member)
        else:
            people += campaign.members.filter(is_gm=True)
    return list(dict.fromkeys(people))


def wait_of(campaign: Campaign, number: int) -> Wait | None:
    """The one that has this row, unless it has been answered."""
    pending = waits(campaign, campaign.waiting.all())
    return next((wait for wait in pending if number in [row.number for row in wait.rows]), None)


def waits(campaign: Campaign, rows: Iterable[Waiting]) -> list[Wait]:
    owed = sorted((r for r in rows if r.kind != Owed.START), key=lambda row: row.attack or 0)
    if not owed:
        return []
    seats = {seat.number: seat for seat in campaign.players.select_related("member")}
    attacks = campaign.attacks.filter(number__in=[row.attack for row in owed if row.attack])
    battles = {battle.number: battle for battle in attacks}
    return [
        Wait(campaign, list(group), battles.get(number or 0), seats)
        for number, group in groupby(owed, lambda row: row.attack)
    ]
