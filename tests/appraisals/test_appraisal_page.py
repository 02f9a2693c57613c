"""An appraisal's page, the links to it, and what the admin panel shows."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaign import journal
from campaign.engine import Phase
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.reports import Settle
from campaign.engine.corrections import CorrectHex
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import Stop
from campaign.engine.steps.moves import Move
from campaign.models import AppraisalPart
from tests.cast import client_of
from tests.reports.table import GUARD, ORKS, TAU, give

PAGE = "/c/the-test-war/appraisals/1/"


def words(html):
    return " ".join(unescape(strip_tags(re.sub(r"<svg.*?</svg>", "", html, flags=re.S))).split())


def step(html, phase):
    return re.search(rf'<section id="step-{phase}".*?</section>', html, re.S)[0]


def in_step(phase):
    return lambda game: game.phase == phase


@pytest.mark.slow
def test_the_page_exists_from_the_appraisals_start_until_it_is_rewound(war, client, stranger):
    ann, before = client_of(war.ann), war.campaign.last_entry
    assert ann.get(PAGE).status_code == 404
    refreshed = ann.get(PAGE, headers={"HX-Request": "true"})
    assert refreshed.status_code == 200 and "rewound the campaign" in refreshed.text
    war.play_until(lambda game: game.appraisal == 1)
    assert ann.get(PAGE).status_code == 200
    assert client_of(stranger).get(PAGE).status_code == 404
    assert client.get(PAGE).headers["Location"].startswith("/login/")
    for page in ("", "chronicle/"):
        assert f'href="{PAGE}"' in ann.get(f"/c/the-test-war/{page}").text
    journal.rewind(war.campaign, war.gm, before, "Again")
    assert ann.get(PAGE).status_code == 404
    for page in ("", "chronicle/"):
        assert PAGE not in ann.get(f"/c/the-test-war/{page}").text


@pytest.mark.slow
def test_an_appraisal_under_way_shows_its_dice_so_far_and_who_is_waited_for(war):
    game = war.play_until(in_step("takeovers"))
    up, html = game.armies[game.queue[0]], client_of(war.ann).get(PAGE).text
    assert f"Play is waiting for {up.name}." in words(html)
    for army in game.order:
        total = army.order_dice[0] + army.faction.rating
        assert re.search(
            rf"{army.name} \+ {army.faction.rating} = {total} [^=]*Goes {army.position}",
            words(step(html, "order")),
        )
    rolled = [die for army in game.order for roll in army.part.takeovers for die in roll.dice]
    assert list(map(int, re.findall(r'"rolled (\d)', step(html, "takeovers")))) == rolled
    assert "This step is still to come." in step(html, "moves")
    war.do(Stop())
    html = client_of(war.ann).get(PAGE).text
    assert "The campaign ended first." in step(html, "moves") and "under way" not in html


@pytest.mark.slow
def test_the_maps_are_those_of_its_start_and_its_end(war):
    before = war.play_until(lambda game: game.appraisal == 1)
    after = war.play_until(in_step(Phase.TURN))
    war.play_until(lambda game: game.turn == after.turn + 1)
    html = client_of(war.ann).get(PAGE).text
    maps = re.findall(r"<figure>.*?</figure>", html, re.S)
    for game, drawing in zip((before, after), maps, strict=True):
        titles = dict(re.findall(r"<title>([\w-]+), (.*?)</title>", drawing))
        for army in game.order:
            held = {hex.id for hex in game.hexes_of(army.number)}
            assert {id for id, title in titles.items() if army.name in unescape(title)} == held
    for army in after.order:
        then, now = len(before.hexes_of(army.number)), len(after.hexes_of(army.number))
        was = "Still" if then == now else f"{then} to"
        assert f"{army.name} {was} {now} hexes" in words(html)


@pytest.mark.slow
def test_a_spaceport_attack_shows_its_result_as_amended(war):
    war.play_until(lambda game: game.appraisal == 1)
    ports = war.campaign.hexes.filter(tile="spaceport").values_list("code", flat=True)
    give(war, ORKS, port := ports[0])
    game = war.play_until(lambda game: game.phase == "moves" and game.queue[0] == ORKS)
    target = next(hex.id for hex in game.hexes_of(TAU) if hex.id not in game.locked)
    war.do(Move(ORKS, port, target))
    battle = war.campaign.last_attack

    def told():
        return words(client_of(war.ann).get(PAGE).text)

    attack = f"From {port} attacked {target} held by {game.armies[TAU].name} Battle {battle} · "
    assert f"{attack}No result yet" in told()
    war.do(Settle(battle, Result(Grade.MINOR)))
    war.play_until(in_step(Phase.TURN))
    assert f"{attack}Won: minor victory" in told() and "amended" not in told()
    war.do(AmendResult(battle, Result(Grade.DRAW)))
    assert f"{attack}Draw" in told() and "The GM has since amended a battle." in told()


@pytest.mark.slow
def test_the_admin_panel_shows_an_appraisal_and_refuses_to_change_it(war):
    war.play_until(lambda game: game.turn == 4)
    gm, address = client_of(war.gm), "/admin/campaign/appraisal/the-test-war/1/"
    listing = gm.get("/admin/campaign/appraisal/?campaign=the-test-war").text
    assert f"{address}change/" in listing
    shown = words(gm.get(f"{address}change/").text)
    for part in AppraisalPart.objects.all():
        assert f"{part.army} Order roll {part.order_dice[0]} + {part.rating}" in shown
    assert "Save" not in shown
    for page in ("change/", "delete/"):
        assert gm.post(address + page, {"turn": 9, "post": "yes"}).status_code == 403
    assert client_of(war.ann).get(f"{address}change/").status_code == 403


def test_the_admin_panel_lists_the_hexes_under_confirmed_control(war):
    war.do(CorrectHex("I-E5", GUARD, held=4))
    war.do(CorrectHex("I-E4", GUARD, held=3))
    listing = client_of(war.gm).get("/admin/campaign/hex/?campaign=the-test-war&show=confirmed")
    assert re.findall(r"the-test-war/([\w-]+)/change", listing.text) == ["I-E5"]
    assert "Confirmed" in words(listing.text.partition("<tbody>")[2])
