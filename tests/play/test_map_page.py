import gzip
import re

import pytest

from campaign import engine, journal
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.boosts import SetCap
from campaign.engine.battle.reports import Void
from campaign.engine.corrections import CorrectHex
from campaign.engine.owed import DECISIONS
from campaign.engine.steps.ending import CallLastTurn, Stop
from campaign.engine.steps.turns import DeclareAttack, Pass
from campaign.lobby.creating import add_member
from campaign.lobby.enrolment import set_holder
from tests.cast import HOSTILE, client_of, make_club, make_user
from tests.play.pages import MapPage, orks_to_attack, owners, set_position

TAU_HEXES = ["I-D4", "I-D5", "I-E4", "I-E6", "I-F4", "I-F5"]


@pytest.fixture
def orks(club):
    return club.once(orks_to_attack)


def deploying(club):
    club.play_until("deploy")
    army = club.waiting("deploy").army_number
    return army, MapPage(club, club.holder(army))


def test_the_player_to_move_sees_every_hex_and_their_targets_lit(orks):
    page = MapPage(orks, orks.ann)
    assert page.source.count("data-hex=") == 173
    assert "Your move" in page.words
    assert page.marks["lit"] == TAU_HEXES


def test_everyone_else_is_told_whose_move_it_is_and_has_nothing_to_send(orks):
    page = MapPage(orks, orks.bob, seat=2, waiting=orks.waiting("attack").number)
    assert "Orks to attack or pass" in page.words
    assert page.marks["lit"] == [] and page.form == {}


def test_picking_a_target_shows_its_line_briefing_and_stakes_and_changes_nothing(orks):
    page = MapPage(orks, orks.ann).tap("I-E4")
    assert page.marks["line"] == ["I-E1", "I-E2", "I-E3", "I-E4"]
    # The hex is worth 1000, and Bob's two cities give him two Primary HQs.
    assert "Points 1000 1000 Primary HQ 0 2" in page.words
    assert "Orks wins by 4–5: Also, Orks may claim 2 unoccupied hexes." in page.words
    assert not orks.campaign.attacks.exists()


def test_an_illegal_pick_says_why_and_links_to_the_rule(orks):
    page = MapPage(orks, orks.ann).tap("I-E5")
    assert "You cannot reach I-E5" in page.words
    assert f'href="{page.url}rules/#rule-3.2"' in page.source
    assert page.marks["picked"] == []


def test_a_second_target_replaces_the_first_and_is_the_one_attacked(orks):
    MapPage(orks, orks.ann).tap("I-E4", "I-D4").send()
    assert [(a.attacker, a.hex) for a in orks.campaign.attacks.all()] == [(2, "I-D4")]


def test_sending_twice_attacks_once_and_says_so(orks):
    page = MapPage(orks, orks.ann).tap("I-E4")
    form = page.form
    page.send().send(**form)
    assert orks.campaign.attacks.count() == 1
    assert "already moved on" in page.words


def test_sending_no_pick_is_not_taken_as_a_pass(orks):
    page = MapPage(orks, orks.ann).send()
    assert page.response.status_code == 422 and "Pick a hex first" in page.words
    page.send(decline="")
    assert orks.campaign.entries.filter(army_number=2).last().events[0]["why"] == "chose"


def test_unpicking_a_hex_keeps_only_the_picks_that_still_touch(club):
    _, page = deploying(club)
    page.tap("I-E1", "I-E2", "I-E3", "II-A3", "I-E2")
    assert page.marks["picked"] == ["I-E1", "II-A3"]


def test_a_refused_deployment_keeps_its_picks_until_it_is_complete(club):
    army, page = deploying(club)
    row = ["I-E1", "I-E2", "I-E3", "I-E4", "I-E5"]
    page.tap(*row[:3]).send()
    assert page.response.status_code == 422 and "Pick 2 more hexes to deploy." in page.words
    page.tap(*row[3:]).send()
    assert owners(club, *row) == [army] * 5


def test_picks_for_a_decision_that_has_gone_are_not_carried_into_the_next(club):
    _, page = deploying(club)
    stale = page.tap("II-A3").form
    club.play_until(lambda game: len(game.queue) == 2)
    army = club.waiting("deploy").army_number
    assert MapPage(club, club.holder(army), **stale).marks["picked"] == []


def test_a_gm_acts_for_another_only_on_asking_and_the_log_says_so(orks):
    assert MapPage(orks, orks.gm).form == {}
    page = MapPage(orks, orks.gm, seat=2)
    assert "Acting for Orks" in page.words
    assert "The GM, gm, acted for Orks." in page.tap("I-E4").send().words


def test_a_hex_shows_its_owner_effect_battle_and_history(orks):
    orks.do(DeclareAttack(2, "I-D4"))
    page = MapPage(orks, orks.gm, hex="I-D4")
    assert (
        f"City I-D4 Owner {HOSTILE} Game size 1250 points Effect One Primary HQ choice"
        in page.words
    )
    assert "Defences 0 of the 4" in page.words
    assert "Contested Orks attacks in battle 1" in page.words
    assert "History Turn 1: Orks against T'au" in page.words
    assert "<Ø>" not in page.source


@pytest.mark.slow
def test_a_blocked_objective_forces_a_failstate_battle_with_no_way_to_decline(war):
    war.play_until("takeover")
    master = war.campaign.hexes.get(tile="master").code
    set_position(war, {1: f"{master} II-A3", 2: "I-E1", 3: "III-A3"})
    war.campaign.hexes.filter(code=master).update(held=4)
    war.play_until("failstate")
    page = MapPage(war, war.ann)
    assert "Your secondary objective is blocked" in page.words
    assert page.marks["lit"] == [master] and 'name="decline"' not in page.source
    page.tap(master).send()
    assert war.campaign.attacks.last().aim == "secondary"


def test_a_wiped_out_player_picks_a_hex_to_start_again_from(war):
    set_position(war, {1: "II-A3", 2: "III-A3"})
    war.play_until("reconsolidate")
    MapPage(war, war.bob).tap("I-E5").send()
    assert owners(war, "I-E5") == [3]


@pytest.mark.slow
def test_suggest_then_send_answers_each_map_decision_up_to_the_second_appraisal(club):
    club.add_army("eldar", "white")
    club.add_army("chaos", "red")
    met = set()
    while (game := club.game).appraisal < 2 and len(met) < 8:
        decision = engine.pending(game)[-1]
        if not decision.on_map or decision.kind in met:
            club.do(self_play(game, decision, club.rng))
            continue
        met.add(decision.kind)
        row = club.campaign.waiting.get(kind=decision.kind, attack=decision.attack)
        page = MapPage(club, club.holder(row.army_number), waiting=row.number).ask(suggest="")
        assert page.marks["picked"] or decision.kind == "position"
        page.send(position=1)
        assert not club.campaign.waiting.filter(number=row.number).exists()
    assert met == {kind for kind, decision in DECISIONS.items() if decision.on_map} - {
        "bye",
        "counter-attack",
        "failstate",
        "reconsolidate",
    }


@pytest.mark.slow
def test_a_move_is_an_origin_then_a_target_and_either_can_be_changed(club):
    club.add_army("eldar", "white")
    club.play_until("takeover")
    set_position(club, {1: "II-A3", 2: "I-E1", 3: "III-A3", 4: "I-A3 I-A4"})
    club.play_until(lambda game: game.phase == "moves" and game.queue[0] == 4)
    page = MapPage(club, club.gm).tap("I-A3", "I-A4", "II-A3")
    assert "A webway move cannot attack" in page.words
    assert page.marks["picked"] == ["I-A4"]
    page.tap("T-A2", "T-B2").send()
    assert owners(club, "I-A3", "I-A4", "T-A2", "T-B2") == [4, None, None, 4]


def test_the_page_says_what_to_do_before_the_start_and_who_won_after_the_end(club):
    assert "Invite your players" in MapPage(club, club.gm).words
    assert "Waiting for the GM" in MapPage(club, club.ann).words
    club.play_until("attack")
    club.do(Stop())
    assert "The war is over Champion:" in MapPage(club, club.ann).words


def test_an_update_redraws_the_map_only_when_play_has_moved_on(orks):
    client, url, now = (
        client_of(orks.ann),
        orks.campaign.get_absolute_url(),
        orks.campaign.last_entry,
    )
    for seen, changed in ((now, False), (now - 1, True)):
        update = client.get(url, {"seen": seen}, headers={"HX-Request": "true"})
        assert (b"data-hex=" in update.content) == changed


def test_a_tap_sends_the_objectives_again_only_when_they_may_have_changed(orks):
    page, now = MapPage(orks, orks.ann), orks.campaign.last_entry

    def has_objectives(**query):
        update = page.client.get(page.url, page.form | query, headers={"HX-Request": "true"})
        return 'id="aims"' in update.text

    assert not has_objectives(tap="I-E4", seen=now)
    assert has_objectives(tap="I-E4", seen=now - 1)
    assert has_objectives(seen=now)


@pytest.mark.parametrize("value", ["", "-1", "²", "9" * 5000, "<b>", "I-Z99", "I-E4 I-E4", "\0"])
def test_nonsense_in_any_field_breaks_nothing_and_changes_nothing(orks, value):
    page, before = MapPage(orks, orks.ann), orks.campaign.last_entry
    for field in ("waiting", "seat", "picked", "tap", "hex", "position", "seen"):
        assert page.client.get(page.url, page.form | {field: value}).status_code == 200
        sent = page.client.post(f"{page.url}answer/", page.form | {field: value})
        assert sent.status_code in (200, 302, 422)
    assert orks.campaign.entries.last().number == before


def test_only_the_seats_holder_or_a_gm_may_answer(orks, stranger):
    outsider = make_club("Elsewhere", prefix="other").gm
    url, form = orks.campaign.get_absolute_url(), MapPage(orks, orks.ann).tap("I-E4").form

    def statuses(who):
        client = client_of(who)
        asked = client.get(url), client.get(f"{url}live/"), client.post(f"{url}answer/", form)
        return [response.status_code for response in asked]

    assert statuses(None) == [302, 302, 302]
    assert statuses(stranger) == statuses(outsider) == [404, 404, 404]
    assert statuses(orks.bob) == [200, 200, 403]
    orks.campaign.public = True
    orks.campaign.save(update_fields=["public"])
    assert statuses(None) == [200, 200, 302]
    assert statuses(stranger) == statuses(outsider) == [200, 200, 403]
    assert not orks.campaign.attacks.exists()


def test_the_map_is_compressed_only_for_a_browser_that_asks(war):
    client, url = client_of(war.ann), war.campaign.get_absolute_url()
    plain, packed = client.get(url), client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert "Content-Encoding" not in plain
    assert packed["Content-Encoding"] == "gzip" and "Accept-Encoding" in packed["Vary"]
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 4
    assert gzip.decompress(packed.content).count(b"data-hex=") == 173


@pytest.mark.parametrize("page", ["", "standings/"])
def test_the_header_says_deployment_for_a_campaign_begun_on_paper(db, page):
    club = make_club(first_turn=5)
    club.play_until("deploy")
    source = client_of(club.ann).get(club.campaign.get_absolute_url() + page).content.decode()
    assert re.search(r'id="turn".*?>(\w+)', source)[1] == "Deployment"


def done_to(club, member):
    return re.search(r'(?s)id="done-to-me".*?>\s*(.*?)\s*</p>', MapPage(club, member).source)[1]


def test_a_player_is_told_first_what_the_gm_did_to_them_until_they_act(orks):
    orks.do(CorrectHex("I-D4", 1), reason="Misread")
    assert "was corrected" in done_to(orks, orks.bob) and "Misread" in done_to(orks, orks.bob)
    assert done_to(orks, orks.ann) == done_to(orks, orks.gm) == ""
    journal.rewind(orks.campaign, orks.gm, orks.campaign.last_entry - 1, "No, as it was")
    assert "was rewound" in done_to(orks, orks.ann)
    orks.do(SetCap(2, 750))
    assert done_to(orks, orks.ann) == ""


def test_what_the_gm_did_to_a_player_outlasts_the_news_of_others(orks):
    orks.do(CorrectHex("I-D4", 1), reason="Misread")
    for cap in (600, 700, 800, 900):
        orks.do(SetCap(2, cap))
    assert "Misread" in done_to(orks, orks.bob)


def test_only_those_with_counters_to_place_are_still_to_act(club):
    club.play_until("fortify")
    assert (
        "Still to act in this step: Imperial Guard See this appraisal"
        in MapPage(club, club.ann).words
    )


def test_a_ruling_on_others_is_not_told_as_done_to_a_player_whom_its_sequel_names(db):
    club = make_club(appraisal_every=1, appraisals_count=True, confirmed_at=1)
    orks_to_attack(club).do(DeclareAttack(2, "I-E4"))
    while row := club.waiting("attack"):
        club.do(Pass(row.army_number))
    with journal.editing(club.campaign, club.gm):
        eve = add_member(club.campaign, make_user("eve"))
        set_holder(club.campaign.armies.get(number=1), eve)
    entry = club.do(Void(1))
    assert " 1 " in entry.armies
    assert "void" in done_to(club, club.bob) and done_to(club, eve) == ""


def test_the_header_says_when_it_is_the_last_turn_and_the_last_appraisal(war):
    assert "Last turn" not in MapPage(war, war.ann).words
    war.do(CallLastTurn())
    assert "Last turn" in MapPage(war, war.ann).words
    war.play_until("position")
    assert "Last appraisal" in MapPage(war, war.ann).words
