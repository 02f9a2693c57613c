import re

import pytest
from playwright.sync_api import expect

from campaign.data.presets import SEASON
from campaign.engine.state.settings import SETTINGS
from tests.browser import assert_accessible, sign_in
from tests.cast import client_of, make_club
from tests.desk.forms import Form, admin_url, last_entry, text_of


def row(page, name):
    """The text of one setting's row."""
    html = re.split(r'<div class="setting |</details>', page.split(f'data-field="{name}">')[1])[0]
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def test_a_setting_gives_its_unit_and_the_usual_value_of_the_campaigns_preset(db):
    club = make_club(preset=SEASON, major_margin=5)
    page = Form(club.gm, admin_url(club, "campaign")).text
    assert row(page, "appraisal_every").startswith("Turns between appraisals turns After")
    assert row(page, "appraisal_every").endswith("rule 3.6 Usual: 2 turns")
    assert row(page, "minor_margin").endswith("Usual: 1 victory point")
    assert row(page, "attacked_limit").endswith("Usual: no limit")
    assert row(page, "by_nights").endswith("Usual: on")
    assert "A lead of 5 is a major victory" in page
    assert re.findall(r"(\d+) differs? from the usual", page) == ["1"]


def test_every_setting_links_to_a_rule_that_the_rulebook_has(club):
    page = Form(club.gm, admin_url(club, "campaign")).text
    assert all("rule " in row(page, name) for name in SETTINGS)
    links = re.findall(r'href="([^"]*)#(rule-[\d.]+)"', page)
    books = {url: client_of(club.gm).get(url).text for url in dict(links)}
    assert [rule for url, rule in links if f'id="{rule}"' not in books[url]] == []


@pytest.mark.parametrize("typed", ["", "0", "-3", "2.5", "three", "51", "9" * 30])
def test_a_wrong_number_unfolds_its_group_and_says_which_numbers_would_do(club, typed):
    page = text_of(Form(club.gm, admin_url(club, "campaign")).send(appraisal_every=typed))
    assert "Enter a whole number from 1 to 50." in row(page, "appraisal_every")
    assert re.findall(r'group" open>.*?<b>(.*?)</b>', page) == ["Turns"]


def test_a_gm_finds_a_setting_by_a_word_and_changes_it(new_context, live_server):
    club = make_club()
    page = new_context(viewport={"width": 390, "height": 800}).new_page()
    sign_in(page, live_server, club.gm.user)
    page.goto(live_server.url + admin_url(club, "campaign"))
    page.get_by_label("Find a setting").fill("Underdog")
    expect(page.locator(".setting:visible")).to_have_count(1)
    page.get_by_label("Extra points for the underdog").check()
    page.get_by_label("Find a setting").fill("")
    expect(page.get_by_label("List of sizes", exact=True)).to_be_hidden()
    page.get_by_label("Size of each game").select_option("list")
    page.get_by_label("List of sizes", exact=True).fill("500, 750")
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The points for each turn come from your list.")).to_be_visible()
    assert "underdog turned on" in last_entry(club).note
    assert club.game.settings.sizes_by_turn == (500, 750)
