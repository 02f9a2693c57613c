"""The form that a player would post to answer a decision."""

from django.urls import reverse

from campaign.engine import DecisionKind, autopilot
from campaign.engine.battle.reports import Confirm, Report
from campaign.engine.state.result import Grade, Result


def answer(slug, game, row, rng):
    """The command that answers a Waiting row, and the path and fields that give it."""
    fields = {"waiting": row.number}
    if not row.decision.kind.on_map:
        path = reverse("battle", args=[slug, row.attack])
        if row.kind != DecisionKind.REPORT:
            return (
                Confirm(row.army_number, row.attack),
                path,
                fields | {"do": f"confirm {row.army_number}"},
            )
        grade = rng.choice(list(Grade))
        fields |= {"do": f"report {row.army_number}", "grade": grade.value}
        return Report(row.army_number, row.attack, Result(grade)), path, fields
    command = autopilot.suggest(game, row.decision, rng)
    facts = vars(command)
    hexes = facts.get("hexes") or [facts[n] for n in ("hex", "origin", "target") if n in facts]
    fields |= {"picked": " ".join(hexes)} if hexes else {"decline": ""}
    fields["position"] = facts.get("position", "")
    return command, reverse("answer", args=[slug]), fields
