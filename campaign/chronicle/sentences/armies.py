"""Sentences for who is in the campaign, how their objectives stand, and the GM's corrections."""

from campaign.engine.events import Event, EventKind
from campaign.engine.state.factions import ConditionKind
from campaign.engine.words import listed, plural

from .names import Names, Teller

_TALLIES = {
    ConditionKind.SOULS: ("soul", "reaped"),
    ConditionKind.HQS_SLAIN: ("Primary HQ", "slew"),
    ConditionKind.SACRIFICES: ("sacrifice", "made"),
}
_ENDINGS = {
    "won": "The campaign ended, with both of a player's objectives complete.",
    "last-turn": "The campaign ended after its last turn.",
    "last-player": "The campaign ended, with one army left standing.",
    "stopped": "The campaign was brought to an end.",
}


def _tallied(e: Event, n: Names) -> str:
    noun, verb = _TALLIES[e["tally"]]
    if e["added"] < 0:
        return f"{n.who(e)} gave back {plural(-e['added'], noun)}, leaving {e['total']}."
    return f"{n.who(e)} {verb} {plural(e['added'], noun)}, for a total of {e['total']}."


def _cap_set(e: Event, n: Names) -> str:
    if e["cap"] is None:
        return f"{n.who(e)} lifted the limit on their army's size."
    return f"{n.who(e)} limited their army to {e['cap']} points."


def _hex_corrected(e: Event, n: Names) -> str:
    facts = [f"held by {n.who(e)}" if e["player"] else "unoccupied"]
    if e["held"]:
        facts.append(f"through {plural(e['held'], 'attack')}")
    counter = {None: "", True: ", with an artifact", False: ", with no artifact"}[e["counter"]]
    return f"{e['hex']} was corrected: it is {' '.join(facts)}{counter}."


def _objective_corrected(e: Event, n: Names) -> str:
    corrected = f"The {e['aim']} objective of {n.who(e)} was corrected"
    state = {"open": "is still to be completed", "complete": "is complete", "failed": "has failed"}
    if "stages" not in e:
        return f"{corrected}: it {state[e['state']]}."
    match e["stages"]:
        case []:
            stages = "no stage is complete"
        case [stage]:
            stages = f"stage {stage} is complete"
        case several:
            stages = f"stages {listed(several)} are complete"
    return f"{corrected}: {stages}, and the whole objective {state[e['state']]}."


def _artifact_corrected(e: Event, n: Names) -> str:
    way = "awarded to" if e["award"] else "taken from"
    return f"The artifact “{n.artifact(e['artifact'])}” was {way} {n.who(e)}."


def _rewound(e: Event, n: Names) -> str:
    if e["undoing"]:
        return f"The last rewind was undone, and play is as entry {e['to']} left it."
    return f"The campaign was rewound to just after entry {e['to']}."


TELLERS: dict[EventKind, Teller] = {
    EventKind.STARTED: lambda e, n: f"War broke out between {n.all(e['players'])}.",
    EventKind.JOINED: lambda e, n: (
        f"{n.who(e)} {'entered the war late' if e['late'] else 'joined the campaign'}."
    ),
    EventKind.MARKED: lambda e, n: f"{n.who(e)} marked {n.all(e['players'])} for ruin.",
    EventKind.AWAY: lambda e, n: f"{n.who(e)} went away for a while.",
    EventKind.BACK: lambda e, n: f"{n.who(e)} came back to the war.",
    EventKind.CAP_SET: _cap_set,
    EventKind.TALLIED: _tallied,
    EventKind.ARTIFACT_SACRIFICED: lambda e, n: (
        f"{n.who(e)} sacrificed {n.artifact(e['artifact'])}, "
        f"making {plural(e['total'], 'sacrifice')}."
    ),
    EventKind.STAGE_COMPLETED: lambda e, n: (
        f"{n.who(e)} completed stage {e['stage']} of their {e['aim']} objective."
    ),
    EventKind.OBJECTIVE_COMPLETED: lambda e, n: f"{n.who(e)} completed their {e['aim']} objective!",
    EventKind.OBJECTIVE_FAILED: lambda e, n: (
        f"{n.who(e)} failed their {e['aim']} objective for good."
    ),
    EventKind.OBJECTIVE_REOPENED: lambda e, n: (
        f"The {e['aim']} objective of {n.who(e)} was reopened."
    ),
    EventKind.ELIMINATED: lambda e, n: f"{n.who(e)} fell, and left the war for good.",
    EventKind.WITHDREW: lambda e, n: f"{n.who(e)} withdrew from the campaign.",
    EventKind.LAST_TURN_CALLED: lambda e, n: f"Turn {e['turn']} was called as the last.",
    EventKind.ENDED: lambda e, n: f"{_ENDINGS[e['why']]} The champion: {n.who(e)}!",
    EventKind.CHAMPION_CHANGED: lambda e, n: (
        f"The champion is now {n.who(e)}, in place of {n.all(e['players'])}."
    ),
    EventKind.HEX_CORRECTED: _hex_corrected,
    EventKind.TALLY_CORRECTED: lambda e, n: (
        f"The tally of {n.who(e)} was corrected to {plural(e['total'], _TALLIES[e['tally']][0])}."
    ),
    EventKind.OBJECTIVE_CORRECTED: _objective_corrected,
    EventKind.ARTIFACT_CORRECTED: _artifact_corrected,
    EventKind.REWOUND: _rewound,
}
