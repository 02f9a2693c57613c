"""Checks a battle roster against its briefing (rule 10.1). The check only warns."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from battles.models import Fielding
from campaign.engine.abilities.in_rosters import ExceptionKind
from campaign.engine.battle.briefing import Side
from campaign.engine.state.attack import Boost
from campaign.engine.state.factions import Role
from campaign.engine.state.terms import MAGRANAX, Terms
from campaign.engine.words import listed, plural

from . import force_limits

# Of each group one unit is Basic. The others take their own role, or this one if theirs is Basic.
_ONE_OF = {
    "the one Basic transport": {ExceptionKind.TRANSPORT: Role.SUPPORT},
    "the one Basic bike unit": {ExceptionKind.BIKES: Role.SUPPORT},
    "the mark's blessing": {ExceptionKind.BLESSED: Role.ELITES},
    "chapter mastery": {
        ExceptionKind.VETERANS: Role.ELITES,
        ExceptionKind.TERMINATORS: Role.ELITES,
        ExceptionKind.DREADNOUGHT: Role.SUPPORT,
    },
}
_NEEDS_A_CHOICE = {ExceptionKind.TERMINATORS: Role.ELITES, ExceptionKind.DREADNOUGHT: Role.SUPPORT}


@dataclass
class Line:
    fielding: Fielding
    takes: Role
    why: str = ""
    borrowed: bool = False


@dataclass(frozen=True)
class Meter:
    label: str
    used: int
    limit: int

    @property
    def over(self) -> bool:
        return self.used > self.limit


@dataclass
class Check:
    lines: list[Line]
    meters: list[Meter] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def measure(self, label: str, lines: list[Line], limit: int) -> None:
        self.meters.append(Meter(label, len(lines), limit))
        if len(lines) > limit:
            names = listed(line.fielding.unit.name for line in lines)
            self.warnings.append(f"{label}: {len(lines)} picked, {limit} allowed ({names}).")


def lent_role(loan: Boost) -> Role:
    return Role.ELITES if loan.bonus.elites else Role.SUPPORT


def check_roster(
    fieldings: Sequence[Fielding],
    side: Side,
    loans: Sequence[Boost],
    exceptions: Collection[ExceptionKind],
    terms: Terms = MAGRANAX,
    *,
    choices: bool = True,
) -> Check:
    """Checks the picked units, given the loans that the army uses and its faction's exceptions."""
    check = Check([Line(each, Role(each.role)) for each in fieldings])
    points = sum(each.cost for each in fieldings)
    check.meters.append(Meter("Points", points, side.points))
    if points > side.points:
        over = plural(points - side.points, "point")
        check.warnings.append(f"Points: {points:,} picked, {side.points:,} allowed ({over} over).")
    check.warnings += force_limits.warnings(fieldings)

    lent = Counter(map(lent_role, loans))
    limits = {
        Role.PRIMARY_HQ: side.primary_hq,
        Role.ELITES: max(0, side.elites - lent[Role.ELITES]),
        Role.SUPPORT: max(0, side.support - lent[Role.SUPPORT]),
    }
    for line in check.lines:
        if line.fielding.borrowed:
            line.borrowed, line.why = True, f"borrowed from {line.fielding.unit.army.name}"
        elif line.fielding.exception == ExceptionKind.ALLY:
            line.borrowed, line.why = True, "from an ally's list"
    own = [line for line in check.lines if not line.borrowed]
    excepted = [line for line in own if line.fielding.exception in exceptions]
    if choices:
        _apply_exceptions(own, excepted, limits, terms)
        for role, limit in limits.items():
            lines = [line for line in own if line.takes is role]
            check.measure(terms.role(role).heading, lines, limit)
        _check_loans(check, loans, terms)
    if ExceptionKind.VETERAN_SQUAD in exceptions:
        squads = sum(line.fielding.full_strength > 1 for line in own)
        veterans = [line for line in own if line.fielding.exception == ExceptionKind.VETERAN_SQUAD]
        check.measure("Veteran squads", veterans, (squads + 1) // 2)
    return check


def _apply_exceptions(
    own: list[Line], excepted: list[Line], limits: dict[Role, int], terms: Terms
) -> None:
    groups = {}
    for why, usual in _ONE_OF.items():
        groups[why] = [line for line in excepted if line.fielding.exception in usual]
        for line in groups[why]:
            if line.takes is Role.BASIC:
                line.takes = usual[ExceptionKind(line.fielding.exception)]
    for line in excepted:
        if line.fielding.exception == ExceptionKind.JETBIKES and line.takes is Role.SUPPORT:
            line.takes, line.why = Role.BASIC, "mobile"

    def excess(line: Line) -> int:
        return sum(other.takes is line.takes for other in own) - limits.get(line.takes, len(own))

    def may_be_basic(line: Line) -> bool:
        needed = _NEEDS_A_CHOICE.get(ExceptionKind(line.fielding.exception))
        return needed is None or limits[needed] > 0

    # Each exception goes where it helps most, so those with least choice of place go first.
    for why in sorted(groups, key=lambda why: len({line.takes for line in groups[why]})):
        if chosen := max(filter(may_be_basic, groups[why]), key=excess, default=None):
            chosen.takes, chosen.why = Role.BASIC, terms.reword(why)


def _check_loans(check: Check, loans: Sequence[Boost], terms: Terms) -> None:
    for role in Role:
        lines = [line for line in check.lines if line.borrowed and line.takes is role]
        lenders = Counter(loan.lender for loan in loans if lent_role(loan) is role)
        if lines or lenders:
            check.measure(f"Borrowed {terms.role(role)}", lines, lenders.total())
        for lender, count in Counter(line.fielding.unit.army for line in lines).items():
            if 0 < lenders[lender.number] < count and len(lines) <= lenders.total():
                lent = plural(lenders[lender.number], f"{terms.role(role)} choice")
                check.warnings.append(
                    f"{lender.name} lent {lent}, and you picked {count} of theirs."
                )
