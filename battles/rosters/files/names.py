"""What the name on a row or line of a list tells: a total, a limit, or a unit's models."""

import re

from campaign.web.files.text import fold

_TOTAL = re.compile(
    r"(grand|army|list|roster|points|pts|puntos|punti)?"
    r"(total(s|es?|i)?|sum|summe|gesamt(punkte|kosten)?|spent|used)"
    r"(army|list|de|des)?(points?|pts|costs?|puntos|punti)?(spent|used)?|armypoints|pointsdarmee"
)
_LIMIT = re.compile(
    r"(army|game|points?|pts)?"
    r"(limit|budget|max|maximum|allowed|remaining|left|leftover|unspent|spare|battlesize|gamesize)"
    r"(points?|pts)?"
)
_COUNTED = (
    re.compile(
        r"(?i)(?P<name>.+?)[ ,-]{0,3}[(\[]?\b(?P<count>\d{1,4}) (model|figur|mini)\w*[)\]]?"
    ),
    re.compile(r"(?i)(?P<count>\d{1,4}) ?(?:x |× ?)(?P<name>.+)"),
    re.compile(r"(?i)(?P<name>.+) \(?[x×] ?(?P<count>\d{1,4})\)?"),
)


def is_total(name: str) -> bool:
    return bool(_TOTAL.fullmatch(fold(name)))


def is_limit(name: str) -> bool:
    """Whether a line's name is the game's points limit, or the points left to spend."""
    return bool(_LIMIT.fullmatch(fold(name)))


def split_count(name: str) -> tuple[str, int | None]:
    """“10x Boyz”, “Boyz x10” and “Boyz (10 models)” all give ("Boyz", 10)."""
    for pattern in _COUNTED:
        if match := pattern.fullmatch(name):
            return match["name"], int(match["count"])
    return name, None


def is_named_after(part: str, unit: str) -> bool:
    """A “Scout w/ shotgun” is named after the Scout Squad. A “Scout rifle” is not."""
    return any(_same_word(last, word) for last in _words(part)[-1:] for word in _words(unit))


def _words(name: str) -> list[str]:
    bare = re.split(r"(?i) (?:with|on|in|of|avec|mit|con) | w/|[(\[]", name)[0]
    return [word for word in map(fold, bare.split()) if len(word) > 2]


def _same_word(one: str, other: str) -> bool:
    def singular(word: str) -> str:
        return re.sub(r"(ies|es|[szey])$", "", word.replace("men", "man"))

    return singular(one) == singular(other) or other in (f"{one}s", f"{one}z")
