import io
import pickle

import pytest
from django.urls import reverse

from campaign.engine.state.terms import MAGRANAX, PLAIN_TERMS, Term, Terms
from magranax.export import import_campaign
from tests.cast import client_of
from tests.desk.forms import Form
from tests.export.files import exported
from tests.reports.table import text_of

OWN = Terms(
    move=Term("ocean voyage"), storm=Term.parse("ill wind / winds of ill"), elites=Term("Guard")
)


@pytest.mark.parametrize(
    ("phrase", "reworded"),
    [
        ("make a spaceport move", "make an ocean voyage"),
        ("Spaceport moves", "Ocean voyages"),
        ("A warp storm falls. Warp storms lift.", "An ill wind falls. Winds of ill lift."),
        ("With an Elites choice on each planet", "With a Guard choice on each planet"),
        ("planetary support", "planetary support"),
    ],
)
def test_a_fixed_phrase_is_reworded_with_its_article_plural_and_capital(phrase, reworded):
    assert OWN.reword(phrase) == reworded
    assert MAGRANAX.reword(phrase) == phrase


@pytest.mark.parametrize(
    ("word", "plural"), [("march", "marches"), ("sally", "sallies"), ("foray", "forays")]
)
def test_a_plural_is_guessed(word, plural):
    assert Term(word).counted(2) == f"2 {plural}"


def test_a_plural_survives_the_trip_to_a_forecasts_process():
    assert pickle.loads(pickle.dumps(OWN)).storm.plural == "winds of ill"


def words_form(club):
    return Form(club.gm, reverse("words", args=[club.campaign.slug]))


def test_new_words_reach_the_pages_as_text_and_go_with_an_export(war):
    words_form(war).send({"elites": " <b>Old  Guard", "move": "ride by night/rides by night"})
    rules = client_of(war.ann).get(reverse("rulebook", args=[war.campaign.slug])).text
    assert "one &lt;b&gt;Old Guard choice" in rules and "<b>Old" not in rules
    assert "Rides by night" in rules and "Elites" not in rules
    note = war.campaign.entries.last().note
    assert note == "The campaign now says “<b>Old Guard” and “ride by night”."
    war.campaign.refresh_from_db()
    copy = import_campaign(io.BytesIO(exported(war.campaign)), None)
    assert copy.terms.move.plural == "rides by night"


@pytest.mark.parametrize(
    ("values", "error"),
    [
        ({"support": "basic"}, "Another role is called “basic”"),
        ({"move": "a/b/c"}, "with one / between them"),
        ({"move": "/ rides"}, "with one / between them"),
        ({"planet": " "}, "required"),
        ({"planet": "x" * 61}, "at most 60"),
    ],
)
def test_a_bad_word_is_refused_and_nothing_is_saved(club, values, error):
    response = words_form(club).send({"storm": "blight"} | values)
    assert response.status_code == 422 and error in text_of(response)
    assert 'value="blight"' in response.text
    assert club.game.terms == MAGRANAX


def test_an_old_page_does_not_undo_another_gms_word(club):
    old = words_form(club)
    words_form(club).send({"planet": "isle"})
    old.send({"storm": "blight"})
    assert (club.game.terms.planet, club.game.terms.storm) == ("isle", "blight")


def test_one_button_gives_plain_words(club):
    client_of(club.gm).post(reverse("words", args=[club.campaign.slug]), {"plain": "1"})
    assert club.game.terms == PLAIN_TERMS
