"""The pages say what an army has yet to do, and where its numbers came from."""

from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.reports import Forfeit
from tests.cast import client_of
from tests.desk.forms import at
from tests.reports.table import ORKS, TAU, set_battle, text_of
from tests.rosters.barracks import after, field, press, recruit, settle


def step(battle, who):
    return client_of(who).get(battle.url).context["muster"].viewers_step


def test_the_top_of_a_battles_page_leads_to_the_roster_and_then_to_the_losses(war, battle, mob):
    assert "Pick your roster" in battle.read(war.ann)
    assert step(battle, war.gm) == ""
    field(battle, ORKS, mob)
    assert step(battle, war.ann) == ""
    battle.report(0, 1)
    assert (step(battle, war.ann), step(battle, war.bob)) == ("losses", "")
    assert after(battle, ORKS, {mob: 9}).url == battle.url
    assert step(battle, war.ann) == ""


def test_no_losses_are_asked_for_after_a_forfeit(war, battle, mob):
    field(battle, ORKS, mob)
    war.do(Forfeit(TAU, battle.number))
    assert step(battle, war.ann) == ""
    assert "Enter its losses" not in text_of(client_of(war.ann).get(at(war, "my-roster")))


def test_no_roster_is_asked_for_with_rosters_off(war, battle):
    type(war.campaign).objects.update(rosters=False)
    assert "roster" not in battle.read(war.ann).lower()


def test_the_army_page_leads_to_a_battle_that_has_no_roster_yet(war, battle, mob):
    def army():
        return text_of(client_of(war.ann).get(at(war, "my-roster")))

    field(battle, TAU, recruit(war, TAU))
    assert "Battle 1, for I-E5, is yet to be played. Pick its roster" in army()
    field(battle, ORKS, mob)
    assert "Pick its roster" not in army()


def test_the_picker_names_an_exception_until_a_unit_has_it(war, battle, mob):
    assert "exceptions are unused: Battlewagon: one unit is Basic." in battle.read(war.ann)
    recruit(war, ORKS, "Wagon", "support", 1, exception="transport")
    assert "exceptions are unused" not in battle.read(war.ann)


def test_suggested_souls_say_so_and_a_result_that_leaves_them_out_is_pointed_out(club):
    club.add_army("dark-eldar", "violet")
    club.play_until("attack")
    battle, mob = set_battle(club, 4, ORKS), recruit(club, ORKS)
    field(battle, ORKS, mob)
    assert "filled in from the losses" not in battle.read(club.ann)
    after(battle, ORKS, {mob: 4})
    assert "filled in from the losses" in battle.read(club.ann)
    battle.report(1, 0, attacker_ork_basic=6)
    assert "but the result gives" not in battle.read(club.ann)
    settle(battle)
    assert "worth 6 souls, but the result gives 0" in battle.read(club.ann)


def test_the_army_page_asks_for_the_losses_of_a_battle_that_was_played(war, battle, mob):
    field(battle, ORKS, mob)
    settle(battle)
    assert "Enter its losses" in text_of(client_of(war.ann).get(at(war, "my-roster")))


def test_reinforcements_for_a_voided_loss_are_shown_as_lapsed(war, battle, mob):
    field(battle, ORKS, mob)
    after(battle, ORKS, {mob: 6})
    settle(battle)
    assert "did not join" not in press(war.ann, mob, "reinforce", models=3)
    war.do(AmendResult(battle.number, None), reason="Never played")
    assert "3 did not join" in text_of(client_of(war.ann).get(mob.get_absolute_url()))


def test_a_link_can_fill_in_a_new_units_equipment(club):
    address = at(club, "roster-add", ORKS) + "?equipment=Night+shield"
    assert client_of(club.ann).get(address).context["form"]["equipment"].value() == "Night shield"
