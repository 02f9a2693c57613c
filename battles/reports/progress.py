"""The steps that follow a game, and the hexes that a battle still owes."""

from dataclasses import dataclass

from battles.rosters.muster import Muster
from campaign import models
from campaign.engine.battle.claims import ClaimDecision
from campaign.engine.battle.counter_attacks import CounterAttackDecision
from campaign.engine.state.attack import AttackKind, Stage
from campaign.web.access import Viewer

from .outcome import Summary


@dataclass(frozen=True)
class Step:
    name: str
    done: bool
    current: bool


def steps_after(summary: Summary, muster: Muster | None) -> list[Step]:
    """Those steps that this battle has for this viewer."""
    row = summary.row
    if not (summary.undecided or summary.stands):
        return []
    done = {"Report": summary.outcome is not None}
    if row.attacker != row.defender:
        done["Accept"] = summary.stands
    if row.kind != AttackKind.FRIENDLY and (summary.undecided or row.claimant or row.countering):
        done["Claim"] = summary.stage is Stage.RESOLVED
    own = muster.own if muster else None
    forfeit = summary.outcome is not None and summary.outcome.result.forfeit
    if own and (own.roster or own.options) and not forfeit:
        done["Losses"] = bool(own.roster and own.roster.losses_at)
    done["Photos"] = row.photos.exists() or row.write_ups.exists()
    current = next((name for name in done if not done[name]), "")
    return [Step(name, done[name], name == current) for name in done]


@dataclass(frozen=True)
class Pick:
    """A claim or a counter-attack that the viewer may make on the map."""

    army: models.Army
    counter_attack: bool
    url: str
    own: bool  # whether the viewer is one of those who are asked for it


def picks(viewer: Viewer, row: models.Attack) -> list[Pick]:
    """The viewer's own come first."""
    campaign, kinds = viewer.campaign, (ClaimDecision.kind, CounterAttackDecision.kind)
    waits = campaign.waiting.filter(attack=row.number, kind__in=kinds).select_related("army")
    found = [
        Pick(
            wait.army,
            wait.kind == CounterAttackDecision.kind,
            f"{campaign.get_absolute_url()}?waiting={wait.number}",
            viewer.member in campaign.people.claiming(row, wait.army.number),
        )
        for wait in waits
        if wait.army and viewer.commits(row, wait.army.number)
    ]
    return sorted(found, key=lambda pick: not pick.own)
