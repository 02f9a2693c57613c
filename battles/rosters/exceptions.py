"""Units that a faction may field without using up their role's choice (rule 10.1)."""

import re
from enum import StrEnum

from campaign.engine.abilities import BLESSED
from campaign.engine.state.factions import God
from campaign.models import Army


class ExceptionKind(StrEnum):
    """What a unit is, where that matters to its faction's exceptions."""

    TRANSPORT = "transport"
    BIKES = "bikes"
    BLESSED = "blessed"
    VETERANS = "veterans"
    TERMINATORS = "terminators"
    DREADNOUGHT = "dreadnought"
    JETBIKES = "jetbikes"
    VETERAN_SQUAD = "veteran-squad"
    ALLY = "ally"


def exceptions_of(army: Army) -> dict[ExceptionKind, str]:
    """The exceptions that this army's faction has, each in words."""
    faction, found = army.faction, {}
    # The one Basic transport or bike unit is in the force list, where a GM can change it.
    for name in re.findall(r"(?i)(?:^|[,;\n])\s*(?:one|1) (?:unit of )?([^,;\n]+)", faction.basic):
        exception = ExceptionKind.BIKES if "bike" in name.lower() else ExceptionKind.TRANSPORT
        found[exception] = f"{name[0].upper()}{name[1:].strip()}: one unit is Basic"
    if faction.blessings:
        found[ExceptionKind.BLESSED] = (
            f"{BLESSED[God(army.god or God.UNDIVIDED)]}: one unit is Basic"
        )
    if faction.chapter_mastery:
        found[ExceptionKind.VETERANS] = "Veterans: Basic by chapter mastery"
        found[ExceptionKind.TERMINATORS] = "Terminators: the same, if you have an Elites choice"
        found[ExceptionKind.DREADNOUGHT] = "Dreadnought: the same, if you have a Support choice"
    if faction.mobile:
        found[ExceptionKind.JETBIKES] = "Jetbikes, except a Vyper: no Support choice"
    if faction.veterans:
        found[ExceptionKind.VETERAN_SQUAD] = "Veterans: up to half of the squads"
    found[ExceptionKind.ALLY] = "From an ally's force list: needs a loan"
    return found
