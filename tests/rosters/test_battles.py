"""Battle rosters, and the XP and losses that follow a result."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import journal
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.boosts import UseLoan
from campaign.engine.battle.loans import AcceptLoan, OfferLoan
from campaign.engine.battle.reports import Forfeit, Void
from campaign.engine.state.factions import Role
from campaign.engine.state.result import Result
from magranax.export import reuse_setup
from tests.cast import client_of
from tests.desk.forms import Form, at, last_entry
from tests.export.files import round_trip
from tests.reports.table import GUARD, ORKS, TAU, declare, give, set_battle, text_of, tiles
from tests.rosters.barracks import after, field, press, record, recruit, settle, state


@pytest.fixture
def fought(battle, mob):
    """The mob lost 4 and won: Ready 1, Noble 2, Victory 2 and No Quarter 5."""
    field(battle, ORKS, mob)
    after(battle, ORKS, {mob: 6}, ["no-quarter"])
    assert state(mob) == (0, 10)
    battle.before = last_entry(battle.club).number
    settle(battle)
    assert state(mob) == (10, 6)
    return battle


def test_the_opponent_sees_a_roster_once_both_are_in_and_is_told_of_a_change(war, battle, mob):
    sheet = at(war, "battle-roster", battle.number, ORKS)
    refresh = at(war, "battle-rosters", battle.number)
    field(battle, ORKS, mob)
    assert "Mob" not in battle.read(war.bob)
    assert client_of(war.bob).get(sheet).status_code == 403
    assert client_of(war.bob).get(refresh).status_code == 204
    assert "Battle 1" not in text_of(client_of(war.bob).get(mob.get_absolute_url()))
    field(battle, TAU, recruit(war, TAU, "Line"))
    field(battle, ORKS, mob)
    assert "Mob" in battle.read(war.bob)
    assert "Line" in text_of(client_of(war.ann).get(refresh))
    assert "Changed after" not in battle.read(war.bob)
    field(battle, ORKS, mob, recruit(war, ORKS, "Surprise"))
    assert "Changed after both were in" in battle.read(war.bob)


def test_a_gm_who_is_the_opponent_waits_like_any_other(war, mob):
    battle = set_battle(war, GUARD, ORKS)
    field(battle, ORKS, mob)
    assert "Mob" not in battle.read(war.gm)
    check = at(war, "battle-roster-check", battle.number, ORKS)
    assert client_of(war.gm).post(check).status_code == 403


def test_a_roster_over_the_limit_is_taken_but_another_armys_unit_is_not(war, battle, mob):
    field(battle, TAU, recruit(war, TAU, "Titan", "support", 1, 9000), mob)
    assert "Support: 1 picked, 0 allowed (Titan)" in battle.read(war.bob)
    assert not mob.fieldings.exists()


def test_a_borrowed_unit_takes_its_xp_and_losses_home(war, battle):
    ogres, tank = recruit(war, GUARD, "Ogres", "elites"), recruit(war, GUARD, "Tank", "support")
    give(war, GUARD, tiles(war, "I", "bastion")[0])
    war.do(OfferLoan(GUARD, TAU, "I", Role.ELITES))
    war.do(AcceptLoan(TAU, 1))
    war.do(UseLoan(TAU, battle.number, 1))
    field(battle, TAU, ogres, tank)
    assert "Borrowed Elites 1 of 1" in battle.read(war.bob)
    after(battle, TAU, {ogres: 3})
    settle(battle, 1, 0)
    assert (state(ogres), state(tank)) == ((1 + 1 + 2, 3), (0, 10))


def test_a_rewind_takes_xp_and_losses_but_not_rewards_and_can_be_rewound(war, fought, mob):
    assert "bought Stubborn" in press(war.ann, mob, "buy", reward=1, cost=10)
    settled = last_entry(war).number
    journal.rewind(war.campaign, war.gm, fought.before, "Wrong table")
    assert state(mob) == (-10, 10)
    assert "Bought for 10 XP" in text_of(client_of(war.ann).get(mob.get_absolute_url()))
    journal.rewind(war.campaign, war.gm, settled, "Right table")
    assert state(mob) == (0, 6)


def test_an_amended_result_updates_xp_and_a_void_takes_it_all(war, fought, mob):
    war.do(AmendResult(fought.number, Result(score=(1, 1))), reason="Miscounted")
    assert state(mob) == (8, 6)
    war.do(AmendResult(fought.number, None), reason="Never played")
    assert state(mob) == (0, 10)


def test_a_forfeit_earns_nothing(war, battle, mob):
    field(battle, ORKS, mob)
    after(battle, ORKS, {mob: 10}, ["cqc"])
    war.do(Forfeit(TAU, battle.number))
    assert state(mob) == (0, 10)


def test_reinforcements_for_a_voided_loss_do_not_soak_up_a_later_one(war, fought, mob):
    assert "with 4 models" in press(war.ann, mob, "reinforce", models=99)
    assert "No model was missing" in press(war.ann, mob, "reinforce", models=4)
    give(war, TAU, "I-E4")
    second = declare(war, TAU, "I-E5")
    field(second, ORKS, mob)
    after(second, ORKS, {mob: 7})
    settle(second)
    assert record(mob).models == 7
    after(fought, ORKS, {mob: 5})
    assert record(mob).models == 6
    war.do(AmendResult(fought.number, None), reason="Never played")
    assert record(mob).models == 7


def test_a_depleted_unit_takes_the_field_as_it_is_and_a_wiped_out_one_not_at_all(war, fought, mob):
    second = declare(war, TAU, "I-E5")
    field(second, ORKS, mob)
    assert "Points 60 of" in second.read(war.ann)
    after(fought, ORKS, {mob: 0})
    assert "Wiped out: reinforce it first" in second.read(war.ann)
    client_of(war.ann).post(at(war, "roster-reinforce", ORKS))
    assert "has changed since it was picked" in second.read(war.ann)
    field(second, ORKS, mob)
    assert "Points 100 of" in second.read(war.ann)


def test_a_roster_changed_after_the_battle_keeps_what_was_entered(war, fought, mob):
    field(fought, ORKS, mob, forgotten := recruit(war, ORKS, "Forgotten"))
    assert (state(mob), state(forgotten)) == ((10, 6), (3, 10))


def test_more_models_left_than_fielded_is_refused_and_the_ticks_are_kept(fought, mob):
    refused = after(fought, ORKS, {mob: 11}, ["camping"])
    assert "started the game with only 10" in text_of(refused)
    assert 'value="camping" checked' in refused.text
    assert state(mob) == (10, 6)


def test_a_hero_is_at_full_strength_whatever_it_lost(war, battle):
    boss = recruit(war, ORKS, "Boss", "primary_hq", 1, rank="aspiring")
    field(battle, ORKS, boss)
    after(battle, ORKS, {boss: 0})
    settle(battle)
    assert state(boss) == (3, 1)


def test_the_dark_eldars_souls_are_suggested_from_the_enemys_losses(club):
    club.add_army("dark-eldar", "violet")
    club.add_army("space-marines", "blue")
    club.play_until("attack")
    battle = set_battle(club, 4, 5)
    units = [recruit(club, 5, "A", *u) for u in [("primary_hq", 1), ("elites", 4), ("basic", 10)]]
    units.append(recruit(club, 5, "Tank", "support", 1, species="soulless"))
    field(battle, 5, *units)
    after(battle, 5, dict.fromkeys(units, 0))
    assert "worth 159 souls" in battle.read(club.gm)
    night = Form(club.gm, at(club, "club-night"))
    assert night.data["battle-1-attacker_space-marine_elites"] == "4"
    shown = Form(club.gm, battle.url).data
    suggested = {name: n for name, n in shown.items() if name.startswith("attacker_")}
    battle.press(club.gm, "settle 0", attacker=0, defender=0, **suggested)
    assert club.game.armies[4].souls == 159


def test_rosters_travel_in_an_export_and_only_rewards_into_the_next_campaign(
    war, fought, mob, stranger
):
    boss = recruit(war, ORKS, "Boss", "primary_hq", 1)
    press(war.ann, boss, "ask", deeds="Many")
    press(war.ann, mob, "reinforce", models=1)
    war.campaign.rewards.create(number=1, name="Banner", cost=3)
    press(war.ann, mob, "buy", reward=1, cost=3)
    arrived = round_trip(war.campaign, stranger)
    assert state(arrived.units.get(number=mob.number)) == (7, 7)
    assert arrived.units.get(number=boss.number).hero_requests.get().deeds == "Many"
    reused = reuse_setup(war.campaign, stranger, "Next")
    assert (reused.rewards.get().name, reused.units.count()) == ("Banner", 0)


@pytest.mark.slow
def test_queries_do_not_grow_with_units_or_battles(war, fought, mob):
    client = client_of(war.ann)
    pages = [at(war, "my-roster"), mob.get_absolute_url(), fought.url]
    pages += [at(war, route, fought.number, ORKS) for route in ("battle-roster", "aftermath")]

    def queries(url):
        client.get(url)
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    few = list(map(queries, pages))
    units = [mob, *(recruit(war, ORKS, f"Mob {n}") for n in range(5))]
    for battle in (fought, second := declare(war, TAU, "I-E5")):
        field(battle, ORKS, *units)
        after(battle, ORKS, dict.fromkeys(units, 5))
    settle(second)
    press(war.ann, mob, "reinforce", models=1)
    assert all(now <= before for now, before in zip(map(queries, pages), few, strict=True))


def test_reinforcing_with_no_models_adds_none(war, fought, mob):
    assert "with 0 models" in press(war.ann, mob, "reinforce", models=0)
    assert record(mob).models == 6


def test_losses_entered_for_a_void_battle_are_said_not_to_count(war, battle, mob):
    field(battle, ORKS, mob)
    war.do(Void(battle.number))
    response = after(battle, ORKS, {mob: 6})
    assert "They do not count" in text_of(response.client.get(response.url))
    assert state(mob) == (0, 10)


def test_a_gm_picks_for_an_opponent_whose_account_is_gone(war, battle, mob):
    war.campaign.members.filter(pk=war.bob.pk).update(is_gm=True)
    url = at(war, "battle-roster-hand-in", battle.number, ORKS)
    assert client_of(war.bob).post(url, {"unit": mob.number}).status_code == 403
    war.ann.user.delete()
    client_of(war.bob).post(url, {"unit": mob.number})
    assert mob.fieldings.count() == 1


def test_a_long_record_is_shown_in_pages_and_counted_whole(war, fought, mob, monkeypatch):
    monkeypatch.setattr("battles.rosters.unit_page.PAGE", 1)
    press(war.ann, mob, "reinforce", models=3)
    first, second = (
        text_of(client_of(war.ann).get(mob.get_absolute_url(), {"losses": page})) for page in (1, 2)
    )
    assert "+3 reinforcements, leaving 9" in first and "-4 in battle" not in first
    assert "-4 in battle 1, leaving 6" in second and "+3 reinforcements" not in second
    assert "9/10" in first and "9/10" in second
