"""Seating people: before the start, late, or in another's place (2.1, 9.4)."""

from campaign import journal
from campaign.engine import Refused
from campaign.engine.events import EventKind
from campaign.engine.state.factions import God
from campaign.engine.state.settings import MAX_ARMIES
from campaign.engine.words import comparable, listed
from campaign.journal.entries import Actor
from campaign.models import Army, Campaign, Faction, Member


def add_army(
    campaign: Campaign,
    actor: Actor,
    faction: Faction,
    name: str,
    colour: str,
    *,
    member: Member | None = None,
    god: str = "",
) -> Army:
    """Without a member, it is an army that the GM plays."""
    with journal.editing(campaign, actor) as entry:
        if campaign.ended:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if sum(not army.out for army in campaign.armies.all()) >= MAX_ARMIES:
            raise Refused("too-many-armies", f"A campaign has at most {MAX_ARMIES} players.", "2.1")
        check_free(campaign, name, colour)
        _leave_old_army(campaign, member)
        campaign.last_army += 1
        army = campaign.armies.create(
            number=campaign.last_army,
            member=member,
            faction=faction,
            name=name,
            colour=colour,
            god=_mark(faction, god),
        )
        entry.events = [{"kind": EventKind.JOINED, "player": army.number, "late": campaign.started}]
    return army


def change_army(
    campaign: Campaign,
    actor: Actor,
    army: Army,
    faction: Faction,
    name: str,
    colour: str,
    god: str = "",
) -> None:
    """The name and colour at any time; the faction and its mark only before the start."""
    # Once play is under way, a mark stays even if the GM gives or takes the faction's blessings.
    god = army.god if campaign.started else _mark(faction, god)
    chosen = {"name": name, "faction": faction, "colour": colour, "god": god}
    changes = {field: new for field, new in chosen.items() if getattr(army, field) != new}
    if not changes:
        return
    said = listed(f"{_ARMY_WORDS[field]} to {new or 'none'}" for field, new in changes.items())
    with journal.editing(campaign, actor, f"{army.name} changed {said}.", about=[army.number]):
        if campaign.started and changes.keys() & {"faction", "god"}:
            raise Refused(
                "already-started",
                "The campaign has started, so the faction and its mark stay.",
                "2.1",
            )
        check_free(campaign, name, colour if "colour" in changes else "", army)
        campaign.armies.filter(pk=army.pk).update(**changes)


_ARMY_WORDS = {"name": "name", "faction": "faction", "colour": "colour", "god": "mark"}


def _mark(faction: Faction, god: str) -> str:
    return (god or God.UNDIVIDED) if faction.blessings else ""


def check_free(campaign: Campaign, name: str, colour: str, changing: Army | None = None) -> None:
    """Names are never shared. A colour is free again once its player is out."""
    for other in campaign.armies.all():
        if other == changing:
            continue
        if comparable(other.name) == comparable(name):
            raise Refused("name-taken", f"There is already an army called {other.name}.")
        if other.colour == colour and not other.out:
            raise Refused("colour-taken", f"{other.name} already has that colour.")


def _leave_old_army(campaign: Campaign, member: Member | None) -> None:
    """A person plays one army at a time, and can only leave one that is out of the war."""
    if member and (old := campaign.armies.filter(member=member).first()):
        if not old.out:
            raise Refused(
                "already-has-army", f"{member.name} already has a seat in this campaign.", "2.1"
            )
        set_holder(old, None)


def hand_over(campaign: Campaign, actor: Actor, army: Army, member: Member | None) -> None:
    """The army passes whole, to another person or to nobody."""
    holder = member.name if member else "the GM"
    note = f"{army.name} is now played by {holder}."
    with journal.editing(campaign, actor, note, about=[army.number]):
        if member and member.pk != army.member_id:
            _leave_old_army(campaign, member)
        set_holder(army, member)


def set_holder(army: Army, member: Member | None) -> None:
    """Inside `journal.editing`. The army's invite and standing orders lapse."""
    Army.objects.filter(pk=army.pk).update(
        member=member,
        invite="",
        autopilot=False,
        wished_position="",
        automatic_takeovers=False,
        no_moves=False,
    )


def remove_army(campaign: Campaign, actor: Actor, army: Army) -> None:
    """Only before the start. After it a player withdraws."""
    with journal.editing(campaign, actor, f"{army.name} left before the start."):
        if campaign.started:
            raise Refused(
                "already-started",
                "The campaign has started, so the player must withdraw instead.",
                "9.4",
            )
        campaign.hexes.filter(owner=army.number).update(owner=None, held=0)
        army.delete()
