"""Ways to give an army units and take them through a battle, by the product's own pages."""

from battles.models import Unit
from battles.rosters.enlisting import enlist
from battles.rosters.owners import Owner
from battles.rosters.records import records_of
from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Result
from tests.cast import client_of
from tests.desk.forms import at
from tests.reports.table import text_of


def recruit(club, whose, name="Mob", role="basic", full_strength=10, points=100, **more):
    """For an army by its number, or for a player in a team."""
    if isinstance(whose, int):
        owner = Owner(club.campaign.armies.get(number=whose))
    else:
        owner = Owner(whose.army, whose)
    more = {"species": owner.army.faction.species} | more
    enlist(
        owner,
        [unit := Unit(name=name, role=role, full_strength=full_strength, points=points, **more)],
    )
    return unit


def record(unit):
    (found,) = records_of(Unit.objects.filter(pk=unit.pk))
    return found


def state(unit):
    return record(unit).xp, record(unit).models


def _post(battle, route, whose, data):
    """As an army's holder, or as a player for their own battle roster."""
    if isinstance(whose, int):
        who, key = battle.club.holder(whose), whose
    else:
        who, key = whose, f"{whose.army.number}-{whose.number}"
    return client_of(who).post(at(battle.club, route, battle.number, key), data)


def field(battle, whose, *units):
    return _post(battle, "battle-roster-hand-in", whose, {"unit": [u.number for u in units]})


def after(battle, whose, left, ticked=()):
    """`left` is by unit, and every unit has the same events ticked."""
    data = {f"{unit.number}-left": models for unit, models in left.items()}
    data |= {f"{unit.number}-ticked": ticked for unit in left}
    return _post(battle, "aftermath", whose, data)


def settle(battle, attacker=0, defender=1):
    battle.club.do(Settle(battle.number, Result(score=(attacker, defender))))


def press(who, unit, do, **fields):
    return text_of(client_of(who).post(unit.get_absolute_url(), {"do": do, **fields}, follow=True))
