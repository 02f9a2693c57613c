"""The one way in: every command is checked, performed and recorded by `Writer.perform`."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign import engine
from campaign.engine import Phase, Refused
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.dice import SecretDice
from campaign.engine.events import Event
from campaign.models import By, Campaign, Entry, Member

from . import (
    appraisals,
    champions,
    entries,
    recipients,
    reports,
    snapshots,
    standing_orders,
    store,
    stored,
    waiting,
)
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
    `reason` is the actor's own words about the command.
    """
    with transaction.atomic():
        lock(campaign)
        writer = Writer(campaign)
        entry = writer.perform(actor, command, waiting=waiting, seen=seen, reason=reason)
        writer.finish(actor)
        # Only a GM's report is accepted unseen: a player could give themselves any result.
        by_gm = isinstance(actor, Member) and actor.is_gm
        if by_gm and (acceptance := reports.autopilots_acceptance(campaign, command)):
            writer.perform(By.AUTOPILOT, acceptance)
            writer.finish(By.AUTOPILOT)
    return entry


def lock(campaign: Campaign) -> None:
    """Take the campaign's lock until the transaction ends, and read its row afresh."""
    # SQLite has no row locks, and needs none: its transactions begin by locking the whole file.
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())


def _check_may(campaign: Campaign, actor: Actor, command: Command) -> None:
    if isinstance(actor, Member) and actor.campaign_id != campaign.pk:
        raise PermissionDenied("You are not in this campaign.")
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
    if waiting is not None and not campaign.waiting.filter(number=waiting).exists():
        raise Refused(
            "already-answered",
            "Play has moved on since this page was opened, so nothing more was done.",
        )


class Writer:
    """A locked campaign's game, and the state that its rows were last known to hold."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.armies = store.armies(campaign)
        self.game = store.load(campaign, self.armies.values())
        self.dice = SecretDice(campaign.secret)
        self.before = snapshots.of_game(self.game)

    def perform(
        self,
        actor: Actor,
        command: Command,
        *,
        waiting: int | None = None,
        seen: int | None = None,
        reason: str = "",
    ) -> Entry:
        _check_may(self.campaign, actor, command)
        _check_fresh(self.campaign, waiting, seen)
        if isinstance(command, AmendResult):
            store.load_past_attack(self.campaign, self.game, command.attack)
            self.before = snapshots.of_game(self.game)
        entry = entries.begin(self.campaign, self.game, actor, command)
        entry.note = "" if reports.is_remark(command) else reason
        self.record(entry, engine.perform(self.game, command, self.dice))
        reports.add(entry, command, reason)
        recipients.happened(self.campaign, entry, entries.person(actor))
        return entry

    def record(self, entry: Entry, events: list[Event], about: Iterable[int] = ()) -> None:
        before, starting = self.before, not self.campaign.started
        created, changes = self.save(events)
        # Until the start there is no state of play. The entry that starts it holds all the values.
        if self.game.phase != Phase.SETUP:
            entry.created, entry.changes = before if starting else created, changes
        self.append(entry, events, about)

    def save(self, events: list[Event]) -> tuple[snapshots.State, snapshots.State]:
        after = snapshots.of_game(self.game)
        created, changes = snapshots.differences(self.before, after)
        store.save(self.campaign, self.game, created, changes)
        appraisals.update(self.campaign, self.campaign.last_entry + 1, events, after)
        self.before = after
        return created, changes

    def append(self, entry: Entry, events: list[Event], about: Iterable[int] = ()) -> None:
        self.campaign.last_entry += 1
        entry.number = self.campaign.last_entry
        entry.events = events + champions.change(self.campaign, self.game, events)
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
            army = self.armies.get(decision.army or 0)
            if army and (order := standing_orders.answer(self.game, decision, army)):
                self.perform(*order)
                return True
        return False
