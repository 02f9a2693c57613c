import re
from html import unescape

import pytest
from django.http import QueryDict
from django.urls import reverse

import rulesets
from campaign.web import charts

HTMX = {"HX-Request": "true"}
ATTACK = "/odds/vengis-9/"
# Four shots that each kill one time in four.
SHOTS = "a1.models=4&a1.skill=4&a1.strength=4&t.models=4&t.toughness=4"
ODD_NAME = "T'au <Ø> & @everyone"


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def after(client, query, action, page=ATTACK):
    response = client.get(f"{page}?{query}&do={action}", headers=HTMX)
    assert response["HX-Retarget"] == "#question"
    return QueryDict(response["HX-Replace-Url"].partition("?")[2])


def test_every_page_can_be_reached_without_signing_in_and_starts_with_an_answer(client):
    waiting, seen = [reverse("odds")], set()
    while waiting:
        if (address := waiting.pop()) not in seen:
            seen.add(address)
            response = client.get(address)
            assert response.status_code == 200 and "data-invalid" not in response.text, address
            waiting += map(unescape, re.findall(r'href="(/odds/[^"]*)"', response.text))
    for slug, ruleset in rulesets.RULESETS.items():
        assert {reverse("odds-test", args=[slug, test.slug]) for test in ruleset.tests} <= seen
        assert {
            reverse("odds-builder", args=[slug, each.slug]) for each in ruleset.builders
        } <= seen


@pytest.mark.parametrize("page", ["chess/", "eragorn/tests/x/", "eragorn/build/x/"])
def test_what_a_rule_set_lacks_is_not_found(client, page):
    assert client.get(f"/odds/{page}").status_code == 404


def test_the_attack_page_gives_the_figures_the_table_and_the_steps(client):
    text = words(client.get(f"{ATTACK}?{SHOTS}&a.points=50"))
    assert "Mean slain 1.00 Wipe-out 0.4%" in text
    assert "Slain for 100 points 2.00" in text
    assert "0 31.6% 100% 1 42.2% 68.4%" in text
    assert "Hits on 4+: BS 4+" in text


def test_the_attack_page_says_what_it_leaves_out(client):
    _, _, left_out = words(client.get("/odds/magranax/")).partition("What this leaves out")
    assert "Vehicle armour" in left_out and "Range and line of sight" in left_out


def test_typing_gets_the_answer_alone_and_an_address_that_gives_it_again(client):
    response = client.get(
        f"{ATTACK}?{SHOTS}&a1.ap=0&a1.name=&situation=overwatch&do=", headers=HTMX
    )
    assert response["HX-Replace-Url"] == f"{ATTACK}?{SHOTS}&situation=overwatch"
    assert "<input" not in response.text and "HX-Request" in response["Vary"]
    assert words(response) in words(client.get(response["HX-Replace-Url"]))


def test_loadouts_are_compared_side_by_side(client):
    text = words(client.get(f"{ATTACK}?{SHOTS}&b1.models=2&b1.skill=4&b1.strength=4&b.points=10"))
    assert "Mean slain 1.00 0.50" in text and "Slain for 100 points – 5.00" in text


def test_weapons_and_loadouts_are_added_and_removed(client):
    assert after(client, SHOTS, "add:a")["a2.strength"] == "4"
    assert after(client, f"{SHOTS}&a2.strength=9", "remove:a1")["a1.strength"] == "9"
    assert after(client, SHOTS, "compare")["b1.models"] == "4"
    left = after(client, f"{SHOTS}&b1.strength=9", "remove:a")
    assert left["a1.strength"] == "9" and "b1.models" not in left


def test_picking_a_weapon_keeps_its_wielder_and_ticks_melee(client):
    query = f"{SHOTS}&a1.user_strength=4&a1.rules=bolt&a1.rules=shock-assault"
    picked = after(client, query, "pick:a1:power-fist")
    assert (picked["a1.models"], picked["a1.strength"], picked["a.situation"]) == (
        "4",
        "×2",
        "melee",
    )
    assert set(picked.getlist("a1.rules")) == {"power-weapon", "unwieldy", "shock-assault"}


def test_picking_blades_for_one_loadout_leaves_the_other_shooting(client):
    query = f"{SHOTS}&b1.strength=4&situation=light-cover"
    picked = after(client, query, "pick:b:bloodclaws-melee")
    assert picked["b.situation"] == "melee" and picked.getlist("situation") == ["light-cover"]
    text = words(client.get(f"{ATTACK}?{picked.urlencode()}"))
    assert "Hits on 5+: BS 4+, −1 for cover" in text and "Hits on 3+: WS 3+" in text


def test_melee_in_the_shared_situation_is_ticked_for_every_loadout(client):
    both = after(client, f"{SHOTS}&situation=melee&situation=charging", "compare")
    assert both["a.situation"] == both["b.situation"] == "melee"
    assert both.getlist("situation") == ["charging"]


def test_a_unit_that_has_outgrown_its_points_is_pointed_out(client):
    picked = after(client, SHOTS, "pick:a:fire-dragons-shooting").dict()
    assert "is the price of" not in words(client.get(ATTACK, picked))
    picked["a1.models"] = "10"
    assert "50 points is the price of 5 models" in words(client.get(ATTACK, picked))
    assert "is the price of" not in words(client.get(ATTACK, picked | {"a.points": "100"}))


def test_buttons_work_without_scripts(client):
    response = client.get(f"{ATTACK}?{SHOTS}&do=pick:t:avatar")
    assert response.status_code == 302 and "t.wounds=8" in response.url


def test_a_roll_has_an_address_that_shows_the_same_dice(client):
    address = client.get(f"{ATTACK}?{SHOTS}&do=roll:a").url
    first, again = (re.findall(r"rolled \d", client.get(address).text) for _ in range(2))
    assert len(first) >= 4 and first == again


def test_bad_input_is_named_in_the_pages_words_and_stays_in_its_box(client):
    response = client.get(f"{ATTACK}?{SHOTS}&a2.strength=4&a2.attacks=9999999d6")
    assert "Attacker, weapon 2, Attacks : “9999999d6” can come to more" in words(response)
    assert 'name="a2.attacks" value="9999999d6"' in " ".join(response.text.split())


def test_an_emptied_box_shows_what_it_counts_as(client):
    response = client.get(f"{ATTACK}?{SHOTS}&a1.damage=")
    assert 'name="a1.damage" value="" placeholder="1"' in " ".join(response.text.split())


def test_a_name_stays_text(client):
    query = QueryDict(SHOTS).dict() | {"a1.name": ODD_NAME, "roll": "a"}
    for response in (
        client.get(ATTACK, query),
        client.get("/odds/total-realism/fight/", {"a.name": ODD_NAME}),
        client.get("/odds/eragorn/build/warriors/", {"name": ODD_NAME}),
    ):
        assert ODD_NAME in words(response) and "<Ø>" not in response.text


def test_the_fight_page_says_who_wins_and_what_it_leaves_out(client):
    text = words(client.get("/odds/total-realism/fight/?a.initiative=4&b.models=1"))
    # The first strikes first, and each blow kills one time in four: 1/4 / (1 - 9/16).
    assert "First side to win 57.1%" in text and "break tests" in text


def test_the_reference_is_searched(client):
    text = words(client.get("/odds/total-realism/reference/?q=long+rifle"))
    assert "Long rifle 30 40 / 20" in text and "Javelin" not in text
    assert "Nothing here mentions" in words(client.get("/odds/eragorn/reference/?q=boltgun"))


def test_a_builder_offers_its_unit_to_the_roster_that_sent_the_player(client):
    listing = client.get("/odds/magranax/build/?roster=war/3")
    assert 'href="/odds/vengis-9/build/bloodclaws/?roster=war/3"' in listing.text
    response = client.get("/odds/vengis-9/build/bloodclaws/?roster=war/3&models=7", headers=HTMX)
    added = reverse("roster-add", args=["war", 3])
    assert f"{added}?name=Bloodclaws&role=basic&models=7&points=105" in unescape(response.text)
    assert re.search(r"equipment=[^\s>]*Astartes\+chainsword", response.text)
    assert response["HX-Replace-Url"].endswith("roster=war%2F3")
    assert "my roster" not in words(client.get("/odds/vengis-9/build/avatar/?roster=//x"))


def test_a_chance_is_never_rounded_to_certainty():
    shown = [charts.percent(each) for each in (0, 1e-6, 0.5, 0.99999, 1)]
    assert shown == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


def test_a_bar_is_not_labelled_certain_unless_it_is():
    svg = charts.bars("Slain", "abc", [charts.Series("Orks", [1, 0.998, 0.5])], shares=True)
    assert re.findall(r'font-size="11">([^<]*)', svg) == ["100%", "&gt;99%", "50%"]


def test_bars_are_as_tall_as_their_values():
    svg = charts.bars("Hexes", "abc", [charts.Series("Orks", [10, 5, 0])])
    heights = [float(each) for each in re.findall(r'<rect [^>]*height="([\d.]+)"', svg)]
    assert heights == [2 * heights[1], heights[1], 0] and heights[1] > 0


def test_a_cause_that_reads_on_from_its_field_has_no_colon(client):
    assert "Target, Defence is missing." in words(client.get("/odds/eragorn/?a1.strength=3"))


def test_a_builder_says_what_its_odds_leave_out(client):
    text = words(client.get("/odds/vengis-9/build/grey-hunters/?special=meltagun"))
    assert "no profile for: Boltgun, Meltagun." in text
    assert "no profile" not in words(client.get("/odds/vengis-9/build/bloodclaws/"))
