import pytest

from battles.models import Report
from battles.reports.forms import ResultForm
from campaign import journal
from campaign.engine.corrections import CorrectHex
from campaign.engine.state.factions import Role, Species
from campaign.engine.state.result import Slain
from campaign.engine.steps.failstates import DeclareFailstate
from campaign.journal import history
from tests.cast import HOSTILE, client_of
from tests.play.pages import set_position
from tests.reports.table import (
    GUARD,
    ORKS,
    TAU,
    Battle,
    clear_map,
    declare,
    give,
    set_battle,
    text_of,
)


def test_a_report_changes_the_map_only_when_the_other_side_confirms_it(war, battle):
    battle.report(9, 5, comment="A close thing <b>")
    assert battle.owner == ORKS
    page = battle.read(war.ann)
    assert f"Major victory for {HOSTILE}, 9–5" in page
    assert "A close thing <b>" in page

    confirmed = battle.confirm()

    assert battle.owner == TAU
    assert battle.kinds() == ["reported", "confirmed"]
    assert f"Waiting on {HOSTILE} to claim on the map" in text_of(confirmed)
    assert "Claim 1 hex on the map" in battle.read(war.bob)
    assert history.mismatches(war.campaign) == []


def test_just_a_grade_will_do(war, battle):
    battle.press(war.ann, f"report {ORKS}", grade="major-defeat")
    assert "Major victory for Orks" in battle.read(war.bob)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Give both sides' victory points, or pick a grade"),
        ({"attacker": 3}, "Give this side's score too"),
        ({"attacker": -1, "defender": 0}, "greater than or equal to 0"),
        ({"attacker": 9, "defender": 0, "grade": "minor"}, "The score gives another grade"),
    ],
)
def test_a_bad_result_is_explained_and_the_typing_is_kept(war, battle, fields, message):
    response = battle.press(war.bob, f"report {TAU}", comment="Kept words", **fields)
    assert response.status_code == 422
    assert message in text_of(response)
    assert "Kept words" in text_of(response)
    assert battle.kinds() == []


def test_nobody_confirms_an_amendment_that_they_have_not_seen(war, battle):
    battle.report(5, 5)
    stale = battle.fresh()
    battle.report(9, 0)

    response = battle.press(war.ann, f"confirm {ORKS}", **stale)

    assert "Play has moved on" in text_of(response)
    assert battle.kinds() == ["reported", "amended"]
    assert battle.owner == ORKS


def test_the_slower_of_two_reports_is_refused_with_its_words_kept(war, battle):
    stale = battle.fresh()
    battle.report(9, 0)
    response = battle.press(war.ann, f"report {ORKS}", grade="draw", comment="My side", **stale)
    assert response.status_code == 422
    assert "My side" in text_of(response)
    assert "Accept the result" in text_of(response)


def test_a_dispute_needs_a_reason_and_waits_on_the_gm(war, battle):
    battle.report(9, 0)
    assert battle.press(war.ann, f"dispute {ORKS}").status_code == 422

    battle.press(war.ann, f"dispute {ORKS}", **{"dispute-comment": "It was a draw"})

    assert war.waiting("settle")
    assert "Orks disputed the report: It was a draw" in battle.read(war.gm)
    settled = battle.press(war.gm, "settle 0", attacker=4, defender=4)
    assert battle.kinds() == ["reported", "disputed", "settled"]
    assert war.game.hex("I-E5").held == 1
    assert "own battle" not in text_of(settled)


def test_a_gms_ruling_on_their_own_battle_is_marked(war):
    battle = set_battle(war, GUARD, TAU)
    battle.press(war.gm, "settle 0", grade="minor")
    assert "The GM ruled on their own battle" in battle.read(war.ann)


def test_the_gm_acts_for_either_seat_and_the_page_says_so(war, battle):
    battle.press(war.gm, f"report {TAU}", grade="draw")
    battle.press(war.gm, f"confirm {ORKS}")
    assert "The GM, gm, for Orks, accepted the result" in battle.read(war.bob)


def test_conceding_is_a_minor_victory_for_the_other_side(war, battle):
    response = battle.press(war.ann, f"concede {ORKS}")
    assert battle.owner == TAU
    assert f"Minor victory for {HOSTILE}, by forfeit" in text_of(response)


@pytest.mark.parametrize(
    ("do", "stage", "due"),
    [("void 0", "void", 0), ("postpone 0", "declared", 1), (f"forfeit {TAU}", "resolved", 0)],
)
def test_the_gm_voids_postpones_or_forfeits_with_a_public_reason(war, battle, do, stage, due):
    battle.press(war.gm, do, **{"ruling-comment": "Snowed in"})
    assert (battle.row.stage, battle.row.due_turn - battle.row.turn) == (stage, due)
    assert battle.row.reports.get().entry.note == "Snowed in"
    assert "Snowed in" in battle.read(war.ann)


def test_a_result_is_not_recorded_without_its_report(war, battle, monkeypatch):
    monkeypatch.setattr(Report, "save", lambda *args, **options: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        battle.report(9, 0)
    assert battle.row.stage == "declared"


@pytest.fixture
def raid(club):
    """Dark Eldar (4) attack Chaos (5)."""
    club.add_army("dark-eldar", "violet")
    club.add_army("chaos", "red")
    club.play_until("attack")
    return set_battle(club, 4, 5)


def test_tallies_are_confirmed_with_the_result(club, raid):
    example = {  # of rule 8.8
        "attacker_space-marine_primary_hq": 1,
        "attacker_space-marine_elites": 4,
        "attacker_space-marine_basic": 10,
    }
    assert "Name the lord" in text_of(raid.report(1, 1, defender_hqs=2))
    reported = raid.report(1, 1, defender_hqs=2, defender_lord="Vex", **example)
    assert "159 souls for Dark Eldar" in text_of(reported)
    assert club.game.armies[4].souls == 0

    raid.confirm()

    assert club.game.armies[4].souls == 159
    assert club.game.armies[5].hqs_slain == {"Vex": 2}


def test_the_form_asks_only_for_the_tallies_kept_and_takes_suggested_slain(club, raid):
    game = club.game
    rows = [Slain(Species.NOB, Role.ELITES, 2), Slain(Species.NOB, Role.ELITES, 3)]
    form = ResultForm(game, game.attacks[raid.number], slain={4: rows})
    assert form["attacker_nob_elites"].value() == 5
    assert {"attacker_hqs", "defender_nob_elites"}.isdisjoint(form.fields)


def test_a_battle_declared_again_after_a_rewind_offers_its_old_report(war, battle):
    before = war.campaign.last_entry - 1
    battle.report(7, 2, comment="Well fought")
    stale = battle.fresh()
    journal.rewind(war.campaign, war.gm, before, "A slip")
    assert "Well fought" in battle.read(war.ann)
    assert "moved on" in text_of(battle.press(war.ann, f"confirm {ORKS}", **stale))

    again = declare(war, TAU, "I-E5")

    form = client_of(war.bob).get(again.url).context["result_form"]
    assert [form[name].value() for name in ("attacker", "defender", "comment")] == [
        7,
        2,
        "Well fought",
    ]
    assert again.row.result is None


def test_the_page_is_sent_again_only_when_there_is_news(war, battle):
    client, refresh = client_of(war.ann), f"{battle.url}?after={battle.fresh()['seen']}"
    assert client.get(refresh).status_code == 204
    with journal.editing(war.campaign, war.gm, "Something else"):
        pass
    assert client.get(refresh).status_code == 204
    battle.report(1, 0)
    assert client.get(refresh).status_code == 200


def test_the_page_tells_of_the_hexs_artifact_before_and_of_the_find_and_the_ban_after(war):
    clear_map(war)
    give(war, TAU, "I-E4")
    war.do(CorrectHex("I-E5", ORKS, artifact=True))
    battle = declare(war, TAU, "I-E5")
    assert "takes I-E5 with its artifact." in battle.read(war.ann)
    battle.report(9, 0)
    battle.confirm()
    words = battle.read(war.ann)
    assert f"{HOSTILE} found the artifact" in words
    assert f"Orks may not attack {HOSTILE} on Magranax I in turn 2." in words


def test_a_side_is_told_when_the_report_leaves_its_tally_out(club, raid):
    assert "Dark Eldar: models slain for souls" in raid.read(club.gm)  # on the printed slip
    raid.report(1, 1, defender_hqs=2, defender_lord="Vex")
    page = raid.read(club.gm)
    assert "The report gives Dark Eldar no models slain for souls" in page
    assert "The report gives Chaos no" not in page
    assert "The report gives" not in raid.read(club.ann)


@pytest.mark.slow
def test_conceding_a_failstate_battle_says_what_it_costs_before_and_after(war):
    war.play_until("takeover")
    master = war.campaign.hexes.get(tile="master").code
    set_position(war, {GUARD: f"{master} II-A3", ORKS: "I-E1", TAU: "III-A3"})
    war.campaign.hexes.filter(code=master).update(held=4)
    war.play_until("failstate")
    war.do(DeclareFailstate(ORKS, master))
    battle = Battle(war, war.campaign.last_attack)
    page = client_of(war.ann).get(battle.url)
    assert "Your secondary objective then fails for good." in page.text
    # A minor defeat also gives a little Waaagh. The two worse ones do the same.
    assert text_of(page).count("The secondary objective of Orks fails for good.") == 2
    assert "Imperial Guard wins by 4 or more" in text_of(page)
    after = text_of(battle.press(war.ann, f"concede {ORKS}"))
    assert "Orks failed their secondary objective, and cannot try for it again." in after


def test_a_report_that_comes_second_is_offered_as_a_dispute(war):
    battle = set_battle(war, ORKS, TAU)
    stale = battle.fresh()
    battle.report(9, 4)
    refused = battle.press(
        war.bob, f"report {TAU}", attacker=3, defender=8, comment="We held", **stale
    )
    assert "Orks reported first" in text_of(refused)
    reason = refused.context["dispute_form"]["comment"].value()
    assert "8–3" in reason and reason.endswith("We held")
