"""Adding, changing, handing over and removing armies (rules 2.1 and 9.4)."""

from django.db.models import QuerySet

from campaign import journal
from campaign.engine import Refused
from campaign.engine.abilities.in_rosters import Blessings
from campaign.engine.state.army import Status
from campaign.engine.state.factions import God
from campaign.engine.state.settings import MAX_ARMIES, MAX_PEOPLE
from campaign.engine.words import comparable, listed
from campaign.journal.entries import Actor
from campaign.models import Army, Campaign, Faction, Member

from . import emblems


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
    """Adds an army, played by `member` or else by the GM."""
    with journal.editing(campaign, actor, open_to=member) as entry:
        if campaign.ended:
            raise Refused("campaign-ended", "The campaign has ended.", "9.2")
        if sum(not army.out for army in campaign.armies.all()) >= MAX_ARMIES:
            raise Refused("too-many-armies", f"A campaign has at most {MAX_ARMIES} armies.", "2.1")
        check_free(campaign, name, colour)
        leave_old_army(campaign, member)
        campaign.last_army += 1
        army = campaign.armies.create(
            number=campaign.last_army,
            faction=faction,
            name=name,
            colour=colour,
            god=_mark(faction, god),
        )
        if member:
            place(member, army)
        entry.events = [{"kind": "joined", "player": army.number, "late": campaign.started}]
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
    """Changes an army. Its faction and god can be changed only before the start."""
    # After the start, an army's god stays even if the GM changes the faction's blessings.
    god = army.god if campaign.started else _mark(faction, god)
    chosen = {"name": name, "faction": faction, "colour": colour, "god": god}
    changes = {field: new for field, new in chosen.items() if getattr(army, field) != new}
    if not changes:
        return
    said = listed(f"{_ARMY_WORDS[field]} to {new or 'none'}" for field, new in changes.items())
    note = f"{army.name} changed {said}."
    with journal.editing(campaign, actor, note, open_to=army, about=[army.number]):
        if campaign.started and changes.keys() & {"faction", "god"}:
            raise Refused(
                "already-started",
                "The campaign has started, so an army’s faction can no longer be changed.",
                "2.1",
            )
        check_free(campaign, name, colour if "colour" in changes else "", army)
        campaign.armies.filter(pk=army.pk).update(**changes)


_ARMY_WORDS = {"name": "name", "faction": "faction", "colour": "colour", "god": "mark"}


def _mark(faction: Faction, god: str) -> str:
    return (god or God.UNDIVIDED) if Blessings.among(faction.abilities) else ""


def check_free(campaign: Campaign, name: str, colour: str, changing: Army | None = None) -> None:
    """Refuses a name that any army has, or a colour that an army still in the war has."""
    for other in campaign.armies.all():
        if other == changing:
            continue
        if comparable(other.name) == comparable(name):
            raise Refused("name-taken", f"There is already an army called {other.name}.")
        if other.colour == colour and not other.out:
            raise Refused("colour-taken", f"{other.name} already has that colour.")


def leave_old_army(campaign: Campaign, member: Member | None) -> None:
    """Parts a player from their old army, which is allowed only if that army is out of the war."""
    if member and (old := campaign.armies.filter(members=member).first()):
        if not old.out:
            raise Refused(
                "already-has-army", f"{member.name} already has an army in this campaign.", "2.1"
            )
        place(member, None)


def hand_over(campaign: Campaign, actor: Actor, army: Army, member: Member | None) -> None:
    """Gives the army, with all that it holds, to another player or to nobody."""
    holder = member.name if member else "the GM"
    note = f"{army.name} is now played by {holder}."
    with journal.editing(campaign, actor, note, open_to=member, about=[army.number]):
        if member and not army.members.filter(pk=member.pk).exists():
            leave_old_army(campaign, member)
        set_holder(army, member)


def set_holder(army: Army, member: Member | None) -> None:
    """Makes `member` the army's only player, and ends its invite and standing orders.

    Call it inside `journal.editing`.
    """
    army.members.update(army=None, is_captain=False, invite="")
    if member:
        place(member, army)
    start_afresh(army.pk)


def place(member: Member, army: Army | None) -> None:
    """Moves one person into an army, or out of theirs. Call it inside `journal.editing`."""
    row = Member.objects.filter(pk=member.pk)
    if army and players_in(member.campaign).exclude(pk=member.pk).count() >= MAX_PEOPLE:
        raise Refused("too-many-people", f"A campaign has at most {MAX_PEOPLE} players.", "14.1")
    old = row.values_list("army", flat=True).get()
    row.update(army=army, is_captain=False)
    if old and not Member.objects.filter(army=old).exists():
        start_afresh(old)
    for key in filter(None, (old, army.pk if army else None)):
        _find_a_captain(key)
    member.refresh_from_db(fields=["army", "is_captain"])


def players_in(campaign: Campaign) -> QuerySet[Member]:
    """Those whose armies are still in the war."""
    return campaign.members.filter(army__status__in=(Status.JOINING, Status.PLAYING))


def _find_a_captain(army: int) -> None:
    """An army with no captain gets its earliest player, preferring those who have an account."""
    players = list(Member.objects.filter(army=army))
    if players and not any(player.is_captain for player in players):
        first = min(players, key=lambda player: player.user_id is None)
        Member.objects.filter(pk=first.pk).update(is_captain=True)


def start_afresh(army: int) -> None:
    """Ends the invite and the standing orders of the army with this key."""
    Army.objects.filter(pk=army).update(
        invite="",
        autopilot=False,
        wished_position="",
        automatic_takeovers=False,
        no_moves=False,
    )


def remove_army(campaign: Campaign, actor: Actor, army: Army) -> None:
    """Deletes an army before the start. After the start, an army withdraws instead."""
    with journal.editing(campaign, actor, f"{army.name} left before the start.", open_to=army):
        if campaign.started:
            raise Refused(
                "already-started",
                "The campaign has started, so an army can only be withdrawn, not removed.",
                "9.4",
            )
        if isinstance(actor, Member) and not actor.is_gm and army.members.count() > 1:
            raise Refused(
                "team-stays", f"Others play {army.name} too, so you cannot remove it.", "14.4"
            )
        campaign.hexes.filter(owner=army.number).update(owner=None, held=0)
        army.members.update(is_captain=False, invite="")
        emblems.remove(army)
        army.delete()
