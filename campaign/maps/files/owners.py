"""The owner column: `orks`, or with the army's name, `Da Boyz (orks)`."""

import re
from collections.abc import Mapping

from campaign.web.files.text import BLANKS, fold, one_of, quoted

MAX_ARMY_NAME = 60
_LONGEST_OWNER = 160


def split_owner(owner: str) -> tuple[str, str]:
    """Splits an owner into the army's name, which may be empty, and the faction."""
    match = re.fullmatch(r"(.+)\(([^()]+)\)", owner) if len(owner) <= _LONGEST_OWNER else None
    return (match[1].strip(), match[2].strip()) if match else ("", owner)


class OwnerSpeller:
    """Gives each owner one spelling. With no list of known owners, any faction is accepted."""

    def __init__(self, known: Mapping[str, str] | None) -> None:
        self.known = known
        self.spellings = {fold(name): owner for name, owner in (known or {}).items()}

    def spell(self, text: str) -> str:
        """The owner's one spelling, or "" for no owner. Raises ValueError with the cause."""
        if self.known and text in self.known:
            return self.known[text]
        if fold(text) and fold(text) in self.spellings:
            return self.spellings[fold(text)]
        if text.lower() in BLANKS:
            return ""
        army, faction = split_owner(text)
        if len(army) > MAX_ARMY_NAME:
            raise ValueError(
                f"the army {quoted(army)} has over {MAX_ARMY_NAME} characters in its name."
            )
        if self.known is None:
            faction = "-".join(filter(None, map(fold, re.split(r"[\s_-]", faction))))
        elif fold(faction) in self.spellings:
            faction = split_owner(self.spellings[fold(faction)])[1]
        elif not self.known:
            raise ValueError(
                f"the owner {quoted(text)} is not known, because the campaign has no factions. "
                "Add the factions first, or empty the owner column."
            )
        else:
            raise ValueError(
                f"the owner {quoted(text)} is not known. Use {one_of(self.known.values())}, "
                "or an army's name with its faction in brackets."
            )
        return self.spellings.setdefault(fold(text), f"{army} ({faction})" if army else faction)
