"""Making an Entry: who did what, and whom and where it touched."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaign.engine import Game
from campaign.engine.commands import Command, PlayerCommand
from campaign.models import By, Campaign, Entry, Member

Actor = Member | By  # a person, or the app acting on a deadline or an order

_HEX_FACTS = ("hex", "hexes", "origin", "given_up")
_PLAYER_FACTS = ("player", "players", "attacker", "defender", "lender", "borrower", "winner")


def person(actor: Actor | None) -> Member | None:
    return actor if isinstance(actor, Member) else None


def seat_of(actor: Actor) -> int | None:
    player = getattr(actor, "player", None)
    return player.number if player else None


def begin(campaign: Campaign, game: Game, actor: Actor, command: Command | None = None) -> Entry:
    """An entry as far as it is known before the game changes."""
    seat = command.player if isinstance(command, PlayerCommand) else None
    number = getattr(command, "attack", None)
    attack = (game.past_attacks | game.attacks).get(number or 0)
    if isinstance(actor, By):
        by, member = actor, None
    else:
        own = seat == seat_of(actor) if seat else not actor.is_gm
        by, member = By.PLAYER if own else By.GM, actor
    return Entry(
        campaign=campaign,
        turn=game.turn,
        appraisal=game.appraisal if game.in_appraisal else 0,
        by=by,
        member=member,
        seat=seat,
        attack=number,
        own_battle=by is By.GM and attack is not None and seat_of(actor) in attack.sides,
    )


def index(entry: Entry, about: Iterable[int] = ()) -> None:
    """Fill in the columns by which the chronicle is searched. `about` adds players to them."""
    hexes = list(_facts(entry, _HEX_FACTS))
    if entry.rewound_to:
        hexes += entry.changes.get("hex", {})
    entry.hexes = _spaced(hexes)
    entry.players = _spaced([*_facts(entry, _PLAYER_FACTS), entry.seat, *about])
    if entry.attack is None and entry.created.get("attack"):
        entry.attack = int(next(iter(entry.created["attack"])))


def _facts(entry: Entry, names: tuple[str, ...]) -> Iterator[Any]:
    for event in entry.events:
        for name in names:
            value = event.get(name)
            yield from value if isinstance(value, list) else [value]


def _spaced(words: list[Any]) -> str:
    return f" {' '.join(dict.fromkeys(str(word) for word in words if word))} "
