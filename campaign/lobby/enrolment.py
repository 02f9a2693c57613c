"""Seating people: before the start, late, or in another's place (2.1, 9.4)."""

from campaign import journal
from campaign.engine import Refused
from campaign.engine.events import Happening
from campaign.engine.state.factions import God
from campaign.engine.state.settings import MAX_PLAYERS
from campaign.engine.words import comparable, listed
from campaign.journal.entries import Actor
from campaign.models import Campaign, Faction, Member, Player


def add_seat(
    campaign: Campaign,
    actor: Actor,
    faction: Faction,
    name: str,
    colour: str,
    *,
    member: Member | None = None,
    god: str = "",
) -> Player:
    """Without a member, it is a seat that the GM plays."""
    with journal.editing(campaign, actor) as entry:
        if campaign.ended:
            raise Refused("9.2", "The campaign has ended.")
        if sum(not player.out for player in campaign.players.all()) >= MAX_PLAYERS:
            raise Refused("2.1", f"A campaign has at most {MAX_PLAYERS} players.")
        check_free(campaign, name, colour)
        _leave_old_army(campaign, member)
        campaign.last_player += 1
        player = campaign.players.create(
            number=campaign.last_player,
            member=member,
            faction=faction,
            name=name,
            colour=colour,
            god=_mark(faction, god),
        )
        entry.events = [
            {"kind": Happening.JOINED, "player": player.number, "late": campaign.started}
        ]
    return player


def change_seat(
    campaign: Campaign,
    actor: Actor,
    player: Player,
    faction: Faction,
    name: str,
    colour: str,
    god: str = "",
) -> None:
    """The name and colour at any time; the faction and its mark only before the start."""
    # Once play is under way, a mark stays even if the GM gives or takes the faction's blessings.
    god = player.god if campaign.started else _mark(faction, god)
    chosen = {"name": name, "faction": faction, "colour": colour, "god": god}
    changes = {field: new for field, new in chosen.items() if getattr(player, field) != new}
    if not changes:
        return
    said = listed(f"{_SEAT_WORDS[field]} to {new or 'none'}" for field, new in changes.items())
    with journal.editing(campaign, actor, f"{player.name} changed {said}.", about=[player.number]):
        if campaign.started and changes.keys() & {"faction", "god"}:
            raise Refused("2.1", "The campaign has started, so the faction and its mark stay.")
        check_free(campaign, name, colour if "colour" in changes else "", player)
        campaign.players.filter(pk=player.pk).update(**changes)


_SEAT_WORDS = {"name": "name", "faction": "faction", "colour": "colour", "god": "mark"}


def _mark(faction: Faction, god: str) -> str:
    return (god or God.UNDIVIDED) if faction.blessings else ""


def check_free(campaign: Campaign, name: str, colour: str, changing: Player | None = None) -> None:
    """Names are never shared. A colour is free again once its player is out."""
    for other in campaign.players.all():
        if other == changing:
            continue
        if comparable(other.name) == comparable(name):
            raise Refused("", f"There is already an army called {other.name}.")
        if other.colour == colour and not other.out:
            raise Refused("", f"{other.name} already has that colour.")


def _leave_old_army(campaign: Campaign, member: Member | None) -> None:
    """A person plays one army at a time, and can only leave one that is out of the war."""
    if member and (old := campaign.players.filter(member=member).first()):
        if not old.out:
            raise Refused("2.1", f"{member.name} already has a seat in this campaign.")
        set_holder(old, None)


def hand_over(campaign: Campaign, actor: Actor, player: Player, member: Member | None) -> None:
    """The seat passes whole, to another person or to nobody."""
    holder = member.name if member else "the GM"
    note = f"{player.name} is now played by {holder}."
    with journal.editing(campaign, actor, note, about=[player.number]):
        if member and member.pk != player.member_id:
            _leave_old_army(campaign, member)
        set_holder(player, member)


def set_holder(player: Player, member: Member | None) -> None:
    """Inside `journal.editing`. The seat's invite and standing orders lapse."""
    Player.objects.filter(pk=player.pk).update(
        member=member,
        invite="",
        autopilot=False,
        wished_position="",
        automatic_takeovers=False,
        no_moves=False,
    )


def remove_seat(campaign: Campaign, actor: Actor, player: Player) -> None:
    """Only before the start. After it a player withdraws."""
    with journal.editing(campaign, actor, f"{player.name} left before the start."):
        if campaign.started:
            raise Refused("9.4", "The campaign has started, so the player must withdraw instead.")
        campaign.hexes.filter(owner=player.number).update(owner=None, held=0)
        player.delete()
