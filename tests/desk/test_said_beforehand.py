"""A page says what else its edit changes, or leaves alone, before the edit is made."""

from campaign.engine.corrections import CorrectObjective, ObjectiveState
from campaign.engine.factions import Aim
from tests.cast import client_of
from tests.desk.forms import Form, admin_url, text_of


def test_the_faction_form_names_the_marks_that_go_with_its_blessings(club):
    club.add_seat("chaos", "red", name="World Eaters")
    club.campaign.players.filter(number=4).update(god="khorne")
    form = Form(club.gm, admin_url(club, "faction", "chaos"))
    assert "Unticking this removes the mark of World Eaters (Khorne)" in form.text


def test_the_objective_form_names_the_stages_that_stay_complete(war):
    address = admin_url(war, "objective", "orks", "primary")
    assert "has completed" not in Form(war.gm, address).text
    war.do(CorrectObjective(2, Aim.PRIMARY, ObjectiveState.COMPLETE))
    assert "Orks has completed stage" in Form(war.gm, address).text


def test_deleting_a_faction_names_its_objectives(club):
    page = client_of(club.gm).get(admin_url(club, "faction", "eldar", page="delete"))
    assert "objectives, backstory and force list are deleted" in text_of(page)
