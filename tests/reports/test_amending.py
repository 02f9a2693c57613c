import pytest
from django.urls import reverse

from campaign.engine import pending
from campaign.engine.battle.reports import Settle
from campaign.engine.corrections import CorrectHex
from campaign.engine.state.result import Result
from campaign.engine.steps.moves import Move
from campaign.journal import history
from tests.cast import client_of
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
    tiles,
)


@pytest.fixture
def won(war):
    """Ann's Orks took I-E5 from Bob's Tau, 3–1."""

    def win(war):
        battle = set_battle(war, ORKS, TAU)
        battle.report(3, 1)
        battle.confirm()

    return Battle(war.once(win), war.campaign.last_attack)


def send(battle, query="", **fields):
    url = reverse("amend", args=[battle.club.campaign.slug, battle.number])
    data = {"comment": "Miscounted", **battle.fresh(), **fields}
    return client_of(battle.club.gm).post(url + query, data, follow=True)


def as_shown(review):
    """The review's own fields, as a browser would send them back."""
    corrections = review.context["corrections"]
    fields = [field for form in (corrections.management_form, *corrections) for field in form]
    values = {field.html_name: field.value() for field in fields if field.value() is not None}
    voids = [battle.number for battle, *_ in review.context.get("voids", [])]
    return values | {"proposal": review.context["proposal"], "voids": voids}


def test_a_new_grade_stands_only_after_its_corrections_are_accepted(war, won):
    review = send(won, attacker=1, defender=3)
    assert won.owner == ORKS

    done = send(won, attacker=1, defender=3, **as_shown(review))

    assert (won.owner, war.game.hex("I-E5").held) == (TAU, 1)
    assert won.row.result["score"] == [1, 3]
    assert won.kinds()[-1] == "corrected"
    assert "Miscounted" in text_of(done)
    assert history.mismatches(war.campaign) == []


@pytest.mark.parametrize(
    ("edit", "owners"),
    [
        ({"map-0-DELETE": "on"}, (ORKS, ORKS)),
        ({"map-0-owner": GUARD}, (GUARD, ORKS)),
        ({"map-1-hex": "i-e4"}, (TAU, None)),
    ],
)
def test_the_gm_drops_edits_or_adds_a_correction(war, won, edit, owners):
    send(won, grade="draw", **as_shown(send(won, grade="draw")) | edit)
    assert won.row.result["grade"] == "draw"
    assert (won.owner, war.game.hex("I-E4").owner) == owners


def test_a_correction_to_no_hex_is_explained(won):
    response = send(won, grade="draw", **as_shown(send(won, grade="draw")) | {"map-0-hex": "Z-9"})
    assert "There is no hex Z-9" in text_of(response)
    assert won.row.result["grade"] == "minor"


def test_a_result_changed_after_the_review_is_reviewed_again(won):
    response = send(won, grade="slaughter", **as_shown(send(won, grade="draw")))
    assert "Nothing has been saved yet, because the result or the map changed" in text_of(response)
    assert won.row.result["grade"] == "minor"
    send(won, grade="slaughter", **as_shown(response))
    assert won.row.result["grade"] == "slaughter"


def test_voiding_gives_the_hex_back_without_counting_an_attack(war, won):
    send(won, "?void", **as_shown(send(won, "?void")))
    assert (won.row.stage, won.owner, war.game.hex("I-E5").held) == ("void", TAU, 0)
    assert won.kinds()[-1] == "voided"


def test_a_hex_fought_over_since_is_left_alone(war, won):
    give(war, GUARD, "I-E6")
    war.do(Settle(declare(war, GUARD, "I-E5").number, Result()))
    review = send(won, grade="draw")
    assert review.context["proposed"] == []
    assert "I-E5 has been fought over since" in text_of(review)


def test_an_amendment_needs_a_reason_and_a_difference(won):
    assert "required" in text_of(send(won, grade="draw", comment=""))
    assert "stands already" in text_of(send(won, attacker=3, defender=1))


def test_an_open_battle_is_not_amended(battle):
    assert "can be amended only after" in text_of(send(battle, grade="draw"))


def test_a_score_typed_over_a_grade_that_stood_alone_gives_the_new_grade(war):
    battle = set_battle(war, ORKS, TAU)
    battle.press(war.ann, f"report {ORKS}", grade="minor")
    battle.confirm()
    assert "Total slaughter for Orks, 9–0" in text_of(
        send(battle, grade="minor", attacker=9, defender=0)
    )
    assert "another grade" in text_of(send(battle, grade="draw", attacker=9, defender=0))


def amend(battle, **fields):
    return send(battle, **fields, **as_shown(send(battle, **fields)))


@pytest.fixture
def landing(war):
    """Bob's Tau attack I-E5 by spaceport, and hold nothing on that world."""
    clear_map(war)
    give(war, ORKS, "I-E5")
    give(war, TAU, *tiles(war, "II", "spaceport"))
    while (step := pending(war.game)[0]).kind != "move":
        war.do(step.suggest(war.game) if step.kind == "position" else step.command([]))
    war.do(Move(TAU, tiles(war, "II", "spaceport")[0], "I-E5"))
    return Battle(war, war.campaign.last_attack)


def test_a_lost_landing_amended_to_a_major_victory_gets_its_claim_beside_the_hex(war, landing):
    war.do(Settle(landing.number, Result(score=(3, 7))))
    for attacker, defender, hexes in [(7, 3, 2), (3, 7, 0), (7, 3, 2)]:
        amend(landing, attacker=attacker, defender=defender)
        assert len(war.game.hexes_of(TAU, "I")) == hexes
    assert landing.row.claimed[0] in [hex.id for hex in war.game.hex("I-E5").neighbours]


def test_an_artifact_goes_back_to_the_map_with_the_hex_on_which_it_was_found(war):
    battle = set_battle(war, GUARD, TAU)
    war.do(CorrectHex("I-E5", TAU, artifact=True))
    war.do(Settle(battle.number, Result(score=(3, 1))))
    held = war.game.armies[GUARD].artifacts

    amend(battle, grade="draw")
    assert (war.game.armies[GUARD].artifacts, war.game.hex("I-E5").artifact) == (held[:-1], True)
    assert "found the artifact" not in battle.read(war.gm)

    amend(battle, grade="minor")
    assert (war.game.armies[GUARD].artifacts, war.game.hex("I-E5").artifact) == (held, False)
    assert battle.read(war.gm).count("found the artifact") == 1


def test_a_correction_voids_a_pending_battle_only_after_the_review_has_said_so(war, won):
    give(war, GUARD, "I-E6")
    later = declare(war, GUARD, "I-E5")
    review = send(won, grade="draw")
    assert "Battle 2 is still to be decided at I-E5" in text_of(review)
    assert "fought over since" not in text_of(review)

    own = {"map-0-hex": "I-E5", "map-0-owner": TAU}
    warned = send(won, grade="draw", **as_shown(review) | own)
    assert "These corrections will void battle 2, Imperial Guard against Orks at I-E5" in text_of(
        warned
    )
    assert (later.row.stage, won.row.result["grade"]) == ("declared", "minor")

    send(won, grade="draw", **as_shown(warned))
    assert (later.row.stage, won.owner) == ("void", TAU)
