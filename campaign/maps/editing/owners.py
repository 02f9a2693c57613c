"""What a map file calls each of a campaign's armies."""

from collections import Counter

from campaign.models import Army, Campaign
from campaign.web.files.text import fold


def armies_of(campaign: Campaign) -> list[Army]:
    return list(campaign.armies.select_related("faction"))


def full_name(army: Army) -> str:
    return f"{army.name} ({army.faction.slug})"


def owner_names(armies: list[Army]) -> dict[int, str]:
    """Each army's name in a file, by number. The faction alone, unless two armies share it."""
    playing = Counter(army.faction_id for army in armies)
    return {
        army.number: army.faction.slug if playing[army.faction_id] == 1 else full_name(army)
        for army in armies
    }


def known_owners(campaign: Campaign) -> dict[str, str]:
    """Every name that a file may give an owner, and the one spelling that it stands for."""
    armies = armies_of(campaign)
    names = owner_names(armies)
    known = {name: each.slug for each in campaign.factions.all() for name in (each.name, each.slug)}
    factions = {fold(name): slug for name, slug in known.items()}
    for army in armies:
        known[full_name(army)] = names[army.number]
        # Orks who call themselves "Tau" do not take the Tau's hexes.
        if factions.get(fold(army.name), army.faction.slug) == army.faction.slug:
            known[army.name] = names[army.number]
    return known
