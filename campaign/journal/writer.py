"""The one way in: `changing` checks, performs and records every command, edit and rewind."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connection, transaction

from campaign import engine
from campaign.engine import MapDecision, Phase, Refused
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.commands import Command
from campaign.engine.dice import SecretDice
from campaign.engine.nights import closing
from campaign.engine.sheets.following import unasked
from campaign.models import Army, By, Campaign, Entry, Member

from . import (
    appraisals,
    champions,
    entries,
    permissions,
    recipients,
    reports,
    sheets,
    snapshots,
    standing_orders,
    store,
    stored,
    waiting,
)
from .entries import Actor

# Standing orders could run for ever in a campaign with no last turn and nobody in reach.
MOST_AUTOMATIC = 500


@contextmanager
def changing(
    campaign: Campaign,
    actor: Actor,
    command: Command | None = None,
    *,
    open_to: Army | Member | None = None,
    waiting: int | None = None,
    seen: int | None = None,
    about: Iterable[int] = (),
) -> Iterator[Entry]:
    """Lock the campaign, check the actor and their form, make the change and record it.

    The change is the command, or else what the block does to the rows. The block may also fill in
    the entry. An exception undoes everything.
    """
    with transaction.atomic():
        lock(campaign)
        permissions.check(campaign, actor, command, open_to)
        _check_fresh(campaign, waiting, seen)
        entry, last_army = entries.begin(campaign, actor, command), campaign.last_army
        yield entry
        writer = Writer(campaign)
        if campaign.started and campaign.last_army > last_army:
            # As they joined, since the engine may bring them into play in this same entry.
            joined = map(str, range(last_army + 1, campaign.last_army + 1))
            entry.created = {"player": {key: writer.before["player"][key] for key in joined}}
        writer.record(entry, command, about)
        writer.finish(actor)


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
    `reason` is the actor's own words about the command.
    """
    with transaction.atomic():
        with changing(campaign, actor, command, waiting=waiting, seen=seen) as entry:
            entry.note = reason
        # Only a GM's report is accepted unseen: a player could give themselves any result.
        by_gm = isinstance(actor, Member) and actor.is_gm
        if by_gm and (acceptance := reports.autopilots_acceptance(campaign, command, entry)):
            perform(campaign, By.AUTOPILOT, acceptance)
    return entry


def lock(campaign: Campaign) -> None:
    """Take the campaign's lock until the transaction ends, and read its row afresh."""
    # SQLite has no row locks, and needs none: its transactions begin by locking the whole file.
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())


@contextmanager
def reading(campaign: Campaign) -> Iterator[None]:
    """Inside this block, which must not write, the campaign's rows are all of one moment."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            lock(campaign)
            yield
        return
    # SQLite's lock would hold up every campaign, and its snapshot holds up none.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            campaign.refresh_from_db()
            yield
        finally:
            connection.connection.rollback()


def _check_fresh(campaign: Campaign, waiting: int | None, seen: int | None) -> None:
    if seen is not None and seen < campaign.last_rewind:
        raise Refused(
            "rewound", "The GM rewound the campaign after this page was opened. Nothing was done."
        )
    if waiting is not None and not campaign.waiting.filter(number=waiting).exists():
        raise Refused(
            "already-answered",
            "Play has moved on since this page was opened, so nothing more was done.",
        )


def _touches_an_appraisal(entry: Entry, changes: snapshots.State) -> bool:
    """Most moves between appraisals do not, and are spared reading the appraisals' rows."""
    rows = [*changes.get("campaign", {}).values(), *changes.get("player", {}).values()]
    recorded = {"phase", "appraisal", "stages", "completed", "failed", *stored.PART.names}
    has_failure = any(event["kind"] == "objective-failed" for event in entry.events)
    return has_failure or any(recorded & row.keys() for row in rows)


class Writer:
    """A locked campaign's game, and the state that its rows were last known to hold."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.armies = store.armies(campaign)
        self.game = store.load(campaign, self.armies.values())
        self.dice = SecretDice(campaign.secret)
        self.before = snapshots.of_game(self.game)

    def perform(self, actor: By, command: Command) -> None:
        """Give a standing order's command, as a further entry under the same lock."""
        self.record(entries.begin(self.campaign, actor, command), command)

    def record(self, entry: Entry, command: Command | None, about: Iterable[int] = ()) -> None:
        """Run the engine, and write the rows, the entry, any report and the notices."""
        if command is None:
            entry.events += engine.advance(self.game, self.dice)
            self._save(entry, about, is_edit=True)
            return
        if isinstance(command, AmendResult):
            store.load_past_attack(self.campaign, self.game, command.attack)
            self.before = snapshots.of_game(self.game)
        entry.own_battle = entries.is_own_battle(entry, self.game)
        entry.events = engine.perform(self.game, command, self.dice)
        reason, entry.note = entry.note, "" if reports.is_remark(command) else entry.note
        self._save(entry, about)
        reports.add(entry, command, reason)
        recipients.happened(self.campaign, entry, entry.member)

    def _save(self, entry: Entry, about: Iterable[int], *, is_edit: bool = False) -> None:
        campaign, starting = self.campaign, not self.campaign.started
        after = snapshots.of_game(self.game)
        created, changes = snapshots.differences(self.before, after)
        store.save(campaign, self.game, created, changes)
        entry.number = campaign.last_entry = campaign.last_entry + 1
        if is_edit or self.game.in_appraisal or _touches_an_appraisal(entry, changes):
            appraisals.update(campaign, entry.number, entry.events, after)
        # Until the start there is no state of play. The entry that starts it holds all the values.
        if self.game.phase != Phase.SETUP:
            entry.created = self.before if starting else entry.created | created
            entry.changes = snapshots.combined(entry.changes, changes)
        self.before = after
        sheets.reveal(campaign, self.game, entry.events)
        entry.events += champions.change(campaign, self.game, entry.events)
        entries.index(entry, about)
        entry.save()

    def finish(self, actor: Actor | None = None) -> None:
        """Follow standing orders, then bring the Waiting rows and the campaign's row up to date."""
        for _ in range(MOST_AUTOMATIC):
            if not self._follow_an_order():
                break
        waiting.mirror(self.campaign, self.game, self.armies, actor)
        self.campaign.save(update_fields=stored.CAMPAIGN.names + Campaign.COUNTERS)

    def _follow_an_order(self) -> bool:
        for decision in engine.pending(self.game):
            if command := closing.answer(self.game, decision):
                self.perform(By.AUTOPILOT if decision.on_map else By.DEADLINE, command)
                return True
            if isinstance(decision, MapDecision) and unasked(self.game, decision):
                entry = sheets.carry_out(self.campaign, self.game, self.dice, self.armies, decision)
                self._save(entry, ())
                recipients.happened(self.campaign, entry, None)
                return True
            army = self.armies.get(decision.army or 0)
            if army and (order := standing_orders.answer(self.game, decision, army)):
                self.perform(*order)
                return True
        return False
