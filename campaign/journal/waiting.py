"""Mirroring the engine's pending decisions into Waiting rows."""

from collections.abc import Mapping

from campaign.engine import Decision, Game, pending
from campaign.engine.battle.reports import ReportDecision
from campaign.engine.sheets.step import SheetDecision
from campaign.engine.steps.start import StartDecision
from campaign.models import Army, Campaign, Deadlines, Matter, Member, Waiting
from campaign.models.people import People

from . import asked, recipients, timing
from .entries import Actor, person


def mirror(
    campaign: Campaign, game: Game, armies: Mapping[int, Army], actor: Actor | None = None
) -> None:
    """Keep one row for each pending decision. One that is still pending keeps its deadline."""
    decisions = pending(game)
    rows = {row.decision: row for row in campaign.waiting.all()}
    answered = {decision: row.pk for decision, row in rows.items() if decision not in decisions}
    if answered:
        Waiting.objects.filter(pk__in=answered.values()).delete()
        _pass_on_notices(campaign, rows, decisions)
    # Whoever just decided something on the map is looking at it, and needs no mail.
    watching = actor if any(decision.on_map for decision in answered) else None
    new, retimed = [], []
    for decision in decisions:
        army, postponed = armies.get(decision.army or 0), _postponed(game, decision)
        if (row := rows.get(decision)) is None:
            new.append(row := _row(campaign, decision, army))
        elif row.postponed != postponed:
            retimed.append(row)
        else:
            continue
        row.postponed, row.caused_by = postponed, person(actor)
        seen = _plays(watching, army) and not _needs_team_mates(campaign, game, watching, decision)
        row.to_mail = not (postponed or isinstance(decision, StartDecision) or seen)
    if new or retimed:
        deadlines = Deadlines.of(campaign)
        for row in new + retimed:
            timing.start(row, deadlines)
        Waiting.objects.bulk_create(new)
    if retimed:
        Waiting.objects.bulk_update(retimed, [*Waiting.TIMING, "to_mail", "caused_by"])
        recipients.call_in_channel(campaign, [row for row in retimed if not row.postponed])


def _pass_on_notices(
    campaign: Campaign, rows: dict[Decision, Waiting], decisions: list[Decision]
) -> None:
    """An unsent notice of the order sheets names one army's row, and must outlast that row."""
    sheets = [row for row in rows.values() if row.kind == SheetDecision.kind]
    if owed := [row.number for row in sheets if row.decision in decisions]:
        unsent = campaign.outbox.filter(matter__in=[Matter.WAIT, Matter.DEADLINE])
        unsent.filter(number__in=[row.number for row in sheets]).update(number=owed[0])


def _row(campaign: Campaign, decision: Decision, army: Army | None) -> Waiting:
    campaign.last_waiting += 1
    return Waiting(
        campaign=campaign,
        number=campaign.last_waiting,
        kind=decision.kind,
        army=army,
        army_number=decision.army,
        attack=decision.attack,
        serial=decision.serial,
    )


def _postponed(game: Game, decision: Decision) -> bool:
    if (
        not isinstance(decision, ReportDecision)
        or game.attacks[decision.attack or 0].due_turn <= game.turn
    ):
        return False
    return bool(game.queue) or not game.appraisal_follows  # else the appraisal waits for it (5.5)


def _needs_team_mates(
    campaign: Campaign, game: Game, actor: Actor | None, decision: Decision
) -> bool:
    """Whether the decision is not the actor's, or is a battle that others may have to play."""
    if not campaign.in_teams:
        return False
    people = asked.answering(People(campaign), decision, game.attacks.get(decision.attack or 0))
    return actor not in people or (len(people) > 1 and not decision.on_map)


def _plays(actor: Actor | None, army: Army | None) -> bool:
    if not isinstance(actor, Member) or army is None:
        return False
    return actor.army_id == army.pk or (actor.is_gm and not army.has_player)
