"""Picking units and weapons, as the page's lists send them."""

import re
from html import unescape

import pytest
from django.http import HttpResponse, QueryDict

import rulesets
from battles.odds import pages
from tests.odds.test_pages import ATTACK, HTMX, SHOTS, after, words

# WS, BS and the pack leader's extra attack, from the datasheets.
VENGIS = {
    "avatar": (2, 2, [5]),
    "fire-dragons": (3, 3, [1] * 5),
    "bloodclaws": (3, 4, [1, 1, 1, 1, 2]),
    "grey-hunters": (3, 3, [1, 1, 1, 1, 2]),
}
UNITS = [(slug, unit) for slug, each in rulesets.RULESETS.items() for unit in each.attackers]


@pytest.fixture
def pick(client, monkeypatch):
    """Picks through the page, without the cost of drawing it. Gives the form and its answer."""
    drawn = {}

    def render(request, template, context):
        drawn.clear()
        drawn.update(context)
        return HttpResponse()

    monkeypatch.setattr(pages, "render", render)

    def pick(slug, query, action):
        picked = after(client, query, action, f"/odds/{slug}/")
        assert "problem" not in drawn, (action, drawn["problem"])
        return picked, drawn["answers"][0].attack.volleys

    return pick


def each_model(form, key, default):
    rows = [f"a{n}" for n in range(1, 13) if f"a{n}.models" in form]
    return [form.get(f"{r}.{key}", default) for r in rows for _ in range(int(form[f"{r}.models"]))]


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "unit"), UNITS)
def test_every_unit_takes_every_weapon_with_the_skill_and_mode_for_it(pick, slug, unit):
    ruleset = rulesets.get(slug)
    start, _ = pick(slug, "", f"pick:a:{unit}")
    for weapon, preset in ruleset.weapon.presets.items():
        form, volleys = pick(slug, start.urlencode(), f"pick:a1:{weapon}")
        melee = weapon in ruleset.melee_weapons
        assert (form.get("a.situation") == "melee") == melee, weapon
        assert form["a1.name"] == preset["name"]
        assert len(each_model(form, "name", "")) == len(each_model(start, "name", ""))
        if slug.startswith("vengis"):
            ws, bs, attacks = VENGIS[unit.rpartition("-")[0]]
            assert set(each_model(form, "skill", "3")) == {str(ws if melee else bs)}, weapon
            if melee:
                assert each_model(form, "attacks", "1") == [str(n) for n in attacks], weapon
            named = {each["name"]: s for s, each in ruleset.weapon.presets.items()}
            assert {named[each.name] in ruleset.melee_weapons for each in volleys} == {melee}
        elif not melee:
            assert any(line.startswith("Hits") for line in volleys[0].steps), weapon
            assert "zaroc" not in form.getlist("a1.rules")


@pytest.mark.slow
@pytest.mark.parametrize("slug", rulesets.RULESETS)
def test_every_weapon_sets_the_mode_of_a_loadout_that_is_no_unit(pick, slug):
    ruleset = rulesets.get(slug)
    form, _ = pick(slug, "", "own:a")
    form = form.copy()
    form["a1.user_strength"] = "3"
    for weapon in ruleset.weapon.presets:
        form, _ = pick(slug, form.urlencode(), f"pick:a1:{weapon}")
        assert (form.get("a.situation") == "melee") == (weapon in ruleset.melee_weapons), weapon


def test_a_shooting_unit_given_its_own_blades_is_that_unit_in_melee(client):
    shooting = after(client, SHOTS, "pick:a:bloodclaws-shooting").urlencode()
    blades, usual = (
        after(client, shooting, do) for do in ("pick:a1:chainsword", "pick:a:bloodclaws-melee")
    )
    assert {k: set(v) for k, v in blades.lists()} == {k: set(v) for k, v in usual.lists()}


def test_a_changed_size_is_kept_when_the_kind_of_attack_changes(client):
    form = after(client, SHOTS, "pick:a:bloodclaws-shooting").copy()
    form["a1.models"] = "8"
    picked = after(client, form.urlencode(), "pick:a1:power-sword")
    assert each_model(picked, "attacks", "1") == ["1"] * 7 + ["2"]


@pytest.mark.parametrize(
    ("built", "weapon", "skill"),
    [
        ("vengis-9/build/bloodclaws/?name=Cubs", "chainsword", "3"),
        ("total-realism/build/regiment/?missile=longbow&weapon_skill=5", "greatsword", "5"),
    ],
)
def test_a_built_unit_changes_skill_too(client, built, weapon, skill):
    link = re.search(r'href="([^"]*)">Its shooting odds', client.get(f"/odds/{built}").text)
    page, _, query = unescape(link[1]).partition("?")
    picked = after(client, query, f"pick:a1:{weapon}", page)
    assert (picked.get("a1.skill", "3"), picked["a.situation"]) == (skill, "melee")


def test_ticking_melee_gives_a_unit_its_melee_weapons_and_skill_and_keeps_its_size(client):
    form = after(client, SHOTS, "pick:a:bloodclaws-shooting").copy()
    form["a1.models"], form["a.situation"] = "8", "melee"
    ticked = after(client, form.urlencode(), "kind:a").copy()
    assert set(each_model(ticked, "name", "")) == {"Astartes chainsword"}
    assert each_model(ticked, "skill", "3") == ["3"] * 8
    assert each_model(ticked, "attacks", "1") == ["1"] * 7 + ["2"]
    del ticked["a.situation"]
    unticked = after(client, ticked.urlencode(), "kind:a")
    assert (unticked["a1.name"], unticked["a1.skill"]) == ("Bolt pistol", "4")


def test_ticking_melee_changes_a_built_unit_but_not_stats_that_were_typed(client):
    built = client.get("/odds/magranax/build/squad/?weapon_skill=5&ballistic_skill=2&attacks=3")
    link = re.search(r'href="([^"]*)">Its shooting odds', built.text)
    page, _, query = unescape(link[1]).partition("?")
    ticked = after(client, f"{query}&a.situation=melee", "kind:a", page)
    assert (ticked["a1.skill"], ticked["a1.attacks"]) == ("5", "3")
    typed = after(
        client, "a1.skill=2&a1.strength=6&t.toughness=3&a.situation=melee", "kind:a", page
    )
    assert (typed["a1.skill"], typed["a1.strength"], typed["a.situation"]) == ("2", "6", "melee")


def test_your_own_forgets_the_preset(client):
    form = QueryDict(SHOTS)
    for action in ("pick:a:fire-dragons-shooting", "pick:t:avatar"):
        form = after(client, form.urlencode(), action)
    offered = client.get(f"{ATTACK}?{form.urlencode()}").text
    assert re.findall(r'value="(own:\w+)"', offered) == ["own:a", "own:a1", "own:t"]

    weapon = after(client, form.urlencode(), "own:a1")
    assert not {"a1.name", "a1.ap", "a1.damage"} & set(weapon) and weapon["a1.models"] == "5"
    assert set(weapon.getlist("a1.rules")) == {"ancient-doom", "assured-destruction"}
    unit = after(client, form.urlencode(), "own:a")
    assert not {"a.name", "a.points", "a1.name", "a1.rules"} & set(unit)
    target = after(client, form.urlencode(), "own:t")
    assert {key for key in target if key.startswith("t.")} == {"t.models", "t.toughness"}


@pytest.mark.parametrize("slug", rulesets.RULESETS)
def test_your_own_side_still_has_an_answer(client, slug):
    page = f"/odds/{slug}/fight/"
    form = after(client, "", "own:a", page)
    assert "First side to win" in words(client.get(f"{page}?{form.urlencode()}"))


FIGHT = "/odds/vengis-9/fight/"


def test_a_fight_between_two_of_one_unit_names_each_side(client):
    response = client.get(f"{FIGHT}?do=pick:b:bloodclaws", headers=HTMX)
    assert "Bloodclaws (first side) to win" in words(response)
    assert "Bloodclaws (second side) to win" in words(response)


def test_a_sides_guns_come_with_it_and_can_be_changed_removed_and_added(client):
    form = after(client, "fire=overwatch", "pick:b:fire-dragons", FIGHT)
    assert (form["bg1.name"], form["bg1.models"]) == ("Fusion gun", "")
    assert after(client, form.urlencode(), "pick:bg1:firepike", FIGHT)["bg1.name"] == "Firepike"
    assert "ag1.name" in after(client, form.urlencode(), "remove:a1", FIGHT)
    unarmed = after(client, form.urlencode(), "remove:bg1", FIGHT).urlencode()
    refused = client.get(f"{FIGHT}?{unarmed}")
    assert "Second side, Guns are needed" in words(refused)
    assert 'href="#in-bg"' in refused.text and 'id="in-bg"' in refused.text
    assert after(client, unarmed, "add:bg", FIGHT)["bg1.models"] == ""


@pytest.mark.parametrize("models", [3, 8])
def test_a_sides_guns_follow_its_number_of_models(client, models):
    form = after(client, "fire=overwatch", "pick:b:fire-dragons", FIGHT).dict()
    form |= {"b1.models": models, "fire": "overwatch"}
    assert f"{models} × Fusion gun, before the charge" in words(client.get(FIGHT, form))
