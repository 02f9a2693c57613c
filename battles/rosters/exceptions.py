"""Units that a faction may field without using up their role's choice (rule 10.1)."""

import re

from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.state.factions import God
from campaign.models import Army


def exceptions_of(army: Army) -> dict[ExceptionKind, str]:
    """The exceptions that this army's faction has, each in words."""
    faction, found = army.faction, {}
    settings = army.campaign.settings
    # The one Basic transport or bike unit is in the force list, where a GM can change it.
    terms, basic = army.campaign.terms, faction.basic if settings.use_choices else ""
    for name in re.findall(r"(?i)(?:^|[,;\n])\s*(?:one|1) (?:unit of )?([^,;\n]+)", basic):
        exception = ExceptionKind.BIKES if "bike" in name.lower() else ExceptionKind.TRANSPORT
        found[exception] = f"{name[0].upper()}{name[1:].strip()}: one unit is {terms.basic}"
    for ability in faction.abilities:
        if ability.works(settings):
            own = ability.roster_exceptions(God(army.god) if army.god else None)
            found |= {kind: terms.reword(words) for kind, words in own.items()}
    if settings.allows_loans:
        found[ExceptionKind.ALLY] = "From an ally's force list: needs a loan"
    return found
