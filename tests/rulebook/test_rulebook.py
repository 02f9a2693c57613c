import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.template import Context, Template
from django.utils.html import strip_tags

import campaign
from campaign import journal
from campaign.data.factions import ORKS
from campaign.data.presets import PRESETS
from campaign.engine.battle.tiles import count_tiles
from campaign.lobby.creating import save_faction
from campaign.models import Campaign
from campaign.rulebook.diagrams import DIAGRAMS
from tests.cast import client_of

ROOT = Path(campaign.__file__).parent.parent
RULES_IN_SECTION = {1: 5, 2: 3, 3: 7, 4: 7, 5: 5, 6: 3, 7: 5, 8: 10, 9: 5, 10: 4, 11: 0}
RULES_IN_SECTION |= {12: 9, 13: 5, 14: 5}


def anchors(text):
    return re.findall(r'id="rule-([\d.]+)"', text)


def found(pattern, files):
    return {n for file in ROOT.glob(files) for n in re.findall(pattern, file.read_text("utf-8"))}


@pytest.mark.parametrize("preset", PRESETS)
def test_every_section_and_rule_has_one_anchor(db, preset):
    expected = [
        f"{section}.{rule}" if rule else str(section)
        for section, count in RULES_IN_SECTION.items()
        for rule in range(count + 1)
    ]
    assert anchors(client_of(None).get(f"/rules/?preset={preset}").text) == expected


def test_every_rule_that_the_engine_or_a_page_cites_has_an_anchor(db):
    cited = found(r'"(\d+(?:\.\d+)?)"', "campaign/engine/**/*.py")
    assert {"3.2", "5", "8.7"} <= cited
    cited |= found(r'{% (?:rule|see) "([\d.]+)"', "templates/**/*.html")
    assert cited <= set(anchors(client_of(None).get("/rules/").text))


def test_the_rulebook_shows_the_campaigns_own_settings_and_factions(club):
    Campaign.objects.update(
        major_margin=16, slaughter_margin=31, last_turn=None, defender_claims=True
    )
    save_faction(club.campaign, replace(ORKS, slug="squats", name="Squats"))
    club.campaign.factions.get(slug="eldar").delete()

    text = client_of(club.ann).get("/c/the-test-war/rules/").text

    for words in ("wins by 1–15", "wins by 16–30", "no last turn", "gets the claim", "Squats"):
        assert words in strip_tags(text)
    assert "8.5" not in anchors(text) and "webway" not in text.lower()


def test_the_notes_on_presets_use_a_renamed_tiles_new_name(club):
    with journal.editing(club.campaign, club.gm, "Renamed"):
        club.campaign.tile_kinds.filter(slug="hive").update(name="spire", plural="spires")

    words = " ".join(strip_tags(client_of(club.ann).get("/c/the-test-war/rules/").text).split())

    assert "the Season preset counts spires across" in words
    assert "Hold 3 spires across the planets" in words
    assert not re.search(r"(\d|counts) hives|(a|one) hive", words)


@pytest.mark.parametrize(
    ("name", "places"),
    [
        ("touching", "A2 A3 B1 B3 C2 C3"),
        ("line", "A3 A4 B4 C3 C4"),
        ("depth", "A3 A4 A5 B4 B5 C3 C4 C5"),
    ],
)
def test_a_diagram_lights_what_its_caption_says(name, places):
    diagram = DIAGRAMS[name]
    lit = [hex.id[2:] for hex in diagram.lit(diagram.game()) if hex.owner != 1]
    assert sorted(lit) == places.split()


def test_one_of_the_supply_diagrams_two_manufactorums_has_a_line():
    game = DIAGRAMS["supply"].game()
    tiles = count_tiles(game, 1, game.hex("I-B4"))
    assert (tiles.counts["manufactorum"], tiles.supplied) == (2, 1)


def test_a_rule_links_to_the_campaigns_rulebook_or_else_the_sites():
    def link(number, **context):
        return Template("{% load rules %}{% rule n %}").render(Context({"n": number, **context}))

    assert 'href="/c/war/rules/#rule-3.2"' in link("3.2", campaign=Campaign(slug="war"))
    assert 'href="/rules/#rule-5"' in link("5")
    assert link("") == ""


def words_of(url):
    return " ".join(strip_tags(client_of(None).get(url).text).split())


def test_an_objective_that_a_preset_changes_is_marked_beside_the_authors_own(db):
    note = "changed by the Club preset. The original rules ask for this: Hold 45 hexes across"
    assert note in words_of("/rules/")
    assert "The original rules ask" not in words_of("/rules/?preset=as-written")


def test_a_second_attack_in_a_failstate_and_the_meaning_of_progress_are_marked_as_rulings(db):
    words = words_of("/rules/")
    assert "Ruling A failstate battle does not count as your one attack" in words
    assert "Ruling Progress is the average" in words
