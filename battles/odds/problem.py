from collections.abc import Mapping
from dataclasses import dataclass

from rulesets import BadInput
from rulesets.core.fields import at

from .sheets import Sheet


@dataclass
class Problem:
    """Bad input in the page's own words. `name` is the input at fault, if there is one."""

    where: str
    cause: str
    name: str = ""

    @property
    def rest_of_sentence(self) -> str:
        """What follows `where`. A cause that begins by quoting the player needs a colon."""
        colon = ":" if self.cause.startswith("“") else ""
        full_stop = "" if self.cause.endswith("?") else "."
        return f"{colon} {self.cause}{full_stop}"

    @classmethod
    def of(cls, error: BadInput, places: Mapping[str, Sheet]) -> "Problem":
        """`places` gives each sheet's path in the question."""
        sheets = [(place, sheet.title, sheet) for place, sheet in places.items()]
        for place, sheet in places.items():
            for key, owner in (("weapons", sheet), ("guns", sheet.guns)):
                for n, weapon in enumerate(owner.weapons if owner else ()):
                    title = f"{sheet.title}, {weapon.title}"
                    sheets.append((at(place, f"{key}[{n}]"), title, weapon))
                if error.field == at(place, key):
                    name = owner.prefix if owner and key == "guns" else ""
                    return cls(f"{sheet.title}, {key.title()}", error.cause, name)
        for place, title, sheet in sheets:
            for each in sheet.inputs:
                if error.field == at(place, each.field.key):
                    where = ", ".join(filter(None, (title, each.field.label)))
                    return cls(where, error.cause, each.name)
        return cls(error.field, error.cause)
