"""Sentences for who is in the campaign, how their objectives stand, and the GM's corrections."""

from campaign.engine import events
from campaign.engine.conditions.kinds import TALLIES
from campaign.engine.conditions.marked import BeatTargets
from campaign.engine.words import listed, plural

from .names import Names

_ENDINGS = {
    "won": "The campaign ended, because an army completed both of its objectives.",
    "points": "The campaign ended, because an army had enough campaign points to win.",
    "last-turn": "The campaign ended after its last turn.",
    "last-player": "The campaign ended, with one army left standing.",
    "stopped": "The campaign was brought to an end.",
}
_PACES = {
    "turns": "by turns, without order sheets",
    "sheets": "by turns, with order sheets",
    "nights": "by club nights",
}


def _tallied(e: events.Tallied, n: Names) -> str:
    tally = TALLIES[e["tally"]]
    if tally is BeatTargets:
        change = "beat one of their targets" if e["added"] > 0 else "lost a win against a target"
        return f"{n.who(e)} {change}, and now have {plural(e['total'], 'such win')}."
    if e["added"] < 0:
        return f"{n.who(e)} gave back {_counted(-e['added'], e['tally'], n)}, leaving {e['total']}."
    added = _counted(e["added"], e["tally"], n)
    return f"{n.who(e)} {tally.verb} {added}, for a total of {e['total']}."


def _cap_set(e: events.CapSet, n: Names) -> str:
    if e["cap"] is None:
        return f"{n.who(e)} lifted the limit on how many points they can field."
    return f"{n.who(e)} set a limit of {e['cap']} points on what they can field."


def _counted(count: int, tally: str, n: Names) -> str:
    return n.terms.reword(plural(count, TALLIES[tally].noun))


def _hex_corrected(e: events.HexCorrected, n: Names) -> str:
    facts = [f"held by {n.army(e['player'])}" if e["player"] else "unoccupied"]
    if e["held"]:
        facts.append(f"with {plural(e['held'], 'defence')}")
    artifact = {None: "", True: " The hex has an artifact.", False: " The hex has no artifact."}
    return f"{e['hex']} was corrected, and is now {', '.join(facts)}.{artifact[e['counter']]}"


def _objective_corrected(e: events.ObjectiveCorrected, n: Names) -> str:
    corrected = f"The {e['aim']} objective of {n.who(e)} was corrected"
    state = {"open": "is still to be completed", "complete": "is complete", "failed": "has failed"}
    if "stages" not in e:
        return f"{corrected}, and {state[e['state']]}."
    match e["stages"]:
        case []:
            stages = "no stage is complete"
        case [stage]:
            stages = f"stage {stage} is complete"
        case several:
            stages = f"stages {listed(several)} are complete"
    return f"{corrected}: {stages}, and the whole objective {state[e['state']]}."


def _artifact_corrected(e: events.ArtifactCorrected, n: Names) -> str:
    way = "awarded to" if e["award"] else "taken from"
    return f"The artifact “{n.artifact(e['artifact'])}” was {way} {n.who(e)}."


def _rewound(e: events.Rewound, n: Names) -> str:
    if e["undoing"]:
        return f"The last rewind was undone, so play goes on from entry {e['to']} of the log."
    return f"The campaign was rewound to just after entry {e['to']} of the log."


def sentence(e: events.Event, n: Names) -> str | None:
    match e["kind"]:
        case "started":
            return f"War broke out between {n.all(e['players'])}."
        case "joined":
            return f"{n.who(e)} {'entered the war late' if e['late'] else 'joined the campaign'}."
        case "marked":
            return f"{n.who(e)} marked {n.all(e['players'])} as their targets."
        case "away":
            return f"{n.who(e)} went away for a while."
        case "back":
            return f"{n.who(e)} came back to the war."
        case "cap-set":
            return _cap_set(e, n)
        case "tallied":
            return _tallied(e, n)
        case "artifact-sacrificed":
            return (
                f"{n.who(e)} sacrificed {n.artifact(e['artifact'])}, "
                f"and have now made {plural(e['total'], 'sacrifice')}."
            )
        case "stage-completed":
            return f"{n.who(e)} completed stage {e['stage']} of their {e['aim']} objective."
        case "objective-completed":
            return f"{n.who(e)} completed their {e['aim']} objective!"
        case "objective-failed":
            return f"{n.who(e)} failed their {e['aim']} objective, and cannot try for it again."
        case "objective-reopened":
            return f"The {e['aim']} objective of {n.who(e)} was reopened."
        case "eliminated":
            return f"{n.who(e)} fell, and left the campaign for good."
        case "withdrew":
            return f"{n.who(e)} withdrew from the campaign."
        case "pace-changed":
            return f"From now on the campaign is played {_PACES[e['pace']]}."
        case "last-turn-called":
            return f"Turn {e['turn']} was made the last turn of the campaign."
        case "ended":
            points = f", with {plural(e['points'], 'campaign point')}" if "points" in e else ""
            return f"{_ENDINGS[e['why']]} The champion is {n.who(e)}{points}!"
        case "champion-changed":
            return f"The champion is now {n.who(e)}, in place of {n.all(e['players'])}."
        case "hex-corrected":
            return _hex_corrected(e, n)
        case "tally-corrected":
            return (
                f"The tally of {n.who(e)} was corrected to {_counted(e['total'], e['tally'], n)}."
            )
        case "objective-corrected":
            return _objective_corrected(e, n)
        case "artifact-corrected":
            return _artifact_corrected(e, n)
        case "rewound":
            return _rewound(e, n)
    return None
