"""What a map file would give: the same facts for the import page and for `check_map`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.engine import Game, Phase
from campaign.engine.battle.briefing import Briefing
from campaign.engine.conditions import objectives
from campaign.engine.state.army import Army, Status
from campaign.engine.state.board import Board, Hex, World
from campaign.engine.state.factions import Aim, Faction
from campaign.engine.state.settings import Settings
from campaign.engine.steps import turns
from campaign.engine.words import plural
from campaign.maps.feasibility import misfits

from .attacks import Briefer
from .owners import split_owner
from .rows import MapFile

_BRIEFED = ("points", "primary_hq", "elites", "support", "seize")


@dataclass(frozen=True)
class Holding:
    owner: str  # as the file names them
    army: Army
    hexes: int
    targets: list[Hex]
    met: list[Aim]


def faction_names(factions: Iterable[Faction]) -> dict[str, str]:
    """The `known_owners` of a campaign with no armies yet."""
    return {name: faction.slug for faction in factions for name in (faction.name, faction.slug)}


class Preview:
    """The file's position at the start of a turn. Its hexes are given owners numbered from 1."""

    def __init__(self, found: MapFile, factions: Mapping[str, Faction], settings: Settings) -> None:
        self.board = found.board
        self.notes = found.notes
        self.misfits = misfits(self.board, factions.values(), settings)
        armies = {}
        for number, owner in enumerate(sorted(set(found.owners.values())), 1):
            name, slug = split_owner(owner)
            faction = factions[slug]
            armies[owner] = Army(number, name or faction.name, faction, status=Status.PLAYING)
        for hex in self.board.hexes.values():
            hex.owner = armies[found.owners[hex.id]].number if hex.id in found.owners else None
        by_number = {army.number: army for army in armies.values()}
        self.game = Game(self.board, by_number, settings, phase=Phase.TURN, turn=1)
        self.holdings = [self._holding(owner, army) for owner, army in armies.items()]

    def _holding(self, owner: str, army: Army) -> Holding:
        return Holding(
            owner,
            army,
            len(self.game.hexes_of(army.number)),
            list(turns.targets(self.game, army)),
            [aim for aim in Aim if objectives.is_met(self.game, army, aim)],
        )

    @property
    def size(self) -> str:
        hexes, worlds = len(self.board.hexes), len(self.board.worlds)
        return f"{plural(hexes, 'hex')} on {plural(worlds, 'world')}"

    @property
    def worlds(self) -> list[tuple[World, str]]:
        """Each world, with its tiles in words."""
        return [(world, _tiles(self.board, world)) for world in self.board.worlds.values()]

    def as_text(self) -> str:
        lines = [f"{self.size}."]
        for world, tiles in self.worlds:
            size = plural(len(world.hexes), "hex")
            lines.append(f"  {world.name} ({world.code}), a {world.kind} of {size}: {tiles}")
        for held in self.holdings:
            lines += [
                f"\n{held.army.name}: {plural(held.hexes, 'hex')}",
                f"  Objectives met: {', '.join(held.met) or 'none'}",
                f"  May attack: {' '.join(hex.id for hex in held.targets) or 'nothing'}",
            ]
        if remarks := [*self.notes, *map(str, self.misfits)]:
            lines += ["", *remarks]
        return "\n".join(lines) + "\n"

    def as_json(self) -> dict[str, Any]:
        briefer = Briefer(self.game)
        return {
            "hexes": len(self.board.hexes),
            "worlds": [
                {"code": w.code, "name": w.name, "kind": w.kind, "hexes": len(w.hexes)}
                for w in self.board.worlds.values()
            ],
            "players": {
                held.owner: {
                    "met": held.met,
                    "attacks": {
                        hex.id: _sides(briefer.brief(held.army.number, hex)) for hex in held.targets
                    },
                }
                for held in self.holdings
            },
            "impossible": [
                {"faction": misfit.faction.slug, "objective": misfit.aim, "why": misfit.reasons}
                for misfit in self.misfits
            ],
            "notes": self.notes,
        }


def _sides(brief: Briefing) -> dict[str, dict[str, int]]:
    sides = {"attacker": brief.attacker, "defender": brief.defender}
    return {role: {n: getattr(side, n) for n in _BRIEFED} for role, side in sides.items()}


def _tiles(board: Board, world: World) -> str:
    counts = Counter(hex.tile for hex in world.hexes)
    return ", ".join(kind.counted(counts[kind]) for kind in board.tiles.values() if counts[kind])
