"""Squads that become a hero together (10.4). The squad whose page asked for it leads them."""

from collections.abc import Sequence

from django.db.models import Q

from battles.models import HeroRequest, Unit
from campaign.engine import Refused
from campaign.engine.abilities.in_rosters import HeroicRegiments

from .owners import Owner

SIZE = 100


def _requests(unit: Unit) -> list[HeroRequest]:
    """The roster's requests that bind squads together: those approved or waiting, oldest first."""
    waiting = Q(status=HeroRequest.Status.ASKED, unit__removed=False)
    binding = Q(status=HeroRequest.Status.APPROVED) | waiting
    requests = HeroRequest.objects.filter(binding, unit__in=Owner.of(unit).units)
    return list(requests.select_related("unit__campaign"))


def leader_and_led(unit: Unit) -> tuple[Unit | None, list[Unit]]:
    """The other squad whose request includes this one, and the squads that this one leads."""
    requests = _requests(unit)
    leader = next((each.unit for each in requests if unit.number in each.squads), None)
    numbers = {n for each in requests if each.unit == unit for n in each.squads}
    return leader, list(Owner.of(unit).units.filter(number__in=numbers))


def free_squads(unit: Unit) -> list[Unit]:
    """The roster's other units that could form a regiment with this one."""
    if (
        unit.rank
        or unit.full_strength == 1
        or not HeroicRegiments.among(unit.army.faction.abilities)
    ):
        return []
    bound = {n for each in _requests(unit) for n in (each.unit.number, *each.squads)}
    if unit.number in bound:
        return []
    others = Owner.of(unit).units.filter(rank="", removed=False, full_strength__gt=1)
    return list(others.exclude(number__in=[unit.number, *bound]))


def check(squads: Sequence[Unit]) -> None:
    for squad in squads:
        if squad.removed:
            raise Refused(
                "regiment-incomplete",
                f"{squad} has left the roster, so the regiment is not whole.",
                "10.4",
            )
        if squad.rank != squads[0].rank:
            raise Refused("in-regiment", f"{squad} has since joined another regiment.", "10.4")
    if (models := sum(squad.full_strength for squad in squads)) != SIZE:
        raise Refused(
            "wrong-regiment-size",
            f"A heroic regiment has exactly {SIZE} models at full strength, "
            f"and these squads have {models:,}.",
            "10.4",
        )


def share_out(points: int, squads: Sequence[Unit]) -> None:
    """Shares a regiment's new cost among its squads, in proportion to what each costs now.

    The leader gets what rounding leaves over.
    """
    weights = [squad.points or 1 for squad in squads]
    for squad, weight in zip(squads, weights, strict=True):
        squad.points = points * weight // sum(weights)
    squads[0].points += points - sum(squad.points for squad in squads)
