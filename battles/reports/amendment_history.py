"""What a battle's entries remember, for amending its result."""

from campaign import models
from campaign.engine import Phase
from campaign.engine.battle.amendments import Past
from campaign.engine.events import ArtifactEvent
from campaign.journal import history


def past_of(row: models.Attack) -> Past:
    campaign = row.campaign
    entries = campaign.entries.filter(attack=row.number, undone=False)
    decided = next(
        entry.number
        for entry in entries
        if any(event["kind"] == "decided" for event in entry.events)
    )
    then = history.state_at(campaign, decided - 1)
    step, hexes = then["campaign"][""], then["hex"]
    declaring = step["phase"] == Phase.TURN and not step["reconsolidating"]
    lifted = step["appraisal"] != campaign.appraisal
    return Past(
        yet_to_declare=step["queue"] if declaring else (),
        origin_held=hexes[row.origin]["held"] if row.origin else 0,
        fortified={
            id: hex["owner"] for id, hex in hexes.items() if hex["fortified"] and not lifted
        },
        found={event["hex"]: event["artifact"] for event in artifacts_found(row)},
    )


def artifacts_found(row: models.Attack) -> list[ArtifactEvent]:
    """The artifacts found through this battle that no amendment has returned to the map."""
    found = {}
    for entry in row.campaign.entries.filter(attack=row.number, undone=False):
        for event in entry.events:
            if event["kind"] == "artifact-found":
                found[event["hex"]] = event
            elif event["kind"] == "artifact-returned":
                found.pop(event["hex"], None)
    return list(found.values())
