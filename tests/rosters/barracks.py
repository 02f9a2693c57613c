"""Ways to give an army units and take them through a battle, by the product's own pages."""

from battles.models import Unit
from battles.rosters.enlisting import enlist
from battles.rosters.records import records_of
from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Result
from tests.cast import client_of
from tests.desk.forms import at
from tests.reports.table import text_of


def recruit(club, number, name="Mob", role="basic", full_strength=10, points=100, **more):
    army = club.campaign.armies.get(number=number)
    more = {"species": army.faction.species} | more
    enlist(
        army,
        [unit := Unit(name=name, role=role, full_strength=full_strength, points=points, **more)],
    )
    return unit


def record(unit):
    (found,) = records_of(Unit.objects.filter(pk=unit.pk))
    return found


def state(unit):
    return record(unit).xp, record(unit).models


def field(battle, army, *units):
    url = at(battle.club, "battle-roster-hand-in", battle.number, army)
    return client_of(battle.club.holder(army)).post(url, {"unit": [u.number for u in units]})


def after(battle, army, left, ticked=()):
    """`left` is by unit, and every unit has the same events ticked."""
    data = {f"{unit.number}-left": models for unit, models in left.items()}
    data |= {f"{unit.number}-ticked": ticked for unit in left}
    url = at(battle.club, "aftermath", battle.number, army)
    return client_of(battle.club.holder(army)).post(url, data)


def settle(battle, attacker=0, defender=1):
    battle.club.do(Settle(battle.number, Result(score=(attacker, defender))))


def press(who, unit, do, **fields):
    return text_of(client_of(who).post(unit.get_absolute_url(), {"do": do, **fields}, follow=True))
