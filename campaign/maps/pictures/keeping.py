"""Writing a world's picture to its file, and placing it under the grid."""

import secrets

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile

from campaign.engine.state.board import Picture
from campaign.models import WorldPicture
from campaign.web.files import pictures

LONGEST_SIDE, SHORTEST_SIDE = 2400, 100
MOST_IN_A_CAMPAIGN = 10


def filed(data: bytes) -> WorldPicture:
    """Writes the picture's file, and returns its row unsaved. Raises ValidationError."""
    picture = pictures.read(data, LONGEST_SIDE)
    if min(picture.width, picture.height) < SHORTEST_SIDE:
        raise ValidationError(
            f"It is too small or too narrow, at {picture.width:,} by {picture.height:,} pixels. "
            f"Each side needs at least {SHORTEST_SIDE}."
        )
    row = WorldPicture(width=picture.width, height=picture.height)
    row.image.save(f"{secrets.token_hex(8)}.jpg", ContentFile(picture.jpeg), save=False)
    return row


def place(row: WorldPicture, like: Picture) -> None:
    """Gives the row that placing, as nearly as its columns allow."""
    for name, (least, most) in WorldPicture.PLACING.items():
        setattr(row, name, round(min(max(getattr(like, name), least), most), 2))
