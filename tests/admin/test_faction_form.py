import pytest
from playwright.sync_api import expect

from campaign.models import Campaign
from tests.browser import assert_accessible, sign_in
from tests.cast import make_club
from tests.desk.forms import Form, admin_url, last_entry, list_url, text_of


def aims(club, slug):
    return [each.aim for each in club.campaign.factions.get(slug=slug).objectives.all()]


def abilities(club, slug):
    return {each.key: each.number for each in club.campaign.factions.get(slug=slug).abilities}


def test_by_points_a_name_is_enough_and_another_faction_can_follow(club):
    Campaign.objects.update(victory="points")
    add = list_url(club, "faction", "add")
    assert Form(club.gm, add).save(name="Elves", _addanother="").url == add
    assert (aims(club, "elves"), abilities(club, "elves")) == ([], {})


def test_an_objective_is_added_and_removed_by_its_tick(club):
    Form(club.gm, list_url(club, "faction", "add")).save(name="Elves", has_secondary=None)
    assert aims(club, "elves") == ["primary"]
    Form(club.gm, admin_url(club, "faction", "elves")).save(has_primary=None, has_secondary="on")
    assert aims(club, "elves") == ["secondary"]
    assert "primary objective removed; secondary objective added" in last_entry(club).note


def test_an_objective_that_is_being_played_stays(war):
    response = Form(war.gm, admin_url(war, "faction", "orks")).send(has_primary=None)
    assert "This objective stays, as Orks plays it." in text_of(response)


def test_without_scripts_saving_adds_the_picked_ability(club):
    Form(club.gm, list_url(club, "faction", "add")).save(name="Elves", add_ability="fortify")
    Form(club.gm, admin_url(club, "faction", "elves")).save(add_ability="always_attacker")
    assert abilities(club, "elves") == {"fortify": 5, "always_attacker": 1}


def test_another_setting_is_offered_only_what_works_in_it(club):
    Campaign.objects.update(use_lore=False, use_counters=False, use_choices=False, rosters=False)
    offered = Form(club.gm, list_url(club, "faction", "add")).data
    assert "depth" in offered and not {"fortify", "species", "elites"} & set(offered)
    Form(club.gm, admin_url(club, "faction", "imperial-guard")).save(barrages=None)
    left = abilities(club, "imperial-guard")
    assert "barrages" not in left and left["fortify"] == 5


@pytest.mark.browser
def test_abilities_are_added_from_the_list_and_removed(page, live_server):
    club = make_club()
    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + list_url(club, "faction", "add"))
    rows = page.locator(".ability:visible")
    expect(rows).to_have_count(0)
    for key in "fortify", "fleet_of_foot", "depth":
        page.get_by_label("Add an ability").select_option(key)
    page.get_by_label("Fortify", exact=True).fill("15")
    page.get_by_label("Name", exact=True).fill("Orks")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("There is already a faction called Orks.")).to_be_visible()
    expect(rows).to_have_count(3)
    assert_accessible(page)
    page.locator("[data-ability=depth]").get_by_role("button", name="Remove").click()
    page.get_by_label("Name", exact=True).fill("Elves")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Added the faction Elves.")).to_be_visible()
    assert abilities(club, "elves") == {"fortify": 15, "fleet_of_foot": 1}
