"""Units go from a builder to a roster, and from a battle's page back to the odds."""

import re
from html import unescape

import pytest

from battles.odds import recipes
from tests.cast import client_of, shared_club
from tests.desk.forms import Form, at, text_of
from tests.odds.test_pages import after, words
from tests.reports.table import ORKS, TAU, set_battle
from tests.rosters.barracks import field, recruit
from tests.rosters.test_import_page import imported, preview

CUBS = "vengis-9/bloodclaws?models=8&leader_melee=power-fist"
DRAGONS = "vengis-9/fire-dragons?models=6"


@pytest.fixture
def club(db):
    club = shared_club(rosters=True)
    club.campaign.ruleset = "magranax"
    club.campaign.save(update_fields=["ruleset"])
    return club


@pytest.fixture
def battle(club, war):
    """Bob's Tau attack Ann's Orks. Ann's roster is in, with eight Bloodclaws now down to six."""
    battle = set_battle(club)
    cubs = recruit(club, ORKS, "Cubs <b>", full_strength=6, points=90, recipe=CUBS)
    field(battle, ORKS, cubs, recruit(club, ORKS, "Grots"))
    return battle


def link(response, label):
    return unescape(re.search(rf'href="([^"]*)">(?:(?!</a>).)*{label}', response.text, re.S)[1])


def through_the_builder(club, builder):
    address = f"/odds/{builder}&roster={club.campaign.slug}/{ORKS}"
    Form(club.ann, link(client_of(club.ann).get(address), "Add to my roster")).save()
    return club.campaign.units.get()


def test_a_roster_remembers_how_its_unit_was_built(club):
    unit = through_the_builder(club, CUBS.replace("/", "/build/").replace("?", "/?"))
    assert unit.recipe == CUBS
    Form(club.ann, at(club, "unit-edit", unit.number)).save(name="Cubs")
    assert club.campaign.units.get().recipe == CUBS


def test_the_odds_name_the_wargear_that_they_leave_out(club, battle):
    recipe = "vengis-9/grey-hunters?models=5&special=meltagun"
    field(battle, TAU, recruit(club, TAU, "Old Wolves", full_strength=5, recipe=recipe))
    ann = client_of(club.ann)
    attack = ann.get(link(ann.get(battle.url), "Odds of an attack"))
    assert "no profile for: Old Wolves (Boltgun, Meltagun)." in words(attack)


def test_the_odds_open_with_the_viewers_unit_against_the_enemys(club, battle):
    field(battle, TAU, recruit(club, TAU, "Dragons", full_strength=6, points=60, recipe=DRAGONS))
    ann = client_of(club.ann)
    page = ann.get(battle.url)
    attack = ann.get(link(page, "Odds of an attack"))
    assert attack.request["PATH_INFO"] == "/odds/vengis-9/" and "<b>," not in attack.text
    picked = re.findall(
        r'<option value="" selected>([^<]*)', unescape(attack.text).replace("<b>", "")
    )
    assert picked == ["Cubs , shooting", "Bolt pistol", "Dragons"]
    assert "type their stats yourself: Grots." in words(attack)

    path, _, query = link(page, "Odds of a fight").partition("?")
    form = after(ann, query, "add:ag", path)
    assert (form["a1.models"], form["a2.name"], form["b1.models"]) == ("5", "Power fist", "6")
    assert form["battle"] == f"{club.campaign.slug}/{battle.number}"


def test_units_of_one_name_can_each_be_picked(club, battle):
    twins = [recruit(club, TAU, "Fire Dragons", full_strength=n, recipe=DRAGONS) for n in (5, 6)]
    field(battle, TAU, *twins)
    query, ann = f"battle={club.campaign.slug}/{battle.number}", client_of(club.ann)
    forms = [after(ann, query, f"pick:t:unit-0-{unit.number}") for unit in twins]
    assert [form["t.models"] for form in forms] == ["5", "6"]
    assert len({"Fire Dragons", *(form["t.name"] for form in forms)}) == 3


def test_a_roster_that_is_still_secret_is_not_listed(club, battle, client):
    address = f"/odds/vengis-9/?battle={club.campaign.slug}/{battle.number}"
    assert "Cubs" in words(client_of(club.ann).get(address))
    for visitor in (client_of(club.bob), client):
        text = words(visitor.get(address))
        assert "Cubs" not in text and "Grots" not in text and "Mean slain" in text
    assert "/odds/vengis-9/" not in client_of(club.bob).get(battle.url).text


@pytest.mark.parametrize("battle_named", ["nowhere/1", "{}/999", "{}/", "<x>"])
def test_a_battle_that_is_not_there_gives_the_ordinary_odds(club, battle_named):
    query = {"battle": battle_named.format(club.campaign.slug)}
    assert "Mean slain" in words(client_of(club.ann).get("/odds/magranax/", query))


@pytest.mark.parametrize(
    "recipe", ["", "chess/pawn?", "vengis-9", "vengis-9/pawn?", "vengis-9/bloodclaws?models=99"]
)
def test_a_recipe_that_makes_no_unit_is_not_kept(club, recipe):
    assert recipes.build(recipe) is None
    Form(club.ann, at(club, "roster-add", ORKS)).save(name="Mob", points=10, recipe=recipe)
    assert club.campaign.units.get().recipe == ""


def test_built_warp_spiders_are_doubled_once(club):
    assert through_the_builder(club, "magranax/build/warp-spiders/?points=22").points == 220


@pytest.mark.parametrize(("answer", "points"), [("double", 220), ("keep", 110)])
def test_typed_warp_spiders_are_asked_about(club, answer, points):
    form, typed = (
        Form(club.ann, at(club, "roster-add", ORKS)),
        {"name": "Warp Spiders", "points": 110},
    )
    assert "Choose whether to double" in text_of(form.send(**typed))
    form.save(**typed, doubling=answer)
    assert club.campaign.units.get().points == points


def test_imported_warp_spiders_are_doubled_only_under_the_campaigns_own_rules(club):
    text = "Troops\n5x Warp Spiders (110 pts)\n10x Guardians (80 pts)"
    preview(club, text=text).save()
    assert [unit[3] for unit in imported(club)] == [220, 80]
    club.campaign.ruleset = "vengis-9"
    club.campaign.save(update_fields=["ruleset"])
    assert "twice" not in preview(club, text=text).text
