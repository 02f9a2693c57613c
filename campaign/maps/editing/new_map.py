"""A whole new map for a campaign that has not started, from a file or from the generator."""

from django.utils.safestring import SafeString

from campaign import journal
from campaign.engine import Refused
from campaign.engine.words import listed
from campaign.journal import store
from campaign.journal.entries import Actor
from campaign.lobby.creating import save_tiles
from campaign.maps import world_kinds
from campaign.maps.drawing.svg import DrawnArmy, draw
from campaign.maps.files import MapFile
from campaign.maps.files.preview import Holding, Preview
from campaign.maps.pictures.following import keep_looks
from campaign.maps.relocation import Moves
from campaign.models import Army, Campaign
from campaign.web.files.text import quoted

from .armies import ArmyPlan
from .replacement import replace_map


def check_not_started(campaign: Campaign) -> None:
    if campaign.started:
        raise Refused(
            "already-started", "The campaign has started, so its map can no longer be replaced."
        )


class NewMap:
    """Either show it, or `save` it under the campaign's lock: showing renumbers its owners."""

    def __init__(self, campaign: Campaign, found: MapFile, moves: Moves) -> None:
        self.campaign, self.found, self.moves = campaign, found, moves
        found.board.terms = campaign.terms
        self.armies = ArmyPlan(campaign, found.owners, moves)

    def shown(self) -> dict[str, object]:
        """What a page needs for a preview."""
        keep_looks(self.moves)
        factions = store.load_factions(self.campaign)
        moved = {slug: self.moves.faction(faction) for slug, faction in factions.items()}
        preview = Preview(self.found, moved, self.campaign.settings)
        holdings = [(held, self.armies.by_owner[held.owner]) for held in preview.holdings]
        changes = [*self.armies.changes(), *self.moves.losses(factions.values())]
        if new := [quoted(kind.name) for kind in self.found.new_tiles]:
            changes.append(f"The tile{'s' * (len(new) > 1)} {listed(new)} will be made.")
        if not holdings and (turn := self.campaign.settings.first_turn) != 1:
            changes.append(f"Play will start at turn 1, and not at turn {turn}.")
        return {
            "preview": preview,
            "worlds": [
                (world, world_kinds.name(world.kind, self.campaign.settings), tiles)
                for world, tiles in preview.worlds
            ],
            "holdings": holdings,
            "changes": changes,
            "misfits": preview.misfits,
            "drawing": self._drawing(holdings),
        }

    def _drawing(self, holdings: list[tuple[Holding, Army]]) -> SafeString:
        for army, name in self.armies.renamed.items():
            army.name = name  # for the preview, and not saved
        armies = [DrawnArmy(held.army.number, army.name, army.colour) for held, army in holdings]
        return draw(self.found.board, armies, confirmed_at=self.campaign.settings.confirmed_at)

    def save(self, actor: Actor, note: str, first_turn: int = 1) -> None:
        campaign, found = self.campaign, self.found
        numbers = self.armies.carry_out(actor)
        for hex in found.board.hexes.values():
            hex.owner = numbers.get(found.owners.get(hex.id, ""))
        with journal.editing(campaign, actor, note):
            save_tiles(campaign, found.new_tiles)
            replace_map(campaign, self.moves)
            campaign.change_settings(first_turn=first_turn)
