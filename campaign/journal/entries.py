"""Making an Entry: who did what, and whom and where it touched."""

from collections.abc import Iterable
from typing import Any

from campaign.engine import Game
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.events import Event
from campaign.engine.state.game import in_appraisal
from campaign.models import By, Campaign, Entry, Member
from campaign.models.people import People

from . import permissions

Actor = Member | By  # a person, or the app acting on a deadline or an order


def person(actor: Actor | None) -> Member | None:
    return actor if isinstance(actor, Member) else None


def army_of(actor: Actor) -> int | None:
    army = getattr(actor, "army", None)
    return army.number if army else None


def begin(campaign: Campaign, actor: Actor, command: Command | None = None) -> Entry:
    """An unsaved entry with who is acting and when. Call this before the game changes."""
    army = command.army if isinstance(command, ArmyCommand) else None
    if isinstance(actor, By):
        by, member = actor, None
    else:
        own = not actor.is_gm or not permissions.objection(People(campaign), actor, command)
        by, member = By.PLAYER if own else By.GM, actor
    return Entry(
        campaign=campaign,
        turn=campaign.turn,
        appraisal=appraisal_under_way(campaign),
        by=by,
        member=member,
        army_number=army,
        attack=getattr(command, "attack", None),
    )


def appraisal_under_way(campaign: Campaign) -> int:
    return campaign.appraisal if in_appraisal(campaign.phase, campaign.appraisal) else 0


def is_own_battle(entry: Entry, game: Game) -> bool:
    """Whether a GM is ruling on a battle that their own army is in."""
    attack = (game.past_attacks | game.attacks).get(entry.attack or 0)
    if entry.by != By.GM or entry.member is None or attack is None:
        return False
    return army_of(entry.member) in attack.sides or entry.member.number in attack.players


def index(entry: Entry, about: Iterable[int] = ()) -> None:
    """Fill in the columns by which the chronicle is searched. `about` names more armies."""
    hexes = [hex for event in entry.events for hex in hexes_named(event)]
    if entry.rewound_to:
        hexes += entry.changes.get("hex", {})
    entry.hexes = _spaced(hexes)
    armies = [army for event in entry.events for army in armies_named(event)]
    entry.armies = _spaced([*armies, entry.army_number, *about])
    if entry.attack is None and len(entry.created.get("attack", ())) == 1:
        entry.attack = int(next(iter(entry.created["attack"])))


def hexes_named(event: Event) -> list[str]:
    return _values(event, "hex", "hexes", "origin", "given_up")


def armies_named(event: Event) -> list[int]:
    keys = "player", "players", "attacker", "defender", "lender", "borrower", "winner"
    return _values(event, *keys)


def _values(event: Event, *keys: str) -> list[Any]:
    values = filter(None, map(event.get, keys))
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def _spaced(words: list[Any]) -> str:
    return f" {' '.join(dict.fromkeys(str(word) for word in words if word))} "
