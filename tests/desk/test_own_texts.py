import pytest
from django.urls import reverse

from campaign import journal
from campaign.engine.steps.turns import DeclareAttack
from campaign.journal import history
from magranax.export import copy_campaign, reuse_setup
from tests.cast import client_of
from tests.desk.forms import Form, at, last_entry, text_of
from tests.export.files import round_trip
from tests.reports.table import TAU, set_battle

MARKUP = "<script>alert(1)</script> [go](javascript:alert(1)) **Bold**"


def page(club):
    return Form(club.gm, at(club, "own-texts"))


def missions(*names, first=0):
    return {f"missions-{n}-name": name for n, name in enumerate(names, first)}


def table_of(campaign):
    return list(campaign.missions.values_list("number", "name"))


def assert_stays_text(html):
    assert "&lt;script&gt;alert(1)" in html and "<strong>Bold</strong>" in html
    assert "<script>alert" not in html and 'href="javascript' not in html


def test_the_welcome_is_on_the_invite_and_the_rules_in_the_rulebook(club):
    page(club).save(welcome=MARKUP, house_rules=MARKUP)
    assert last_entry(club).note == "Changed the welcome and the house rules."
    assert_stays_text(client_of(None).get(reverse("join", args=[club.campaign.invite])).text)
    for route in "setup", "rulebook":
        assert_stays_text(client_of(club.ann).get(at(club, route)).text)


def test_the_map_welcomes_a_player_until_their_first_battle(war):
    page(war).save(welcome="Tea is at eight.")
    set_battle(war)
    assert "Tea is at eight." in client_of(war.ann).get(at(war, "map")).text
    assert "Tea is at eight." not in client_of(war.bob).get(at(war, "map")).text


def test_a_battle_gets_its_mission_in_the_briefing_and_the_chronicle(war):
    page(war).save(missions("<b>Ambush</b>") | {"missions-0-text": MARKUP})
    battle = set_battle(war)
    page(war).save(missions("Siege"))
    html = client_of(war.ann).get(battle.url).text
    assert_stays_text(html)
    assert "&lt;b&gt;Ambush" in html and "Dawn Assault" not in html
    assert "is “&lt;b&gt;Ambush&lt;/b&gt;”." in client_of(war.ann).get(at(war, "log")).text
    war.campaign.refresh_from_db()
    assert history.mismatches(war.campaign) == []


def test_a_rewind_cannot_fish_for_another_mission(war):
    for first in range(0, 36, 6):
        page(war).save(missions(*(f"Mission {first + n}" for n in range(6)), first=first))
    assert "Add a mission" not in page(war).text
    first = set_battle(war).row.table_mission
    journal.rewind(war.campaign, war.gm, war.campaign.last_entry - 1, "Again")
    war.do(DeclareAttack(TAU, "I-E5"))
    assert war.campaign.attacks.get(undone=False).table_mission == first is not None


def test_removing_a_mission_closes_the_gap_and_an_untouched_page_logs_nothing(club):
    page(club).save(missions("Ambush", "", "Ford", "Siege"), house_rules="One\r\nTwo")
    page(club).save({"missions-1-DELETE": "on"})
    assert table_of(club.campaign) == [(1, "Ambush"), (2, "Siege")]
    before = last_entry(club)
    page(club).save(house_rules="One\r\nTwo")
    assert last_entry(club) == before


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"welcome": "x" * 2001}, "at most 2000 characters"),
        ({"missions-0-text": "No name"}, "Give this mission a name"),
        ({"missions-TOTAL_FORMS": 37}, "at most 36 missions"),
    ],
)
def test_bad_input_is_refused_and_nothing_typed_is_lost(club, values, reason):
    response = page(club).send(values, house_rules="Painted armies only")
    assert response.status_code == 422
    assert reason in text_of(response) and "Painted armies only" in response.text
    assert "Painted armies only" not in page(club).text


def test_an_old_page_does_not_undo_another_gms_edit_unawares(club):
    old, older = page(club), page(club)
    page(club).save(missions("Ambush"), welcome="Hello")
    old.save(house_rules="No dice towers")
    club.campaign.refresh_from_db()
    assert (club.campaign.welcome, table_of(club.campaign)) == ("Hello", [(1, "Ambush")])
    warned = older.send(welcome="Hail")
    assert "Someone changed the welcome" in text_of(warned)
    older.feed(warned.text)
    older.save(welcome="Hail")
    assert last_entry(club).note == "Changed the welcome."


def test_the_texts_are_exported_copied_and_reused(club, stranger):
    page(club).save(missions("Ambush", "Ford"), welcome="Hello", house_rules="No dice towers")
    club.campaign.refresh_from_db()
    for made in (
        round_trip(club.campaign, stranger),
        copy_campaign(club.campaign, stranger),
        reuse_setup(club.campaign, stranger, "Next"),
    ):
        assert (made.welcome, made.house_rules) == ("Hello", "No dice towers")
        assert table_of(made) == [(1, "Ambush"), (2, "Ford")]
