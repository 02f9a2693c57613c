"""The one writer. Nothing else changes the state of play."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import connection, transaction

from campaign import engine, quick
from campaign.data.colours import COLOURS
from campaign.engine import Phase, Refused
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.dice import SecretDice
from campaign.engine.events import Event
from campaign.engine.state.settings import MAX_ARMIES
from campaign.models import Campaign, Deadlines, Entry, Member, Waiting
from campaign.models.campaign import new_edition
from campaign.notices import recipients

from . import champions, entries, history, snapshots, standing_orders, store, stored, waiting
from .entries import Actor

# Standing orders could run for ever in a campaign with no last turn and nobody in reach.
MOST_AUTOMATIC = 500


def perform(
    campaign: Campaign,
    actor: Actor,
    command: Command,
    *,
    waiting: int | None = None,
    seen: int | None = None,
    reason: str = "",
) -> Entry:
    """Carry a command out, or raise Refused with nothing changed.

    `waiting` is the number of the Waiting row that the form answered. A form that answers none
    gives `seen`, the last entry when it was drawn, so that one from before a rewind is refused.
    """
    _check_may(actor, command)
    with transaction.atomic():
        lock(campaign)
        _check_fresh(campaign, waiting, seen)
        play = _Play(campaign)
        if isinstance(command, AmendResult):
            play.recall(command.attack)
        entry = play.perform(actor, command, reason)
        play.finish(actor)
    return entry


@contextmanager
def editing(
    campaign: Campaign, actor: Actor, note: str = "", *, about: Iterable[int] = ()
) -> Iterator[Entry]:
    """Change the set-up or the people under the campaign's lock, then log it and run on.

    The entry's note and events may be set inside. An exception undoes everything. `about` numbers
    the armies that the edit concerns, for the chronicle's filter.
    """
    with transaction.atomic():
        lock(campaign)
        seated = set(campaign.armies.values_list("number", flat=True))
        asked = recipients.who_is_asked(campaign)
        draft = Entry(note=note)
        campaign.edition = ""  # nothing half edited is remembered
        yield draft
        campaign.edition = new_edition()
        campaign.save(update_fields=["edition"])
        play = _Play(campaign)
        for number in play.armies.keys() - seated:
            del play.before["player"][str(number)]
        entry = entries.begin(campaign, play.game, actor)
        entry.note = draft.note
        play.record(entry, draft.events + engine.advance(play.game, play.dice), about)
        play.finish(actor)
        recipients.people_changed(campaign, asked, entries.person(actor))


def rewind(campaign: Campaign, gm: Member, to: int, reason: str, seen: int | None = None) -> Entry:
    """Restore the state of play as entry `to` left it. `seen` is the last entry previewed."""
    if not gm.is_gm:
        raise PermissionDenied("Only a GM may rewind.")
    with transaction.atomic():
        lock(campaign)
        if seen not in (None, campaign.last_entry):
            raise Refused(
                "stale-preview", "Play has moved on since this preview. Look at it again."
            )
        entry = entries.begin(campaign, store.load(campaign), gm)
        now = snapshots.of_rows(campaign)
        snapshots.write(campaign, snapshots.differences(now, history.rewound(campaign, to, now))[1])
        _make_room(campaign)
        campaign.waiting.all().delete()
        play = _Play(campaign)
        events = engine.advance(play.game, play.dice)
        play.save()
        campaign.save(update_fields=stored.CAMPAIGN.names)
        entry.created, entry.changes = snapshots.differences(now, snapshots.of_rows(campaign))
        entry.note, entry.rewound_to = reason, to
        # Going forward again, it is told after the moves that it brings back.
        after = entries.begin(campaign, play.game, gm)
        entry.turn, entry.appraisal = max((each.turn, each.appraisal) for each in (entry, after))
        undoing = to + 1 == campaign.last_rewind
        play.append(entry, [{"kind": "rewound", "to": to, "undoing": undoing}, *events])
        campaign.last_rewind = entry.number
        history.mark_undone(campaign)
        play.finish(gm)
    return entry


def _make_room(campaign: Campaign) -> None:
    """A rewind may bring back a player whose place or colour a late joiner has since taken."""
    armies = [army for army in campaign.armies.all() if not army.out]
    if len(armies) > MAX_ARMIES:
        raise Refused(
            "too-many-armies",
            f"That would bring back more than {MAX_ARMIES} players at once.",
            "2.1",
        )
    for place, army in enumerate(armies):
        if army.colour in {earlier.colour for earlier in armies[:place]}:
            taken = {other.colour for other in armies}
            army.colour = next(colour for colour in COLOURS if colour not in taken)
            army.save(update_fields=["colour"])


def open_campaign(campaign: Campaign) -> None:
    """Give a campaign that was just made or imported its Waiting rows."""
    with transaction.atomic():
        lock(campaign)
        # Its players have yet to take their armies, so no deadline may play for them.
        if (deadlines := Deadlines.of(campaign)).any:
            deadlines.paused = campaign.started
            deadlines.save()
        _Play(campaign).finish()
        campaign.waiting.update(to_mail=False)


def lock(campaign: Campaign) -> None:
    """Take the campaign's lock until the transaction ends, and read its row afresh."""
    # SQLite has no row locks, and needs none: its transactions begin by locking the whole file.
    locking = " FOR UPDATE" if connection.features.has_select_for_update else ""
    rows = quick.select(Campaign, f"id = %s{locking}", campaign.pk)
    if not rows:
        raise Campaign.DoesNotExist
    vars(campaign).update(vars(rows[0]))


def _check_may(actor: Actor, command: Command) -> None:
    if isinstance(actor, Member) and not actor.is_gm:
        if not isinstance(command, ArmyCommand):
            raise PermissionDenied("Only a GM may do that.")
        if command.army != entries.army_of(actor):
            raise PermissionDenied("That is another player's decision.")


def _check_fresh(campaign: Campaign, waiting: int | None, seen: int | None) -> None:
    if seen is not None and seen < campaign.last_rewind:
        raise Refused(
            "rewound", "The GM rewound the campaign after this page was opened. Nothing was done."
        )
    if waiting is not None and not quick.rows_of(campaign, Waiting, "number = %s", waiting):
        raise Refused(
            "already-answered",
            "Play has moved on since this page was opened, so nothing more was done.",
        )


class _Play:
    """A locked campaign's game, and the state that its rows were last known to hold."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.armies = store.armies(campaign)
        self.game = store.load(campaign, self.armies.values())
        self.dice = SecretDice(campaign.secret)
        self.before = snapshots.of_game(self.game)

    def recall(self, attack: int) -> None:
        store.load_past_attack(self.campaign, self.game, attack)
        self.before = snapshots.of_game(self.game)

    def perform(self, actor: Actor, command: Command, reason: str = "") -> Entry:
        entry = entries.begin(self.campaign, self.game, actor, command)
        entry.note = reason
        self.record(entry, engine.perform(self.game, command, self.dice))
        recipients.happened(self.campaign, entry, entries.person(actor))
        return entry

    def record(self, entry: Entry, events: list[Event], about: Iterable[int] = ()) -> None:
        before, starting = self.before, not self.campaign.started
        created, changes = self.save()
        # Until the start there is no state of play. The entry that starts it holds all the values.
        if self.game.phase is not Phase.SETUP:
            entry.created, entry.changes = before if starting else created, changes
        self.append(entry, events, about)

    def save(self) -> tuple[snapshots.State, snapshots.State]:
        after = snapshots.of_game(self.game)
        created, changes = snapshots.differences(self.before, after)
        store.save(self.campaign, self.game, created, changes)
        self.before = after
        return created, changes

    def append(self, entry: Entry, events: list[Event], about: Iterable[int] = ()) -> None:
        self.campaign.last_entry += 1
        entry.number = self.campaign.last_entry
        entry.events = events + champions.change(self.campaign, self.game, events)
        entries.index(entry, about)
        entry.save()

    def finish(self, actor: Actor | None = None) -> None:
        for _ in range(MOST_AUTOMATIC):
            if not self._follow_an_order():
                break
        waiting.mirror(self.campaign, self.game, self.armies, actor)
        self.campaign.save(update_fields=stored.CAMPAIGN.names + Campaign.COUNTERS)

    def _follow_an_order(self) -> bool:
        for decision in engine.pending(self.game):
            army = self.armies.get(decision.army or 0)
            if army and (order := standing_orders.answer(self.game, decision, army)):
                self.perform(*order)
                return True
        return False
