"""The slug of a new kind of tile."""

from collections.abc import Collection
from itertools import count

from django.utils.text import slugify

from campaign.engine.state.tiles import MAX_SLUG


def free_slug(name: str, taken: Collection[str]) -> str:
    base = slugify(name).strip("-_") or "tile"
    endings = (f"-{n}" if n > 1 else "" for n in count(1))
    slugs = (base[: MAX_SLUG - len(ending)].rstrip("-_") + ending for ending in endings)
    return next(slug for slug in slugs if slug not in taken)
