"""Storing a new map before the start, for the editor and the import alike."""

from campaign.lobby.creating import save_board
from campaign.maps.pictures.following import keeping_pictures
from campaign.maps.relocation import Moves
from campaign.models import Campaign, Condition


def replace_map(campaign: Campaign, moves: Moves) -> None:
    """Stores the new map. Unique tiles, pictures and objectives follow their worlds and hexes.

    Call it inside `journal.editing`.
    """
    moves.keep_unique_tiles()
    with keeping_pictures(campaign, moves):
        save_board(campaign, moves.new)
    rows = list(Condition.objects.filter(objective__faction__campaign=campaign))
    for row in rows:
        moved = moves.condition(row.condition)
        row.world, row.hex = moved.world, moved.hex
    Condition.objects.bulk_update(rows, ["world", "hex"])
