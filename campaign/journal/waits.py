"""Waiting rows grouped for notices and lists: who must do what, and on which page."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from campaign.engine import Decision
from campaign.engine.battle.claims import ClaimDecision
from campaign.engine.battle.reports import ReportDecision
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.steps.start import StartDecision
from campaign.engine.words import listed
from campaign.models import Army, Attack, Campaign, Deadlines, Member, Waiting
from campaign.models.people import People

from . import asked


@dataclass(frozen=True)
class Wait:
    """One row, or the two of a battle that is not reported, or those of the order sheets."""

    campaign: Campaign
    rows: list[Waiting]
    battle: Attack | None
    by_number: dict[int, Army]  # all of the campaign's
    everyone: People

    @property
    def row(self) -> Waiting:
        return self.rows[0]

    @property
    def decision(self) -> Decision:
        return self.row.decision

    @property
    def label(self) -> str:
        return self.campaign.terms.reword(self.decision.label)

    @property
    def armies(self) -> list[Army]:
        """Empty if play waits on the GM."""
        return [self.by_number[row.army_number] for row in self.rows if row.army_number]

    @property
    def people(self) -> list[Member]:
        """Those who are told of it: the players who have accounts, or else the GMs."""
        return self.people_for(self.rows)

    def people_for(self, rows: Iterable[Waiting]) -> list[Member]:
        people: list[Member] = []
        for row in rows:
            if not (row.army_number and self.by_number[row.army_number].out):
                people += asked.answering(self.everyone, row.decision, self.battle)
        return list(dict.fromkeys(people))

    @property
    def players(self) -> dict[Army, list[Member]]:
        """Those of each army who are waited for, with an account or without."""
        return {
            self.by_number[row.army_number]: asked.players(self.everyone, row.decision, self.battle)
            for row in self.rows
            if row.army_number
        }

    @property
    def who(self) -> str:
        return listed(army.name for army in self.armies) if self.armies else "the GM"

    @property
    def brief_task(self) -> str:
        """Completes "waiting on them to …"."""
        if self.battle is None:
            return self.label
        battle = f"battle {self.battle.number}, for {self.battle.hex}"
        if isinstance(self.decision, ReportDecision):
            return f"play and report {battle}"
        when = "after" if isinstance(self.decision, ClaimDecision) else "in"
        return f"{self.decision.label} {when} {battle}"

    @property
    def task(self) -> str:
        """The brief task, and who is in the battle."""
        if self.battle is None:
            return self.brief_task
        attacker = self._side(self.battle.attacker, self.battle.attackers)
        defender = self._side(self.battle.defender, self.battle.defenders)
        return f"{self.brief_task} ({attacker} attacking {defender})"

    def _side(self, army: int, people: list[int]) -> str:
        named = self.campaign.names_players and people
        return self.everyone.names(people) if named else self.by_number[army].name

    @property
    def path(self) -> str:
        if isinstance(self.decision, SheetDecision):
            return reverse("order-sheet", args=[self.campaign.slug])
        if self.decision.on_map or self.row.attack is None:
            return f"{reverse('map', args=[self.campaign.slug])}?seat={self.row.army_number}"
        return reverse("battle", args=[self.campaign.slug, self.row.attack])

    def consequence(self, deadlines: Deadlines) -> str:
        """Completes "at the deadline …"."""
        voids = self.campaign.by_nights_now or deadlines.unplayed == Deadlines.Unplayed.VOID
        if isinstance(self.decision, ReportDecision) and voids:
            return "the battle is void"
        return self.decision.at_deadline


def people_of(campaign: Campaign, armies: Iterable[Army | None]) -> list[Member]:
    """Those who play these armies: the GMs for an army that nobody holds, and for None."""
    people: list[Member] = []
    for army in armies:
        if army and army.out:
            continue
        if army and army.has_player:
            people += [member for member in army.members.all() if member.user_id]
        else:
            people += campaign.members.filter(is_gm=True)
    return list(dict.fromkeys(people))


def wait_of(campaign: Campaign, number: int) -> Wait | None:
    """The wait that has this row, unless the row has been answered."""
    pending = waits(campaign, campaign.waiting.all())
    return next((wait for wait in pending if number in [row.number for row in wait.rows]), None)


def waits(campaign: Campaign, rows: Iterable[Waiting]) -> list[Wait]:
    owed = sorted(
        (r for r in rows if r.kind != StartDecision.kind), key=lambda row: row.attack or 0
    )
    if not owed:
        return []
    by_number = {army.number: army for army in campaign.armies.prefetch_related("members")}
    attacks = campaign.attacks.filter(number__in=[row.attack for row in owed if row.attack])
    battles = {battle.number: battle for battle in attacks}
    everyone = People(campaign)  # not the cached ones, as an edit may have changed them
    return [
        Wait(campaign, group, battles.get(group[0].attack or 0), by_number, everyone)
        for group in Waiting.grouped(owed)
    ]
