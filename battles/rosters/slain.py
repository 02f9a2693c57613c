"""A battle roster's losses, as the models that the enemy has slain (8.8)."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from battles.models import Fielding
from campaign.engine.state.attack import AttackKind
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.result import Slain
from campaign.models import Campaign


def slain_of(fieldings: Iterable[Fielding]) -> list[Slain]:
    lost: Counter[tuple[Species, Role]] = Counter()
    for each in fieldings:
        lost[Species(each.unit.species), Role(each.role)] += each.lost
    return [Slain(*kind, count) for kind, count in lost.items() if count]


def slain_in(
    campaign: Campaign, battles: Iterable[int]
) -> defaultdict[int, dict[int, list[Slain]]]:
    """By battle and army, the models that the army's opponents have entered as lost."""
    losses = defaultdict(list)
    if campaign.rosters:
        rows = Fielding.objects.filter(
            roster__attack__campaign=campaign,
            roster__attack__number__in=battles,
            left__isnull=False,
        ).exclude(struck_off=True)
        for each in rows.select_related("unit", "roster__attack", "roster__army", "roster__member"):
            row, side = each.roster.attack, each.roster.side
            if side is not None and row.kind != AttackKind.FRIENDLY:
                losses[row.number, (row.defender, row.attacker)[side]].append(each)
    found: defaultdict[int, dict[int, list[Slain]]] = defaultdict(dict)
    for (battle, enemy), fieldings in losses.items():
        found[battle][enemy] = slain_of(fieldings)
    return found
