"""Every kind of battle on a club night, from the report to the map."""

import pytest
from django.urls import reverse

from campaign.engine.battle.counter_attacks import CounterAttack
from campaign.engine.corrections import CorrectHex
from tests.cast import client_of
from tests.reports.table import GUARD, ORKS, TAU, set_battle, text_of
from tests.rosters.club_nights import arrange, first_night


@pytest.fixture
def night(db):
    return first_night(counter_attack=True)


def out_of_reach(night):
    night.do(CorrectHex("I-E4", None))
    for hex in night.game.hexes_of(ORKS):
        if hex.world != "I":
            night.do(CorrectHex(hex.id, GUARD))


def nothing_to_attack(night):
    night.campaign.hexes.filter(owner=ORKS).update(held=9)


def picking(night, kind):
    return f"{night.campaign.get_absolute_url()}?waiting={night.waiting(kind).number}"


def amend(battle, attacker, defender):
    """Give another result, and accept the corrections as they are proposed."""
    client = client_of(battle.club.gm)
    url = reverse("amend", args=[battle.club.campaign.slug, battle.number])
    given = {"attacker": attacker, "defender": defender, "comment": "Miscounted"}
    review = client.post(url, {**battle.fresh(), **given})
    corrections = review.context["corrections"]
    forms = [corrections.management_form, *corrections]
    given |= {field.html_name: field.value() for form in forms for field in form if field.value()}
    given |= {"map-INITIAL_FORMS": len(corrections.initial), "proposal": review.context["proposal"]}
    return text_of(client.post(url, {**battle.fresh(), **given}, follow=True))


def test_either_partner_reports_and_either_opponent_accepts(night):
    battle = arrange(night, "bob ben", "ann amy")
    battle.press(night.person("ben"), f"report {TAU}", attacker=5, defender=1)
    assert "Waiting on ann and amy to accept" in battle.read(night.bob)
    assert "Waiting on you to accept" in battle.read(night.ann)
    battle.press(night.person("amy"), f"confirm {ORKS}")
    assert battle.owner == TAU


def test_a_team_mate_who_did_not_play_cannot_accept(night):
    battle = arrange(night, "bob", "ann")
    battle.report(3, 1)
    assert "Accept the result" not in battle.read(night.person("amy"))
    assert battle.press(night.person("amy"), f"confirm {ORKS}").status_code == 403


def test_a_defender_who_wins_is_taken_to_the_counter_attack(night):
    battle = arrange(night, "bob", "ann")
    assert "Orks may counter-attack, and take a hex of" in text_of(battle.report(0, 2))
    assert battle.confirm().redirect_chain == [(picking(night, "counter-attack"), 302)]
    assert "Waiting on Orks to counter-attack on the map" in battle.read(night.bob)
    assert "Counter-attack on the map" in battle.read(night.ann)
    assert "Waiting on you to counter-attack" in battle.read(night.ann)
    night.do(CounterAttack(ORKS, battle.number, "I-E4"))
    assert "Orks kept I-E5. Orks counter-attacked, and took I-E4." in battle.read(night.bob)

    assert "Result amended" in amend(battle, 5, 1)
    assert (battle.owner, night.game.hex("I-E4").owner) == (TAU, TAU)


def test_a_raid_takes_the_hex_and_gives_no_claim(night):
    out_of_reach(night)
    battle = arrange(night, "bob", "ann")
    page = text_of(battle.report(5, 1))
    assert "The raid on" in page and "takes I-E5. A raid gives no claim." in page
    assert "may counter-attack, and take an unoccupied hex" in page
    battle.confirm()
    assert (battle.owner, battle.row.stage) == (TAU, "resolved")
    amend(battle, 1, 1)
    assert battle.owner == ORKS


def test_a_skirmish_leaves_its_hex_alone_and_its_winner_claims(night):
    nothing_to_attack(night)
    battle = arrange(night, "bob", "ann")
    battle.report(0, 1)
    assert battle.confirm().redirect_chain == [(picking(night, "claim"), 302)]
    page = battle.read(night.ann)
    assert "A skirmish at" in page and "Claim 1 hex on the map" in page
    assert "Orks kept" not in page


def test_a_drawn_skirmish_amended_to_a_win_gives_one_hex(night):
    nothing_to_attack(night)
    battle = arrange(night, "bob", "ann")
    battle.report(1, 1)
    assert "Nothing changed on the map" in text_of(battle.confirm())
    before = len(night.game.hexes_of(TAU))
    amend(battle, 2, 1)
    assert len(night.game.hexes_of(TAU)) == before + 1


def test_a_game_between_team_mates_names_its_winner_and_stands_at_once(night):
    battle = arrange(night, "ann", "amy")
    page = battle.read(night.ann)
    assert page.count("Report the result") == 2  # the heading and one button
    assert "Concede" not in page and "amy: minor victory" in page
    page = text_of(battle.report(1, 2))
    assert "Minor victory for amy" in page and "nothing changed on the map" in page
    assert "amended the accepted result: Minor victory for ann" in amend(battle, 2, 1)


def test_a_stand_in_accepts_wins_no_counter_attack_and_finds_the_game_in_their_list(night):
    night.campaign.armies.filter(number=ORKS).update(idle_turns=2)
    battle, gus = arrange(night, "bob", "gus", defending=ORKS), night.person("gus")
    assert "counter-attack" not in text_of(battle.report(0, 2))
    battle.press(gus, f"confirm {ORKS}")
    assert battle.row.stage == "resolved"
    mine = client_of(gus).get(reverse("battles", args=[night.campaign.slug]) + "?mine")
    assert "(gus, standing in)" in text_of(mine)


def test_a_gm_carries_a_battle_over(night):
    battle = arrange(night, "bob", "ann")
    assert "Carry over to turn 2" in battle.read(night.gm)
    carried = battle.press(night.gm, "postpone 0", **{"ruling-comment": "No time"})
    assert "Carried over to turn 2" in text_of(carried)


def test_a_partner_is_added_and_a_mistake_is_explained(night):
    battle, field = arrange(night, "bob", "ann"), f"players-{ORKS}-people"
    ann, amy = night.ann.number, night.person("amy").number
    assert "Add a partner or change who plays for Orks" in battle.read(night.ann)
    assert "who plays for Orks" not in battle.read(night.bob)
    assert "Tick at least one player" in battle.press(night.ann, f"players {ORKS}").text
    outsider = battle.press(night.ann, f"players {ORKS}", **{field: [night.gm.number]})
    assert "cannot be named for this side" in outsider.text
    battle.press(night.ann, f"players {ORKS}", **{field: [ann, amy]})
    assert battle.row.defenders == [ann, amy]


def test_the_attacker_offers_the_attack_from_the_map_and_the_defender_takes_it(night):
    battle = arrange(night, "bob", "ann")
    assert "Change the target" in battle.read(night.bob)
    assert "Change the target" not in battle.read(night.ann)
    offered = battle.press(night.bob, f"offer {TAU}", back="map")
    assert offered.redirect_chain == [(night.campaign.get_absolute_url(), 302)]
    battle.press(night.ann, f"attack {ORKS}")
    assert battle.row.attacker == ORKS


def test_by_turns_a_team_is_asked_who_plays_and_whoever_reports_may_say_it_was_them(teams):
    teams.play_until("attack")
    battle, ben, amy = set_battle(teams), teams.person("ben"), teams.person("amy")
    assert "Who plays for Orks?" in battle.read(amy)
    battle.press(ben, f"report {TAU}", attacker=5, defender=1, **{"i-played": "on"})
    assert "I played this game for Orks" in battle.read(amy)
    battle.press(amy, f"confirm {ORKS}", **{"i-played": "on"})
    assert (battle.row.attackers, battle.row.defenders) == ([ben.number], [amy.number])
    assert battle.owner == TAU
