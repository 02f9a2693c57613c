"""Sentences for turns, appraisals and all else that happens on the map."""

from campaign.engine import events
from campaign.engine.words import listed, plural

from .names import Names, ordinal, roll

_PASSES = {
    "chose": "passed",
    "away": "passed, because they were away",
    "no-target": "had to pass, because they could reach no enemy hex",
    "all-protected": "had to pass, because no enemy hex in reach was open to attack",
}


def _order_rolled(e: events.OrderRolled, n: Names) -> str:
    rolls = []
    for row in e["rolls"]:
        first, *roll_offs = row["dice"]
        ties = f" (roll-off {', '.join(map(str, roll_offs))})" if roll_offs else ""
        rolls.append(f"{n.who(row)} {roll(first, row['rating'])}{ties}")
    return f"The armies rolled for turn order: {'; '.join(rolls)}."


def _takeovers_rolled(e: events.TakeoversRolled, n: Names) -> str:
    bonus = f", adding {e['bonus']} to each," if e["bonus"] else ""
    claims = f"may take over {plural(e['claims'], 'hex')}" if e["claims"] else "won no takeover"
    dice = ", ".join(map(str, e["dice"]))
    return f"{n.who(e)} rolled {dice}{bonus} for takeovers on {n.world(e)}, and {claims}."


def _on_hexes(e: events.HexesEvent, n: Names, done: str, declined: str) -> str:
    return f"{n.who(e)} {done} {listed(e['hexes'])}." if e["hexes"] else f"{n.who(e)} {declined}."


def _moved(e: events.Moved, n: Names) -> str:
    way = n.terms.reword("slipped through the webway" if e["webway"] else "made a spaceport move")
    return f"{n.who(e)} {way} from {e['origin']} to {n.place(e['hex'])}."


def _wipeout(e: events.WipeoutRolled, n: Names) -> str:
    rolled = f"{n.who(e)}, with no hexes left, rolled {e['die']} and needed {e['needed']}"
    if e["die"] < e["needed"]:
        return f"{rolled}, so they could not regroup."
    return f"{rolled}, so they may regroup." if e["room"] else f"{rolled}, but no hex was free."


def _artifacts_placed(e: events.ArtifactsPlaced, n: Names) -> str:
    what = "An artifact" if len(e["hexes"]) == 1 else "Artifacts"
    return f"{what} came to light at {listed(e['hexes'])}."


def sentence(e: events.Event, n: Names) -> str | None:
    match e["kind"]:
        case "order-rolled":
            return _order_rolled(e, n)
        case "order-kept":
            return f"The turn order stayed as it was: {n.all(e['players'])}."
        case "position-picked":
            return f"{n.who(e)} took {ordinal(e['position'])} place in the turn order."
        case "deployed":
            return _on_hexes(e, n, "deployed on", "found no room to deploy")
        case "no-room":
            return (
                f"{n.who(e)} could not deploy, because every hex is "
                "occupied. The GM can give them hexes."
            )
        case "turn-began":
            return f"Turn {e['turn']} began."
        case "passed":
            return f"{n.who(e)} {_PASSES[e['why']]}."
        case "confirmed":
            return f"{n.who(e)} gained confirmed control of {listed(e['hexes'])}."
        case "artifacts-placed":
            return _artifacts_placed(e, n)
        case "artifact-found":
            return f"{n.who(e)} found the artifact “{n.artifact(e['artifact'])}” at {e['hex']}."
        case "artifact-returned":
            return (
                f"{n.who(e)} gave up {n.artifact(e['artifact'])}, and {e['hex']} has "
                "an artifact again."
            )
        case "appraisal-began":
            return f"The {ordinal(e['appraisal'])} tactical appraisal began."
        case "fortified":
            return _on_hexes(e, n, "fortified", "fortified no hex")
        case "storms-placed":
            storm = n.terms.storm
            return _on_hexes(e, n, f"raised {storm.with_article} over", f"raised no {storm}")
        case "takeovers-rolled":
            return _takeovers_rolled(e, n)
        case "took-over":
            return _on_hexes(e, n, "took over", "took over no hex")
        case "moved":
            return _moved(e, n)
        case "moves-declined":
            return f"{n.who(e)} left {plural(e['moves'], 'move')} unused."
        case "wipeout-rolled":
            return _wipeout(e, n)
        case "reconsolidated":
            return f"{n.who(e)} regrouped on {n.place(e['hex'])}."
    return None
