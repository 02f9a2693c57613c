"""Slugs for campaigns and factions, whose names need not be unique."""

from collections.abc import Collection
from itertools import count


def first_free(base: str, taken: Collection[str]) -> str:
    """The first of "orks", "orks-2", "orks-3" and so on that is not taken."""
    slugs = (f"{base}-{n}" if n > 1 else base for n in count(1))
    return next(slug for slug in slugs if slug not in taken)
