import pytest
from django.urls import reverse

from campaign import history
from tests.cast import client_of
from tests.reports.table import GUARD, ORKS, TAU, declare, give, set_battle, text_of


@pytest.fixture
def won(war):
    """Ann's Orks took I-E5 from Bob's Tau, 3–1."""
    battle = set_battle(war, ORKS, TAU)
    battle.report(3, 1)
    battle.confirm()
    return battle


def send(battle, query="", **fields):
    url = reverse("amend", args=[battle.club.campaign.slug, battle.number])
    data = {"comment": "Miscounted", **battle.fresh(), **fields}
    return client_of(battle.club.gm).post(url + query, data, follow=True)


def as_shown(review):
    """The review's own fields, as a browser would send them back."""
    corrections = review.context["corrections"]
    fields = [field for form in (corrections.management_form, *corrections) for field in form]
    values = {field.html_name: field.value() for field in fields if field.value() is not None}
    return values | {"proposal": review.context["proposal"]}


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
    assert "Check before it stands" in text_of(response)
    assert won.row.result["grade"] == "minor"


def test_voiding_gives_the_hex_back_without_counting_an_attack(war, won):
    send(won, "?void", **as_shown(send(won, "?void")))
    assert (won.row.stage, won.owner, war.game.hex("I-E5").held) == ("void", TAU, 0)
    assert won.kinds()[-1] == "voided"


def test_a_hex_fought_over_since_is_left_alone(war, won):
    give(war, GUARD, "I-E6")
    declare(war, GUARD, "I-E5")
    review = send(won, grade="draw")
    assert review.context["proposed"] == []
    assert "I-E5 has been fought over since" in text_of(review)


def test_an_amendment_needs_a_reason_and_a_difference(won):
    assert "required" in text_of(send(won, grade="draw", comment=""))
    assert "stands already" in text_of(send(won, attacker=3, defender=1))


def test_an_open_battle_is_not_amended(battle):
    assert "Only a resolved battle" in text_of(send(battle, grade="draw"))


def test_a_score_typed_over_a_grade_that_stood_alone_gives_the_new_grade(war):
    battle = set_battle(war, ORKS, TAU)
    battle.press(war.ann, f"report {ORKS}", grade="minor")
    battle.confirm()
    assert "Total slaughter for Orks, 9–0" in text_of(
        send(battle, grade="minor", attacker=9, defender=0)
    )
    assert "another grade" in text_of(send(battle, grade="draw", attacker=9, defender=0))
