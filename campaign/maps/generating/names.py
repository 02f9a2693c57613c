"""Names for worlds that the present map does not have."""

from collections.abc import Collection
from random import Random

from campaign.web.files.text import fold

_STARTS = "Ald Bran Cor Dun Esk Fal Gar Hal Ith Jor Kel Lor Mor Nar Orm Pen Ros Sar Tor Ul Val Wyr"
_ENDS = "ath en ia is mark mere nor oth ra und wen"


def invent(chance: Random, names: Collection[str], codes: Collection[str]) -> tuple[str, str]:
    """A name and a code that are not taken."""
    taken = {fold(name) for name in names}
    name = chance.choice(
        [a + b for a in _STARTS.split() for b in _ENDS.split() if fold(a + b) not in taken]
    )
    options = [name[:length].upper() for length in (1, 2, 3)]
    options += [f"{name[0]}{number}" for number in range(2, len(codes) + 3)]
    return name, next(code for code in options if code not in codes)
