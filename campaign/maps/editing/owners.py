"""What a map file calls each of a campaign's armies."""

from collections import Counter

from campaign.models import Campaign, Player
from campaign.web.files.text import fold


def seats_of(campaign: Campaign) -> list[Player]:
    return list(campaign.players.select_related("faction"))


def full_name(seat: Player) -> str:
    return f"{seat.name} ({seat.faction.slug})"


def owner_names(seats: list[Player]) -> dict[int, str]:
    """By number: a seat goes by its faction, unless another seat plays that too."""
    playing = Counter(seat.faction_id for seat in seats)
    return {
        seat.number: seat.faction.slug if playing[seat.faction_id] == 1 else full_name(seat)
        for seat in seats
    }


def known_owners(campaign: Campaign) -> dict[str, str]:
    """Every name that a file may give an owner, and the one spelling that it stands for."""
    seats = seats_of(campaign)
    names = owner_names(seats)
    known = {name: each.slug for each in campaign.factions.all() for name in (each.name, each.slug)}
    factions = {fold(name): slug for name, slug in known.items()}
    for seat in seats:
        known[full_name(seat)] = names[seat.number]
        # Orks who call themselves "Tau" do not take the Tau's hexes.
        if factions.get(fold(seat.name), seat.faction.slug) == seat.faction.slug:
            known[seat.name] = names[seat.number]
    return known
