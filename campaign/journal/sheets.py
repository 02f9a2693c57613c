"""Opening the order sheets, and carrying them out (13.3).

Opening copies the sheets into the entry, and from then on only the entries are read. So a rewind or
an import in the middle of carrying them out goes on with the same orders.
"""

from collections.abc import Mapping
from dataclasses import replace

from campaign import engine
from campaign.engine import Game, MapDecision
from campaign.engine.dice import Dice
from campaign.engine.events import Event, HexesEvent, SheetsOpened, SkippedWish
from campaign.engine.sheets import following, step
from campaign.engine.sheets.wishes import Sheet
from campaign.engine.steps.deployment import DeployDecision
from campaign.engine.steps.moves import MoveDecision
from campaign.engine.steps.turn_order import PositionDecision
from campaign.models import AppraisalPart, Army, By, Campaign, Entry

from . import entries, history, standing_orders, store


def _openings(campaign: Campaign, appraisal: int) -> dict[int, SheetsOpened]:
    """Each time that those sheets were opened, by the number of the entry."""
    found = campaign.entries.filter(appraisal=appraisal, events__icontains="sheets-opened")
    return {
        number: event
        for number, events in found.values_list("number", "events")
        for event in events
        if event["kind"] == "sheets-opened"
    }


def opening(campaign: Campaign, appraisal: int) -> tuple[int, SheetsOpened] | None:
    """The entry that opened those sheets, and its event, unless a rewind has undone it."""
    openings = _openings(campaign, appraisal)
    if openings and campaign.last_rewind:
        standing = history.standing_at(campaign, campaign.last_entry)
        openings = {number: event for number, event in openings.items() if number in standing}
    return next(iter(openings.items()), None)


def reveal(campaign: Campaign, game: Game, events: list[Event]) -> None:
    """Write the sheets into the event that opens them, if these events have one."""
    for event in events:
        if event["kind"] != "sheets-opened":
            continue
        playing = [army.number for army in game.order]
        rows = campaign.sheets.filter(appraisal=event["appraisal"], army__number__in=playing)
        event["sheets"] = [row.wishes for row in rows.order_by("army__number")]
        # The dice are the same each time, so whoever rewrites a sheet after a rewind knows them.
        if first := next(iter(_openings(campaign, event["appraisal"]).values()), None):
            event["revised"] = [
                new["player"] for new in event["sheets"] if new not in first["sheets"]
            ]


def offer_again(campaign: Campaign) -> None:
    """After a rewind to sheets that everyone has seen, no army may be left with the last word."""
    if campaign.phase == step.SheetsStep.phase and _openings(campaign, campaign.appraisal):
        campaign.queue = [army.number for army in store.load(campaign).order]


def carry_out(
    campaign: Campaign, game: Game, dice: Dice, armies: Mapping[int, Army], decision: MapDecision
) -> Entry:
    """Answer a decision that is `unasked`, and give the unsaved entry.

    All the positions share an entry, and so do all the hexes of deployment.
    """
    sheets = _sheets(campaign, game, decision)
    by, followed = _answer(game, armies, sheets, decision)
    together = isinstance(decision, PositionDecision | DeployDecision) and following.on_a_sheet(
        game, decision
    )
    entry = (
        entries.begin(campaign, By.ORDER_SHEET)
        if together
        else entries.begin(campaign, by, followed.command)
    )
    place, skipped = (game.appraisal, game.phase), dict[int, list[SkippedWish]]()
    while True:
        skipped.setdefault(decision.army, []).extend(followed.skipped)
        entry.events += engine.perform(game, followed.command, dice)
        if not together or (game.appraisal, game.phase) != place:
            break
        next_up = engine.pending(game)[0]
        assert isinstance(next_up, MapDecision)
        decision = next_up
        _, followed = _answer(game, armies, sheets, decision)
    entry.events = _in_brief(entry.events, skipped)
    return entry


def _sheets(campaign: Campaign, game: Game, decision: MapDecision) -> dict[int, Sheet]:
    """Those that were handed in, less the moves that the deciding army has been through."""
    opened = opening(campaign, game.appraisal) if following.on_a_sheet(game, decision) else None
    sheets = {facts["player"]: Sheet.of(facts) for facts in opened[1]["sheets"]} if opened else {}
    if isinstance(decision, MoveDecision) and (sheet := sheets.get(decision.army)):
        part = AppraisalPart.objects.get(
            appraisal__campaign=campaign,
            appraisal__number=game.appraisal,
            army__number=decision.army,
        )
        made = {(move["origin"], move["hex"]) for move in part.moves_made}
        places = [n for n, move in enumerate(sheet.moves, 1) if (move.origin, move.target) in made]
        sheets[decision.army] = replace(sheet, moves=sheet.moves[max(places, default=0) :])
    return sheets


def _answer(
    game: Game, armies: Mapping[int, Army], sheets: Mapping[int, Sheet], decision: MapDecision
) -> tuple[By, following.Followed]:
    """By the army's sheet, or else by its standing orders, or else by the autopilot."""
    if decision.army in sheets:
        return By.ORDER_SHEET, following.follow(game, decision, sheets[decision.army])
    if order := standing_orders.answer(game, decision, armies[decision.army]):
        return order[0], following.Followed(order[1], None)
    return By.AUTOPILOT, following.follow(game, decision, None)


def _in_brief(events: list[Event], skipped: dict[int, list[SkippedWish]]) -> list[Event]:
    """One event for all the hexes that an army deployed on, and one for the wishes it missed."""
    deployed: dict[int, HexesEvent] = {}
    rest: list[Event] = []
    for event in events:
        if event["kind"] != "deployed":
            rest.append(event)
        elif event["player"] in deployed:
            deployed[event["player"]]["hexes"] += event["hexes"]
        else:
            deployed[event["player"]] = event
    missed: list[Event] = []
    for army, wishes in skipped.items():
        got = deployed[army]["hexes"] if army in deployed else []
        latest = {(each["origin"], each["hex"]): each for each in wishes if each["hex"] not in got}
        if latest:
            missed.append({"kind": "wishes-skipped", "player": army, "wishes": [*latest.values()]})
    if deployed:
        return [*deployed.values(), *missed, *rest]
    return [rest[0], *missed, *rest[1:]]
