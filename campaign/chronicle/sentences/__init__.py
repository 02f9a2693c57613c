"""Entries in plain sentences. It is all plain text, which whoever shows it must escape."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.engine import Game
from campaign.engine.events import Event, army_in
from campaign.journal import store
from campaign.models import Army, Attack, By, Campaign, Entry, Member

from . import armies, battles, map, nights, sheets
from .names import Names


@dataclass(frozen=True)
class Told:
    entry: Entry
    sentences: list[str]  # one for each event, or the note of an edit that has none
    credit: str  # who did it, unless that was plainly the player; and their reason
    army: Army | None  # whom it is chiefly about

    @property
    def headline(self) -> str:
        return self.sentences[0]

    @property
    def rest(self) -> str:
        return " ".join(self.sentences[1:])

    @property
    def text(self) -> str:
        return " ".join([*self.sentences, self.credit]).strip()


class Teller:
    """Knows a campaign's names. `fought` are the battles whose results it may be asked to tell."""

    def __init__(
        self,
        campaign: Campaign,
        game: Game | None,
        armies: Iterable[Army] | None,
        fought: Iterable[Attack],
    ) -> None:
        self.campaign = campaign
        rows = campaign.armies.all() if armies is None else armies
        self.armies = {row.number: row for row in rows}
        members = campaign.people.everyone()
        named = {battle.number: battle for battle in fought} if campaign.names_players else {}
        self.names = _names(campaign, game, self.armies, members, named)
        self._people = {member.pk: member.name for member in members}
        # Where nobody holds an army, as in the sample, the autopilot goes without saying.
        self._unattended = not any(member.army_id for member in members)

    def tell(self, entry: Entry) -> Told:
        person = self._people.get(entry.member_id or 0, "")
        unsaid = self._unattended and entry.by == By.AUTOPILOT
        return Told(
            entry,
            [sentence(event, self.names) for event in entry.events] or [_edit(entry)],
            "" if unsaid else _credit(self.campaign, entry, self.names, person),
            self.armies.get(_subject(entry) or 0),
        )


def tell(
    campaign: Campaign,
    entries: Iterable[Entry],
    game: Game | None = None,
    armies: Iterable[Army] | None = None,
) -> list[Told]:
    """Put entries into sentences, in seven queries at most, or two if given the game and armies."""
    entries = list(entries)
    if not entries:
        return []
    teller = Teller(campaign, game, armies, _battles(campaign, entries))
    return [teller.tell(entry) for entry in entries]


def latest(
    campaign: Campaign,
    game: Game | None = None,
    armies: Iterable[Army] | None = None,
    count: int = 3,
) -> list[Told]:
    """The latest entries that no rewind has undone, in sentences, newest first."""
    return tell(campaign, store.newest_entries(campaign, count), game, armies)


def sentence(event: Event, names: Names) -> str:
    for topic in (battles, armies, map, sheets, nights):
        text: str | None = topic.sentence(event, names)
        if text:
            return text
    raise ValueError(f"There is no sentence for the event {event['kind']!r}.")


def _battles(campaign: Campaign, entries: list[Entry]) -> Iterable[Attack]:
    decided = [e["attack"] for entry in entries for e in entry.events if e["kind"] == "decided"]
    return campaign.attacks.filter(number__in=decided) if decided else []


def _names(
    campaign: Campaign,
    game: Game | None,
    by_number: dict[int, Army],
    members: list[Member],
    battles: dict[int, Attack],
) -> Names:
    armies = {number: row.name for number, row in by_number.items()}
    people = {member.number: member.name for member in members}
    if game:
        return Names(
            armies,
            {code: world.name for code, world in game.board.worlds.items()},
            {number: artifact.name for number, artifact in game.artifacts.items()},
            {id: (hex.tile, hex.name) for id, hex in game.board.hexes.items()},
            people,
            battles,
            game.terms,
        )
    tiles, hexes = store.load_tiles(campaign), campaign.hexes.values_list("code", "tile", "name")
    return Names(
        armies,
        dict(campaign.worlds.values_list("code", "name")),
        dict(campaign.artifacts.values_list("number", "name")),
        {code: (tiles[tile], name) for code, tile, name in hexes},
        people,
        battles,
        campaign.terms,
    )


def _subject(entry: Entry) -> int | None:
    first = entry.first_event
    if first and first["kind"] == "decided":
        return battles.winner(first)
    return entry.army_number or (army_in(first) if first else None)


def _edit(entry: Entry) -> str:
    return _stopped(entry.note) if entry.note else "The campaign's set-up was changed."


def _stopped(text: str) -> str:
    text = text.strip()
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _credit(campaign: Campaign, entry: Entry, names: Names, person: str) -> str:
    parts = [_agent(campaign, entry, names, person)]
    if entry.own_battle:
        parts.append("The GM's own army was in this battle.")
    if entry.note and entry.events:
        said = _stopped(entry.note)
        parts.append(said if entry.by != By.GM else f"The GM's note: {said}")
    return " ".join(filter(None, parts))


def _agent(campaign: Campaign, entry: Entry, names: Names, person: str) -> str:
    army = names.army(entry.army_number) if entry.army_number else ""
    first = entry.first_event
    agreed = army and first and first["kind"] == "decided" and not first["forfeit"]
    verb = "accepted" if agreed else "acted"
    match entry.by:
        case By.GM if not person:  # the site's admin, as the note says
            return ""
        case By.GM if army:
            return f"The GM, {person}, {verb} for {army}."
        case By.GM:
            return f"{'Ruled' if entry.attack else 'Done'} by the GM, {person}."
        case By.AUTOPILOT:
            return f"The autopilot accepted for {army}." if agreed else "The autopilot did this."
        case By.STANDING_ORDER:
            return f"This followed a standing order of {army}."
        case By.ORDER_SHEET:
            return f"This followed {'their order sheet' if army else 'the order sheets'}."
        case By.DEADLINE if first and first["kind"] == "voided" and not entry.note:
            return "No result was reported in time."
        case By.DEADLINE:
            return f"{army} missed the deadline." if army else "The deadline passed."
    if agreed:
        return f"Accepted by {person if campaign.names_players else army}."
    # An army's name says who acted, unless it is a team or may have a stand-in.
    unsaid = campaign.in_teams or (campaign.by_nights_now and entry.attack) or not entry.events
    says_who = not entry.events and entry.note.startswith(f"{person} ")
    return f"Done by {person}." if unsaid and person and not says_who else ""
