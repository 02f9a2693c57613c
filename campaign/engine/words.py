"""Small helpers for the sentences that the rules give."""

import re
import unicodedata
from collections.abc import Iterable

_KEYBOARD = str.maketrans("‘’ʼ´“”–—", "''''\"\"--")


def unused_name(name: str, taken: Iterable[str], longest: int) -> str:
    """The name, or failing that "Orks 2", "Orks 3" and so on."""
    used = {comparable(each) for each in taken}
    endings = (f" {n}" if n > 1 else "" for n in range(1, len(used) + 2))
    names = (name[: longest - len(ending)] + ending for ending in endings)
    return next(each for each in names if comparable(each) not in used)


def comparable(name: str) -> str:
    """The same for a name typed on any keyboard: a phone curls its apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_KEYBOARD)).casefold().split())


def plural(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {plural_noun(noun)}"


def plural_noun(noun: str) -> str:
    if re.search(r"[b-df-hj-np-tv-z]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("x", "ss", "sh", "ch")) else f"{noun}s"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def listed(words: Iterable[object]) -> str:
    *first, last = [str(word) for word in words] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def article(noun: str) -> str:
    """As in "an outpost" and "an X tile", but "a T tile"."""
    return "an" if re.match(r"(?i)[aeio]|u(?!ni|s)|[fhlmnrsx]\b", noun) else "a"
