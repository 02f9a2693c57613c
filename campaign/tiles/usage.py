"""Where a campaign uses each kind of tile."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.engine.state.board import Hex
from campaign.engine.words import listed, plural
from campaign.journal import store
from campaign.models import Campaign

MOST_NAMED = 4


@dataclass
class Usage:
    hexes: list[Hex] = field(default_factory=list)
    objectives: list[str] = field(default_factory=list)  # such as "Orks (primary)"
    battles: list[int] = field(default_factory=list)  # whose briefings count such a tile

    @property
    def places(self) -> list[str]:
        """Each use in words. A kind with any cannot be deleted."""
        places = []
        if self.hexes:
            ids = [hex.id for hex in self.hexes]
            places.append(f"{plural(len(ids), 'hex')} of the map: {some_of(ids)}")
        if self.objectives:
            noun = "objectives" if len(self.objectives) > 1 else "objective"
            places.append(f"The {noun} of {listed(self.objectives)}")
        if self.battles:
            these = "briefings of battles" if len(self.battles) > 1 else "briefing of battle"
            places.append(f"The {these} {some_of(self.battles)}")
        return places


def some_of(names: Sequence[object]) -> str:
    if len(names) <= MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} more"])


def usage_by_slug(campaign: Campaign) -> defaultdict[str, Usage]:
    found: defaultdict[str, Usage] = defaultdict(Usage)
    for hex in store.load_board(campaign).hexes.values():
        found[hex.tile.slug].hexes.append(hex)
    for faction in store.load_factions(campaign).values():
        for aim, objective in faction.objectives.items():
            for slug in {each.tile for each in objective.conditions if each.tile}:
                found[slug].objectives.append(f"{faction.name} ({aim})")
    for attack in map(store.attack_of, campaign.attacks.order_by("number")):
        for slug in attack.attacker_tiles.counts | attack.defender_tiles.counts:
            found[slug].battles.append(attack.number)
    return found
