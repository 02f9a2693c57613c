"""What a campaign of release 1 gains in release 2, for its migration and its export's step alike.

This repeats some of `campaign.data` and `campaign.journal.appraisals` as release 2 had them, and
imports neither, so that no later change to them can alter an upgrade. Never edit it. The
underscore in its name keeps Django from taking it for a migration.
"""

from copy import deepcopy
from typing import Any

Values = dict[str, Any]

EMBLEMS = {
    "imperial-guard": "watchtower",
    "chaos": "horned-flame",
    "space-marines": "spears",
    "orks": "cleavers",
    "eldar": "spindle",
    "tau": "dawn",
    "dark-eldar": "razored-palm",
}

_TILE_COLUMNS = ("slug", "name", "plural", "icon", "points", "other_names")
_TILES = [
    ("plain", "plain hex", "plain hexes", "hexagon", 500, "empty, none, blank"),
    ("hive", "hive", "hives", "building-2", 1500, "H, biohab, hive city"),
    ("city", "city", "cities", "house", 1250, "C"),
    ("bastion", "combat bastion", "combat bastions", "castle", 1250, "B"),
    ("manufactorum", "manufactorum", "manufactorums", "factory", 1250, "M"),
    ("sensor", "sensor array", "sensor arrays", "satellite-dish", 1000, "S"),
    ("spaceport", "spaceport", "spaceports", "rocket", 1500, "Sp"),
    ("x", "X tile", "X tiles", "x", 1500, ""),
    ("t", "T tile", "T tiles", "pyramid", 2000, ""),
    ("master", "Master hex", "Master hexes", "star", 2000, "★, ☆, *"),
]
_EFFECTS: dict[str, Values] = {
    "hive": {"choice": "primary_hq", "takeover_bonus": True, "barrage": True},
    "city": {"choice": "primary_hq", "takeover_bonus": True},
    "bastion": {"choice": "elites", "lead_bonus": True, "barrage": True},
    "manufactorum": {"choice": "support", "supply": True, "barrage": True},
    "sensor": {"depth": True, "barrage": True},
    "spaceport": {"spaceport_move": True},
}

# The columns of an army that have moved to its part in an appraisal, as they are with no part.
NO_PART: Values = {
    "may_fortify": False,
    "may_storm": False,
    "takeovers": [],
    "moves": 0,
    "webway_moves": 0,
    "barge_used": False,
    "confirmed_attacked": [],
    "failstates_fought": [],
}
_BLANK_PART: dict[str, Any] = NO_PART | {
    "order_dice": [],
    "rating": 0,
    "position": None,
    "fortified": [],
    "storms": [],
    "taken_over": [],
    "moves_made": [],
    "moves_declined": 0,
    "failstate_battles": [],
    "wipeout_rolls": [],
    "stages": [],
    "completed": [],
    "failed": [],
}
_STEPS = ("order", "counters", "takeovers", "moves", "failstates")


def tile_kinds() -> list[Values]:
    return [
        dict(zip(_TILE_COLUMNS, tile, strict=True)) | _EFFECTS.get(tile[0], {}) for tile in _TILES
    ]


def appraisals(entries: list[Values]) -> dict[int, Values]:
    """Each appraisal's columns by its number. Among them, "parts" has each part's by its army's."""
    standing = _not_rewound(entries)
    records: dict[int, Values] = {}
    state: dict[str, dict[str, Values]] = {"campaign": {}, "player": {}}
    for entry in entries:
        for kind, rows in state.items():
            rows.update(deepcopy(entry["created"].get(kind, {})))
            for key, changed in entry["changes"].get(kind, {}).items():
                rows.setdefault(key, {}).update({n: after for n, (_, after) in changed.items()})
        if entry["number"] in standing:
            _note_events(records, entry["number"], entry["events"])
            if records:
                _copy_state(records[max(records)], entry["number"], state)
                _drop_what_was_reopened(records, state["player"])
    return records


def _not_rewound(entries: list[Values]) -> set[int]:
    standing: set[int] = set()
    rewound_to = None
    for entry in reversed(entries):
        if rewound_to is None or entry["number"] <= rewound_to:
            standing.add(entry["number"])
            rewound_to = entry["rewound_to"]
    return standing


def _note_events(records: dict[int, Values], entry: int, events: list[Values]) -> None:
    battle = None
    for event in events:
        battle = event.get("attack", battle)
        if event["kind"] == "appraisal-began":
            records[event["appraisal"]] = {
                "turn": event["turn"],
                "step": "order",
                "first_entry": entry,
                "last_entry": None,
                "artifacts_placed": [],
                "parts": {},
            }
        elif event["kind"] == "objective-failed":
            for record in records.values():
                part = record["parts"].get(event["player"])
                if part and battle in part["failstate_battles"]:
                    part["failed"].append(event["aim"])
        elif records and (latest := records[max(records)])["last_entry"] is None:
            _note(latest, entry, event)


def _part(record: Values, army: int) -> Values:
    if army not in record["parts"]:
        record["parts"][army] = deepcopy(_BLANK_PART)
    part: Values = record["parts"][army]
    return part


def _note(record: Values, entry: int, event: Values) -> None:
    match event["kind"]:
        case "order-rolled":
            for roll in event["rolls"]:
                _part(record, roll["player"]).update(order_dice=roll["dice"], rating=roll["rating"])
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
        case "takeovers-rolled":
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


def _copy_state(record: Values, entry: int, state: dict[str, dict[str, Values]]) -> None:
    if record["last_entry"] is None:
        if (phase := state["campaign"][""]["phase"]) in _STEPS:
            record["step"] = phase
        else:
            record.update(step="", last_entry=entry)
    for army, values in state["player"].items():
        own = {name: values[name] for name in NO_PART}
        # An army that withdrew kept its unused moves through later appraisals.
        if int(army) in record["parts"] or own != NO_PART:
            _part(record, int(army)).update(deepcopy(own))


def _drop_what_was_reopened(records: dict[int, Values], armies: dict[str, Values]) -> None:
    for record in records.values():
        for number, part in record["parts"].items():
            army = armies[str(number)]
            stages = army["stages"]
            part["stages"] = [[aim, n] for aim, n in part["stages"] if n in stages.get(aim, [])]
            for name in ("completed", "failed"):
                part[name] = [aim for aim in part[name] if aim in army[name]]
