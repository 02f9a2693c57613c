"""The presets (section 11)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from campaign.engine.state.army import Army
from campaign.engine.state.board import Board
from campaign.engine.state.factions import Aim, Faction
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

    @property
    def factions(self) -> dict[str, Faction]:
        return {slug: self._tuned(faction) for slug, faction in FACTIONS.items()}

    def _tuned(self, faction: Faction) -> Faction:
        objectives = dict(faction.objectives)
        for aim, objective in faction.objectives.items():
            if amounts := self.amounts.get((faction.slug, aim)):
                conditions = tuple(
                    replace(c, amount=n, tiers=tuple(tier * n // c.amount for tier in c.tiers))
                    for c, n in zip(objective.conditions, amounts, strict=True)
                )
                objectives[aim] = replace(objective, conditions=conditions)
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
    "A season of club nights.",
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
AS_WRITTEN = Preset("as-written", "As written", "The original game, unchanged.", Settings())

PRESETS = {preset.slug: preset for preset in (CLUB, SHORT, AS_WRITTEN)}
