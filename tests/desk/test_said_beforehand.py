"""A page says what else its edit changes, or leaves alone, before the edit is made."""

from campaign.engine.abilities.greater_good import GiveUpHex
from campaign.engine.battle.reports import Void
from campaign.engine.corrections import CorrectObjective, ObjectiveState
from campaign.engine.state.factions import Aim
from campaign.engine.steps.start import Withdraw
from tests.cast import client_of
from tests.desk.forms import Form, admin_url, at, text_of
from tests.reports.table import set_battle
from tests.rosters.barracks import recruit


def test_the_faction_form_names_the_marks_that_go_with_its_blessings(club):
    club.add_army("chaos", "red", name="World Eaters")
    club.campaign.armies.filter(number=4).update(god="khorne")
    form = Form(club.gm, admin_url(club, "faction", "chaos"))
    assert "Removing this removes the mark of World Eaters (Khorne)" in form.text


def test_the_objective_form_names_the_stages_that_stay_complete(war):
    address = admin_url(war, "objective", "orks", "primary")
    assert "has completed" not in Form(war.gm, address).text
    war.do(CorrectObjective(2, Aim.PRIMARY, ObjectiveState.COMPLETE))
    assert "Orks has completed stage" in Form(war.gm, address).text


def test_deleting_a_faction_names_its_objectives(club):
    page = client_of(club.gm).get(admin_url(club, "faction", "eldar", page="delete"))
    assert "is deleted with it, its objectives too" in text_of(page)


def test_removing_an_army_names_the_roster_that_goes_with_it(club):
    recruit(club, 2)
    for who, address in ((club.gm, at(club, "armies")), (club.ann, at(club, "army", 2))):
        assert "roster of 1 unit is deleted for good" in text_of(client_of(who).get(address))


def test_handing_over_names_the_standing_orders_that_end(club):
    club.campaign.armies.filter(number=2).update(no_moves=True)
    assert "its standing orders" in text_of(client_of(club.gm).get(at(club, "armies")))


def test_a_hex_given_up_for_a_battle_is_said_to_stay_lost_before_and_after_a_void(war):
    battle = set_battle(war)
    hex = next(hex.id for hex in war.game.hexes_of(3) if hex.id not in war.game.locked)
    war.do(GiveUpHex(3, battle.number, hex))
    lost, address = (
        f"{hex} was given up for this battle, and stays lost",
        at(war, "battle", battle.number),
    )
    assert lost in text_of(client_of(war.gm).get(address))
    war.do(Void(battle.number))
    page = text_of(client_of(war.bob).get(address))
    assert lost in page and "was given back" not in page
    assert war.game.hex(hex).owner is None


def test_granting_a_stage_is_told_by_its_number(club):
    club.add_army("chaos", "red")
    club.play_until("attack")
    form = Form(club.gm, f"{at(club, 'correct', 'objective')}?objective=4+primary")
    form.save(stages=[1, 2], reason="Done on paper")
    assert "stages 1 and 2 are complete" in text_of(client_of(club.ann).get(at(club, "chronicle")))


def test_a_rewind_says_that_a_late_joiner_may_lose_its_colour(war):
    before = war.campaign.last_entry
    war.do(Withdraw(2))
    war.add_army("eldar", "green")
    page = client_of(war.gm).get(at(war, "rewind", before))
    assert "Eldar has the colour that Orks had" in text_of(page)
