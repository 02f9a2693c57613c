"""Sentences for turns, appraisals and all else that happens on the map."""

from campaign.engine.events import Event, EventKind
from campaign.engine.words import listed, plural

from .names import Names, Teller, ordinal, roll

_PASSES = {
    "chose": "passed",
    "away": "passed, being away",
    "no-target": "had no line to an enemy, and passed",
    "all-protected": "had to pass: every hex in reach was locked, confirmed, protected or banned",
}


def _order_rolled(e: Event, n: Names) -> str:
    rolls = []
    for row in e["rolls"]:
        first, *roll_offs = row["dice"]
        ties = f" (roll-off {', '.join(map(str, roll_offs))})" if roll_offs else ""
        rolls.append(f"{n.who(row)} {roll(first, row['rating'])}{ties}")
    return f"The armies rolled for turn order: {'; '.join(rolls)}."


def _takeovers_rolled(e: Event, n: Names) -> str:
    bonus = f" at +{e['bonus']}" if e["bonus"] else ""
    claims = plural(e["claims"], "claim") if e["claims"] else "no claim"
    dice = ", ".join(map(str, e["dice"]))
    return f"{n.who(e)} rolled {dice}{bonus} for takeovers on {n.world(e)}: {claims}."


def _on_hexes(done: str, declined: str) -> Teller:
    return lambda e, n: (
        f"{n.who(e)} {done} {listed(e['hexes'])}." if e["hexes"] else f"{n.who(e)} {declined}."
    )


def _moved(e: Event, n: Names) -> str:
    way = "slipped through the webway" if e["webway"] else "made a spaceport move"
    return f"{n.who(e)} {way} from {e['origin']} to {n.place(e['hex'])}."


def _wipeout(e: Event, n: Names) -> str:
    rolled = f"{n.who(e)}, with no hexes left, rolled {e['die']} and needed {e['needed']}"
    if e["die"] < e["needed"]:
        return f"{rolled}: they could not regroup."
    return f"{rolled}: they may regroup." if e["room"] else f"{rolled}, but no hex was free."


def _artifacts_placed(e: Event, n: Names) -> str:
    what = "An artifact" if len(e["hexes"]) == 1 else "Artifacts"
    return f"{what} came to light at {listed(e['hexes'])}."


TELLERS: dict[EventKind, Teller] = {
    EventKind.ORDER_ROLLED: _order_rolled,
    EventKind.POSITION_PICKED: lambda e, n: (
        f"{n.who(e)} took {ordinal(e['position'])} place in the turn order."
    ),
    EventKind.DEPLOYED: _on_hexes("deployed on", "found no room to deploy"),
    EventKind.NO_ROOM: lambda e, n: (
        f"{n.who(e)} could not deploy, because every hex is occupied. The GM can give them hexes."
    ),
    EventKind.TURN_BEGAN: lambda e, n: f"Turn {e['turn']} began.",
    EventKind.PASSED: lambda e, n: f"{n.who(e)} {_PASSES[e['why']]}.",
    EventKind.CONFIRMED: lambda e, n: f"{n.who(e)} confirmed control of {listed(e['hexes'])}.",
    EventKind.ARTIFACTS_PLACED: _artifacts_placed,
    EventKind.ARTIFACT_FOUND: lambda e, n: (
        f"{n.who(e)} unearthed {n.artifact(e['artifact'])} at {e['hex']}."
    ),
    EventKind.ARTIFACT_RETURNED: lambda e, n: (
        f"{n.who(e)} gave up {n.artifact(e['artifact'])}, and {e['hex']} has an artifact again."
    ),
    EventKind.APPRAISAL_BEGAN: lambda e, n: (
        f"The {ordinal(e['appraisal'])} tactical appraisal began."
    ),
    EventKind.FORTIFIED: _on_hexes("fortified", "fortified nothing"),
    EventKind.STORMS_PLACED: _on_hexes("raised a warp storm over", "raised no warp storm"),
    EventKind.TAKEOVERS_ROLLED: _takeovers_rolled,
    EventKind.TOOK_OVER: _on_hexes("took over", "took nothing over"),
    EventKind.MOVED: _moved,
    EventKind.MOVES_DECLINED: lambda e, n: f"{n.who(e)} left {plural(e['moves'], 'move')} unused.",
    EventKind.WIPEOUT_ROLLED: _wipeout,
    EventKind.RECONSOLIDATED: lambda e, n: f"{n.who(e)} regrouped on {n.place(e['hex'])}.",
}
