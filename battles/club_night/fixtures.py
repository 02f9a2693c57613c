"""A battle as the club night page and the club's screen show it."""

from dataclasses import dataclass
from functools import cached_property

from battles.briefings import rolls
from battles.briefings.sheet import Sheet
from battles.reports.forms import ResultForm
from battles.reports.outcome import Armies, Summary, armies_of
from campaign import models
from campaign.engine import Game
from campaign.engine.battle.briefing import briefing
from campaign.engine.battle.reports import may_postpone
from campaign.engine.state.attack import Stage
from campaign.engine.state.settings import GameSize
from campaign.journal import store
from campaign.web.access import Viewer


class Club:
    """What every fixture on a page needs, read once."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.campaign = viewer, viewer.campaign
        self.armies: Armies = armies_of(self.campaign)
        self.game: Game = store.load(self.campaign, self.armies.values())

    @cached_property
    def waiting(self) -> dict[int | None, int]:
        """The number of each open battle's Waiting row."""
        return dict(self.campaign.waiting.values_list("attack", "number"))

    @cached_property
    def seize_bonuses(self) -> dict[int, int]:
        return rolls.seize_bonuses(self.campaign, self.game.attacks.values())


@dataclass(frozen=True)
class Side:
    army: models.Army
    players: str
    points: int
    stand_in: bool


class Fixture:
    def __init__(self, club: Club, row: models.Attack) -> None:
        self.club, self.row, self.attack = club, row, store.attack_of(row)
        self.summary = Summary(row, club.armies, club.viewer)
        self.unplayed = self.summary.undecided and self.attack.stage is Stage.DECLARED
        member = club.viewer.member
        self.mine = member is not None and member.number in self.attack.players
        self.form: ResultForm | None = None  # for a GM to enter the agreed result

    @cached_property
    def sides(self) -> list[Side]:
        attack, names = self.attack, self.club.campaign.people.names
        numbers = briefing(self.club.game, attack)
        attacker, defender = self.summary.sides
        return [
            Side(attacker, names(attack.attackers), numbers.attacker.points, stand_in=False),
            Side(defender, names(attack.defenders), numbers.defender.points, attack.stand_in),
        ]

    @property
    def names(self) -> str:
        return " against ".join(side.players or side.army.name for side in self.sides)

    @property
    def players(self) -> list[models.Member]:
        return self.club.campaign.people.playing(self.attack.players)

    @property
    def size(self) -> str:
        attacker, defender = (side.points for side in self.sides)
        agreed = GameSize.AGREED
        if self.club.game.settings.game_size == agreed and self.attack.sized_by != agreed:
            return "size to be agreed" if self.unplayed else ""
        if self.summary.stage in (Stage.RESOLVED, Stage.VOID):
            return ""  # The bonuses follow the map, which has moved on.
        both = f"{attacker:,}" if attacker == defender else f"{attacker:,} v {defender:,}"
        return f"{both} points"

    @property
    def waiting(self) -> int:
        return self.club.waiting.get(self.row.number, 0)

    @property
    def may_carry_over(self) -> bool:
        return self.unplayed and may_postpone(self.club.game, self.attack)

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.club.game, self.attack, self.club.armies)

    @property
    def steps(self) -> list[tuple[rolls.Step, None]]:
        """The rolls for a printed briefing, where nobody can make them."""
        steps = rolls.steps(self.club.game, self.attack, self.club.seize_bonuses)
        return [(step, None) for step in steps]
