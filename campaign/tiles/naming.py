"""The slug of a new kind of tile."""

import re
import unicodedata
from collections.abc import Collection
from itertools import count

from campaign.engine.state.tiles import MAX_SLUG


def free_slug(name: str, taken: Collection[str]) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    base = "-".join(re.findall("[a-z0-9]+", letters.replace("'", ""))) or "tile"
    endings = (f"-{n}" if n > 1 else "" for n in count(1))
    slugs = (base[: MAX_SLUG - len(ending)].rstrip("-") + ending for ending in endings)
    return next(slug for slug in slugs if slug not in taken)
