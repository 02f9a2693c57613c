"""The form that a player would post to answer a decision."""

from django.urls import reverse

from campaign.engine.battle.reports import Confirm, Report, ReportDecision
from campaign.engine.state.result import Grade, Result


def answer(slug, game, row, rng):
    """The command that answers a Waiting row, and the path and fields that give it."""
    fields = {"waiting": row.number}
    if not row.decision.on_map:
        path = reverse("battle", args=[slug, row.attack])
        if row.kind != ReportDecision.kind:
            return (
                Confirm(row.army_number, row.attack),
                path,
                fields | {"do": f"confirm {row.army_number}"},
            )
        grade = rng.choice(list(Grade))
        fields |= {"do": f"report {row.army_number}", "grade": grade.value}
        return Report(row.army_number, row.attack, Result(grade)), path, fields
    command = row.decision.suggest(game, rng)
    facts = vars(command)
    hexes = facts.get("hexes") or [facts[n] for n in ("hex", "origin", "target") if n in facts]
    fields |= {"picked": " ".join(hexes)} if hexes else {"decline": ""}
    fields["position"] = facts.get("position", "")
    return command, reverse("answer", args=[slug]), fields
