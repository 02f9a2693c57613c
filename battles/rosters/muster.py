"""The battle rosters of everyone who plays in one battle (10.1, 14.3)."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch

from battles.models import Fielding
from campaign import models
from campaign.engine import Game
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.battle import tallies
from campaign.engine.battle.briefing import Side, briefing
from campaign.engine.conditions.tallies import TakeSouls
from campaign.engine.state.attack import STANDING, AttackKind, Boost, BoostKind, Stage
from campaign.journal import store
from campaign.web.access import Viewer

from .exceptions import exceptions_of
from .limits import Check, check_roster
from .owners import Owner
from .places import Place
from .slain import slain_of


class Muster:
    def __init__(self, viewer: Viewer, row: models.Attack, game: Game | None = None) -> None:
        self.viewer, self.row, self._game = viewer, row, game
        self.attack = attack = store.attack_of(row)
        self.void = row.undone or row.stage == Stage.VOID
        self.stands = row.stage in STANDING and not row.undone
        self.friendly = attack.kind is AttackKind.FRIENDLY
        armies = viewer.campaign.armies.select_related("faction").prefetch_related("members")
        self.armies = {army.number: army for army in armies}
        fieldings = Fielding.objects.select_related("unit__army").prefetch_related(
            "unit__purchases"
        )
        rosters = row.rosters.select_related("army", "member")
        self.rosters = list(rosters.prefetch_related(Prefetch("fieldings", fieldings)))
        self.sides = [MusterSide(self, 0, attack.attackers), MusterSide(self, 1, attack.defenders)]
        self.places = [place for side in self.sides for place in side.places]
        self.handed_in = sum(place.roster is not None for place in self.places)
        self.all_in = self.handed_in == len(self.places)
        self.own = next((place for place in self.places if place.owner.is_own(viewer)), None)

    @cached_property
    def game(self) -> Game:
        return self._game or store.load(self.viewer.campaign)

    @property
    def viewers_side(self) -> "MusterSide | None":
        """The side that the viewer plays on, or else the only side that their army is on."""
        if self.own:
            return self.own.side
        sides = [side for side in self.sides if side.army == self.viewer.army]
        return sides[0] if len(sides) == 1 else None

    @property
    def viewers_step(self) -> str:
        """What the viewer has yet to do for their own roster: `pick`, `losses` or nothing."""
        if not self.own or self.void:
            return ""
        roster, result = self.own.roster, self.attack.result
        if self.attack.stage is Stage.DECLARED:
            return "pick" if not roster and self.own.options else ""
        played = result and not result.forfeit
        return "losses" if played and roster and not roster.losses_at else ""


@dataclass(eq=False)
class MusterSide:
    """The players of one side, who share its points and choices."""

    muster: Muster
    index: int  # 0 for the attacker, as in `Attack.sides`
    people: list[int]

    @property
    def army(self) -> models.Army:
        return self.muster.armies[self.muster.attack.sides[self.index]]

    @property
    def stand_in(self) -> bool:
        return self.index == 1 and self.muster.attack.stand_in

    @cached_property
    def places(self) -> list[Place]:
        campaign = self.muster.viewer.campaign
        in_teams = campaign.in_teams
        rosters = {each.member_id: each for each in self.muster.rosters if each.side == self.index}
        by_name = in_teams or self.stand_in or len(self.people) > 1 or any(rosters)
        members = list(campaign.members.filter(number__in=self.people)) if by_name else []
        if not members:
            return [Place(self, None, Owner(self.army), rosters.get(None))]
        armies = {army.pk: army for army in self.muster.armies.values()}
        places = []
        for member in members:
            home = armies.get(member.army_id) if member.army_id else None
            owner = Owner(home or self.army, member if in_teams or not home else None)
            places.append(Place(self, member, owner, rosters.get(member.pk) or rosters.get(None)))
        return places

    @property
    def unnamed(self) -> bool:
        """Whether a team has yet to choose who plays."""
        choosing = self.muster.attack.stage is Stage.DECLARED and not self.muster.void
        return choosing and not self.people and len(self.army.members.all()) > 1

    @cached_property
    def numbers(self) -> Side:
        both = briefing(self.muster.game, self.muster.attack)
        return (both.attacker, both.defender)[self.index]

    @property
    def share(self) -> int:
        return self.numbers.share(len(self.places))

    @property
    def loans(self) -> list[Boost]:
        boosts = self.muster.attack.boosts
        return [b for b in boosts if b.kind is BoostKind.LOAN and b.player == self.army.number]

    @property
    def exceptions(self) -> dict[ExceptionKind, str]:
        """A stand-in's units keep the exceptions of the stand-in's own faction."""
        armies = [place.owner.army for place in self.places] if self.stand_in else [self.army]
        return {kind: words for army in armies for kind, words in exceptions_of(army).items()}

    @property
    def fieldings(self) -> list[Fielding]:
        """The units of all the side's battle rosters that the viewer may see."""
        return [each for place in self.places if place.visible for each in place.fieldings]

    @property
    def shows_totals(self) -> bool:
        """Whether to add up the partners' rosters. An open picker has totals of its own."""
        picking = any(place.viewer_owes_roster and place.options for place in self.places)
        return len(self.places) > 1 and bool(self.fieldings) and not picking

    def check(self, fieldings: list[Fielding] | None = None) -> Check:
        picked = self.fieldings if fieldings is None else fieldings
        campaign = self.muster.viewer.campaign
        terms, choices = campaign.terms, campaign.settings.use_choices
        return check_roster(
            picked, self.numbers, self.loans, self.exceptions, terms, choices=choices
        )

    @property
    def souls(self) -> int:
        """The souls that this side's losses give the enemy, if the enemy counts souls."""
        enemy = self.muster.game.armies[self.muster.attack.sides[1 - self.index]]
        takes_souls = enemy.faction.counts(TakeSouls) and not self.muster.friendly
        return tallies.souls(slain_of(self.fieldings)) if takes_souls else 0

    @property
    def souls_in_result(self) -> int | None:
        """The souls that the result gives the enemy. None for no result, a forfeit or a void."""
        result = self.muster.attack.result
        if not result or result.forfeit or self.muster.void:
            return None
        return tallies.souls((result.defender_kills, result.attacker_kills)[self.index].slain)
