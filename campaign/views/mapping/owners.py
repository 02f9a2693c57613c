"""Between the owners that a map file names and a campaign's seats."""

from collections import Counter
from collections.abc import Collection

from campaign.data.factions import FACTIONS
from campaign.files.raw import BadFile
from campaign.files.text import fold, quoted
from campaign.maps.colours import COLOURS
from campaign.maps.files.owners import split_owner
from campaign.models import Campaign, Player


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


def match_seats(campaign: Campaign, owners: Collection[str]) -> dict[str, Player]:
    """A seat for each owner: one that exists, or an unsaved one to be made."""
    seats = seats_of(campaign)
    names = owner_names(seats)
    existing = {names[seat.number]: seat for seat in seats}
    factions = {faction.slug: faction for faction in campaign.factions.all()}
    usual = dict(zip(FACTIONS, COLOURS, strict=False))
    matched: dict[str, Player] = {}
    problems = []
    for owner in sorted(owners, key=lambda owner: (bool(split_owner(owner)[0]), owner)):
        army, slug = split_owner(owner)
        name = army or factions[slug].name
        taken = {seat.colour for seat in [*seats, *matched.values()] if not seat.out}
        free = [colour for colour in reversed(COLOURS) if colour not in taken]
        if owner in existing:
            matched[owner] = existing[owner]
        elif not army and sum(seat.faction.slug == slug for seat in seats) > 1:
            problems.append(f"Several seats play {name}. Under owner, give each army's own name.")
        elif any(fold(seat.name) == fold(name) for seat in [*seats, *matched.values()]):
            problems.append(f"Two armies would be called {quoted(name)}. Rename one of them.")
        elif not free:
            problems.append(f"There is no room for {quoted(name)}: every seat is taken (2.1).")
        else:
            colour = usual[slug] if usual.get(slug) in free else free[0]
            matched[owner] = Player(faction=factions[slug], name=name, colour=colour)
    if problems:
        raise BadFile(*problems)
    return matched
