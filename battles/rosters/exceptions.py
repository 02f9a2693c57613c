"""Units that a faction may field without using up their role's choice (rule 10.1)."""

import re

from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.state.factions import God
from campaign.models import Army


def exceptions_of(army: Army) -> dict[ExceptionKind, str]:
    """The exceptions that this army's faction has, each in words."""
    faction, found = army.faction, {}
    # The one Basic transport or bike unit is in the force list, where a GM can change it.
    for name in re.findall(r"(?i)(?:^|[,;\n])\s*(?:one|1) (?:unit of )?([^,;\n]+)", faction.basic):
        exception = ExceptionKind.BIKES if "bike" in name.lower() else ExceptionKind.TRANSPORT
        found[exception] = f"{name[0].upper()}{name[1:].strip()}: one unit is Basic"
    for ability in faction.abilities:
        found |= ability.roster_exceptions(God(army.god) if army.god else None)
    found[ExceptionKind.ALLY] = "From an ally's force list: needs a loan"
    return found
