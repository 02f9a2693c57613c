"""The presets (section 11)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from campaign.engine.conditions.base import Scope
from campaign.engine.conditions.hexes import HoldConnected, HoldHexes, HoldNamedHex, HoldShare
from campaign.engine.conditions.marked import BeatTargets, TargetsFall
from campaign.engine.state.army import Army
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Aim, Faction, Objective, StageOrder
from campaign.engine.state.game import Game
from campaign.engine.state.settings import Settings

from .artifacts import ARTIFACTS
from .factions import FACTIONS


@dataclass(frozen=True)
class Preset:
    slug: str
    name: str
    why: str
    settings: Settings
    # By faction and objective: a new amount for each of its conditions, in order.
    amounts: dict[tuple[str, Aim], tuple[int, ...]] = field(default_factory=dict)
    # Likewise: the objectives that no amount could tune, written anew.
    objectives: dict[tuple[str, Aim], Objective] = field(default_factory=dict)

    @property
    def factions(self) -> dict[str, Faction]:
        return {slug: self._tuned(faction) for slug, faction in FACTIONS.items()}

    def _tuned(self, faction: Faction) -> Faction:
        objectives = dict(faction.objectives)
        for aim, objective in faction.objectives.items():
            if amounts := self.amounts.get((faction.slug, aim)):
                pairs = zip(objective.conditions, amounts, strict=True)
                conditions = tuple(condition.with_amount(n) for condition, n in pairs)
                objectives[aim] = replace(objective, conditions=conditions)
            objectives[aim] = self.objectives.get((faction.slug, aim), objectives[aim])
        return replace(faction, objectives=objectives)

    def game(self, board: Board, slugs: Sequence[str] = tuple(FACTIONS)) -> Game:
        """A game yet to start, with one player for each faction named."""
        factions = self.factions
        armies = {n: Army(n, factions[s].name, factions[s]) for n, s in enumerate(slugs, 1)}
        return Game(board, armies, self.settings, ARTIFACTS)


# Tuned with the forecast: see docs/forecast.md.
_CLUB = Settings(appraisals_count=True, marked_needed=2, attacked_limit=2, elimination=False)
_PRIMARY, _SECONDARY = Aim

CLUB = Preset(
    "club",
    "Club",
    "Every objective is within reach, and nobody is knocked out.",
    _CLUB,
    {
        ("imperial-guard", _SECONDARY): (8,),
        ("chaos", _PRIMARY): (3, 1, 2, 1, 1),
        ("chaos", _SECONDARY): (7, 7),
        ("space-marines", _PRIMARY): (20,),
        ("orks", _PRIMARY): (40,),
        ("tau", _PRIMARY): (15, 15),
        ("tau", _SECONDARY): (65,),
        ("dark-eldar", _PRIMARY): (3000,),
        ("dark-eldar", _SECONDARY): (20,),
    },
)
SHORT = Preset(
    "short",
    "Short",
    "Six turns, with an appraisal after every second one.",
    replace(
        _CLUB, last_turn=6, appraisal_every=2, confirmed_at=3, attacked_limit=1, marked_needed=1
    ),
    {
        ("imperial-guard", _PRIMARY): (2, 2, 2, 1),
        ("imperial-guard", _SECONDARY): (6,),  # appraisals alone confirm the five deployed
        ("chaos", _PRIMARY): (1, 1, 2, 1, 1),
        ("chaos", _SECONDARY): (4, 4),
        ("space-marines", _PRIMARY): (20,),
        ("orks", _PRIMARY): (28,),
        ("tau", _PRIMARY): (10, 10),
        ("tau", _SECONDARY): (50,),
        ("dark-eldar", _PRIMARY): (1500,),
        ("dark-eldar", _SECONDARY): (20,),
    },
)


def _master_hex_among(hexes: int) -> Objective:
    """Whoever deploys on the Master hex mostly keeps it, so the other hexes set the difficulty."""
    return Objective((HoldHexes(1, "master"), HoldHexes(hexes)))


# A hive on each planet is too hard for a short season, and no smaller share exists.
_HIVES_ANYWHERE = Objective((HoldHexes(3, "hive", Scope.PLANETS),))

SEASON = Preset(
    "season",
    "Season",
    "Each club night is a turn, and everyone who comes plays one game.",
    Settings(
        by_nights=True,
        order_sheets=True,
        counter_attack=True,
        appraisal_every=2,
        appraisals_count=True,
        earliest_end=10,
        last_turn=10,
        elimination=False,
    ),
    # Close to the fit for seven players and ten nights.
    {
        ("imperial-guard", _PRIMARY): (2, 1, 1, 1),
        ("chaos", _SECONDARY): (4, 3),
        ("orks", _PRIMARY): (26,),
        ("tau", _PRIMARY): (8, 8),
        ("dark-eldar", _PRIMARY): (750,),
    },
    {
        # As written it needs two single hexes, which is too hard with every amount at 1.
        ("chaos", _PRIMARY): Objective(
            (
                HoldConnected(2, "city", Scope.WORLD, "I"),
                HoldNamedHex(hex="I-E5"),
                HoldHexes(1, "sensor", Scope.WORLD, "III", stage=2),
                HoldHexes(1, "x", Scope.WORLD, "II", stage=3),
            ),
            StageOrder.LAST_WAITS,
        ),
        ("space-marines", _PRIMARY): _HIVES_ANYWHERE,
        ("space-marines", _SECONDARY): _master_hex_among(12),
        ("orks", _SECONDARY): _master_hex_among(22),
        ("eldar", _PRIMARY): Objective((BeatTargets(2), TargetsFall()), any_condition=True),
        ("eldar", _SECONDARY): Objective(
            (
                HoldHexes(1, "sensor", Scope.EACH_PLANET, appraisals=2),
                HoldHexes(1, "t", Scope.WORLD, "T"),
            )
        ),
        ("tau", _SECONDARY): Objective((HoldShare(30, "sensor", appraisals=2),)),
        ("dark-eldar", _SECONDARY): _HIVES_ANYWHERE,
    },
)
AS_WRITTEN = Preset("as-written", "As written", "The original game, unchanged.", Settings())

PRESETS = {preset.slug: preset for preset in (SEASON, CLUB, SHORT, AS_WRITTEN)}
