"""A campaign's own words stay text, and fit their columns, whatever a GM types."""

from dataclasses import replace

from django.urls import reverse

from campaign.chronicle.sentences.names import Names
from campaign.chronicle.sentences.sheets import reason
from campaign.engine.abilities.greater_good import GiveUpHex, GreaterGood
from campaign.engine.battle.briefing import briefing
from campaign.engine.state.terms import Term, Terms
from campaign.engine.steps.turns import DeclareAttack
from tests.desk.forms import Form
from tests.engine.table import Table

BRACES = Terms(greater_good=Term("{cause} :-}"), storm=Term("{holder}"))


def test_a_brace_in_a_word_is_only_a_brace_in_a_briefing():
    table = Table("1 1 2")
    table[1].faction = replace(table[1].faction, abilities=(GreaterGood(5),))
    table.game.board.terms = BRACES
    table.do(DeclareAttack(1, "I-A3"))
    table.do(GiveUpHex(1, 1, "I-A1"))
    (boost,) = briefing(table.game, table.game.attacks[1]).attacker.reasons
    assert boost.text == "The {cause} :-}: gave up I-A1"


def test_so_it_is_in_the_chronicle():
    wish = {"hex": "I-A1", "origin": "", "why": "hex-under-storm", "holder": 1}
    told = reason(wish, Names({1: "Orks"}, {}, {}, {}, terms=BRACES))
    assert told == "I-A1 was already under another army's {holder}"


def test_a_word_and_its_plural_must_fit_as_they_are_stored(club):
    form = Form(club.gm, reverse("words", args=[club.campaign.slug]))
    response = form.send({"planet": f"{'a' * 29}/{'b' * 30}"})
    assert response.status_code == 422 and "at most 60 characters" in response.text
