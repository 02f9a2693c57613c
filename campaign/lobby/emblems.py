"""Keeping and removing the emblem that an army has uploaded, with its file."""

import secrets

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from PIL import Image, ImageOps, ImageStat

from campaign.models import Army, ArmyEmblem
from campaign.web.files import pictures, stored

SIDE = 512
DARK, LIGHT = (15, 19, 28), (244, 241, 232)
MARGIN = 1.2  # round a design that has no background of its own


def filed(data: bytes) -> ArmyEmblem:
    """Writes the emblem's file, and returns its row unsaved. Raises ValidationError."""
    jpeg = pictures.read(data, SIDE, _squared).jpeg
    row = ArmyEmblem()
    row.image.save(f"{secrets.token_hex(8)}.jpg", ContentFile(jpeg), save=False)
    return row


def remove(army: Army) -> None:
    for row in ArmyEmblem.objects.filter(army=army):
        stored.remove(row)


def _squared(image: Image.Image) -> Image.Image:
    """A design on a plain or clear background is kept whole. A photo loses its ends."""
    if "A" in image.getbands() and image.getchannel("A").getextrema() != (255, 255):
        return _on_a_ground(image.convert("RGBA"))
    if image.width == image.height:
        return image
    if ground := _plain_border(image.convert("RGB")):
        return ImageOps.pad(image.convert("RGB"), (max(image.size),) * 2, color=ground)
    return ImageOps.fit(image, (min(image.size),) * 2)


def _on_a_ground(image: Image.Image) -> Image.Image:
    """Dark behind a light design, and light behind a dark one."""
    if not (box := image.getbbox()):
        raise ValidationError("It is completely transparent, so there is nothing to show.")
    design = image.crop(box)
    is_light = ImageStat.Stat(design.convert("L"), design.getchannel("A")).mean[0] > 100
    side = min(SIDE, round(max(design.size) * MARGIN))
    design.thumbnail((round(side / MARGIN),) * 2, Image.Resampling.LANCZOS)
    square = Image.new("RGB", (side, side), DARK if is_light else LIGHT)
    square.paste(design, ((side - design.width) // 2, (side - design.height) // 2), design)
    return square


def _plain_border(image: Image.Image) -> tuple[int, ...] | None:
    """The colour of the picture's outermost pixels, if they all have much the same."""
    border = Image.new("L", image.size, 255)
    border.paste(0, (1, 1, image.width - 1, image.height - 1))
    found = ImageStat.Stat(image, border)
    return tuple(found.median) if max(found.stddev) < 8 else None
