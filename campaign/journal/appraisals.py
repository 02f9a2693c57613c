"""Keeping the Appraisal rows in step with the entries.

`follow` adds one entry to the records of a campaign's appraisals. Play calls it for each new entry.
A rewind and `verify` call it for every entry that stands.
"""

from copy import deepcopy
from typing import Any

from django.db.models import Q

from campaign.engine import Phase
from campaign.engine.state.game import in_appraisal
from campaign.models import Appraisal, AppraisalPart, Campaign

from .stored import PART, Values

# Each appraisal's columns by its number. Among them, "parts" has each part's by the army's number.
Records = dict[int, Values]

_KEYS = ("id", "campaign", "number", "appraisal", "army")
_APPRAISAL_COLUMNS = [field for field in Appraisal._meta.fields if field.name not in _KEYS]
_PART_COLUMNS = [field for field in AppraisalPart._meta.fields if field.name not in _KEYS]


def follow(records: Records, entry: int, events: list[Any], state: dict[str, Any]) -> None:
    """Add the entry of that number to the records. `state` is the state of play that it left."""
    battle = None
    for event in events:
        battle = event.get("attack", battle)
        if event["kind"] == "appraisal-began":
            begun = {"turn": event["turn"], "step": Phase.ORDER, "first_entry": entry, "parts": {}}
            records[event["appraisal"]] = _blank(_APPRAISAL_COLUMNS) | begun
        elif event["kind"] == "objective-failed":
            _note_failure(records, event, battle)
        elif records and (latest := records[max(records)])["last_entry"] is None:
            _note(latest, entry, event)
    if records:
        _copy_state(records[max(records)], entry, state)
    for record in records.values():
        for army, part in record["parts"].items():
            _drop_what_was_reopened(part, state["player"][str(army)])


def _blank(columns: list[Any]) -> Values:
    return {column.name: column.get_default() for column in columns}


def _part(record: Values, army: int) -> Values:
    if army not in record["parts"]:
        record["parts"][army] = _blank(_PART_COLUMNS)
    part: Values = record["parts"][army]
    return part


def _note(record: Values, entry: int, event: Values) -> None:
    """Note an event of the appraisal that is under way."""
    match event["kind"]:
        case "order-rolled":
            for roll in event["rolls"]:
                _part(record, roll["player"]).update(order_dice=roll["dice"], rating=roll["rating"])
        case "order-kept":
            for position, army in enumerate(event["players"], 1):
                _part(record, army)["position"] = position
        case "artifacts-placed":
            record["artifacts_placed"] = event["hexes"]
        case "ended" if event["why"] in ("stopped", "last-player"):
            record["last_entry"] = entry
        case "ended" | "turn-began":
            record.update(step="", last_entry=entry)
        case _ if part := record["parts"].get(event.get("attacker") or event.get("player")):
            _note_in_part(part, event)


def _note_in_part(part: Values, event: Values) -> None:
    def facts(*names: str) -> Values:
        return {name: event[name] for name in names}

    match event["kind"]:
        case "position-picked":
            part["position"] = event["position"]
        case "fortified":
            part["fortified"] += event["hexes"]
        case "storms-placed":
            part["storms"] += event["hexes"]
        case "takeovers-rolled":  # state too, but one entry can run on into the next appraisal
            part["takeovers"].append(facts("world", "dice", "bonus", "claims"))
        case "took-over":
            part["taken_over"] += event["hexes"]
        case "moved":
            part["moves_made"].append(facts("origin", "hex", "webway"))
        case "attack-declared" if event["origin"]:
            part["moves_made"].append(facts("origin", "hex", "attack"))
        case "attack-declared":
            part["failstate_battles"].append(event["attack"])
        case "moves-declined":
            part["moves_declined"] += event["moves"]
        case "wipeout-rolled":
            part["wipeout_rolls"].append(facts("die", "needed"))
        case "reconsolidated":
            part["wipeout_rolls"][-1]["hex"] = event["hex"]
        case "stage-completed":
            part["stages"].append([event["aim"], event["stage"]])
        case "objective-completed":
            part["completed"].append(event["aim"])


def _note_failure(records: Records, event: Values, battle: int | None) -> None:
    """An objective fails in the appraisal of its failstate battle, even by a later amendment."""
    for record in records.values():
        part = record["parts"].get(event["player"])
        if part and battle in part["failstate_battles"]:
            part["failed"].append(event["aim"])


def _copy_state(record: Values, entry: int, state: dict[str, Any]) -> None:
    """Entries hold an army's part in the latest appraisal among that army's own values."""
    phase = state["campaign"][""]["phase"]
    if record["last_entry"] is None:
        if in_appraisal(phase, state["campaign"][""]["appraisal"]):
            record["step"] = phase
        else:
            record.update(step="", last_entry=entry)
    for army, values in state["player"].items():
        own = {name: values[name] for name in PART.names}
        # In release 1, an army that withdrew kept its unused moves through later appraisals.
        if int(army) in record["parts"] or own != PART.defaults:
            _part(record, int(army)).update(deepcopy(own))


def _drop_what_was_reopened(part: Values, army: Values) -> None:
    """An amendment or a GM's correction can take back what was scored."""
    part["stages"] = [[aim, n] for aim, n in part["stages"] if n in army["stages"].get(aim, [])]
    for name in ("completed", "failed"):
        part[name] = [aim for aim in part[name] if aim in army[name]]


def state_of_parts(campaign: Campaign, appraisal: int) -> dict[int, Values]:
    """The state of play of each part in that appraisal, by the army's number."""
    if not appraisal:
        return {}
    parts = AppraisalPart.objects.filter(appraisal__campaign=campaign, appraisal__number=appraisal)
    return {row.pop("army__number"): row for row in parts.values("army__number", *PART.names)}


def read(campaign: Campaign, *, unsettled_only: bool = False) -> Records:
    """The records that the rows hold, or only as much of them as a new entry could change."""
    appraisals = campaign.appraisals.all()
    parts = AppraisalPart.objects.filter(appraisal__campaign=campaign).order_by("pk")
    if unsettled_only:
        latest = campaign.appraisals.order_by("-number").values("pk")[:1]
        scored = ~Q(stages=[], completed=[], failed=[], failstate_battles=[])
        parts = parts.filter(Q(appraisal__in=latest) | scored)
        appraisals = appraisals.filter(Q(pk__in=latest) | Q(pk__in=parts.values("appraisal")))
    rows = appraisals.values("number", *(column.name for column in _APPRAISAL_COLUMNS))
    records = {row.pop("number"): row | {"parts": {}} for row in rows}
    names = [column.name for column in _PART_COLUMNS]
    for row in parts.values("appraisal__number", "army__number", *names):
        records[row.pop("appraisal__number")]["parts"][row.pop("army__number")] = row
    return records


def write(campaign: Campaign, old: Records, new: Records) -> None:
    """Change the rows, which hold the `old` records, to hold the `new`."""
    if removed := old.keys() - new.keys():
        campaign.appraisals.filter(number__in=removed).delete()
    for number, record in new.items():
        if record == old.get(number):
            continue
        columns = {name: value for name, value in record.items() if name != "parts"}
        appraisal, _ = campaign.appraisals.update_or_create(number=number, defaults=columns)
        old_parts = old[number]["parts"] if number in old else {}
        if removed := old_parts.keys() - record["parts"].keys():
            appraisal.parts.filter(army__number__in=removed).delete()
        for army, part in record["parts"].items():
            if army not in old_parts:
                appraisal.parts.create(army=campaign.armies.get(number=army), **part)
            elif part != old_parts[army]:
                appraisal.parts.filter(army__number=army).update(**part)


def update(campaign: Campaign, entry: int, events: list[Any], state: dict[str, Any]) -> None:
    """Bring the rows up to date with a new entry."""
    if campaign.appraisal:
        old = read(campaign, unsettled_only=True)
        follow(new := deepcopy(old), entry, events, state)
        write(campaign, old, new)


def mismatches(campaign: Campaign, expected: Records) -> list[str]:
    """Each place where the rows do not hold the expected records."""
    stored, added = _by_place(read(campaign)), _by_place(expected)
    return [
        f"{row} has {name} {stored.get((row, name))!r}, its entries {added.get((row, name))!r}"
        for row, name in sorted(stored.keys() | added.keys())
        if not PART.same(name, stored.get((row, name)), added.get((row, name)))
    ]


def _by_place(records: Records) -> dict[tuple[str, str], Any]:
    rows = {f"appraisal {number}": record for number, record in records.items()}
    for name, record in list(rows.items()):
        rows |= {f"army {army} in {name}": part for army, part in record["parts"].items()}
    return {(row, n): v for row, values in rows.items() for n, v in values.items() if n != "parts"}
