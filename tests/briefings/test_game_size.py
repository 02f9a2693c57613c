"""Rule 12.9 on the pages: the GM's settings, the briefing, and the form for an agreed size."""

import pytest
from django.core.exceptions import ValidationError

from campaign.models.number_lists import read_numbers
from tests.desk.forms import Form, admin_url, last_entry
from tests.export.files import round_trip
from tests.reports.table import text_of


def settings_page(club):
    return Form(club.gm, admin_url(club, "campaign"))


@pytest.mark.parametrize(
    "typed",
    ["500, 750, 1,000", "500,750,1000", "500,750,1,000", " 500 750\n1000, ", "500; 750; 1000"],
)
def test_a_list_of_sizes_is_read_however_it_is_separated(typed):
    assert read_numbers(typed) == (500, 750, 1000)


@pytest.mark.parametrize("typed", ["750, lots", "1.000", "-5", "²", "9" * 5000, "10 " * 51])
def test_anything_else_is_not_a_list_of_sizes(typed):
    with pytest.raises(ValidationError):
        read_numbers(typed)


@pytest.mark.slow
def test_the_gm_types_the_sizes_and_they_travel_in_an_export(club, stranger):
    for typed, words in [("750, lots", "“lots” is not a whole"), ("1 000", "and 1 is not")]:
        refused = settings_page(club).send(sizes_by_turn=typed)
        assert words in text_of(refused)
        assert f'value="{typed}"' in refused.text
    assert "required" in text_of(settings_page(club).send(sizes_by_turn=" , "))
    settings_page(club).save(game_size="list", sizes_by_turn="500, 1,000")
    assert last_entry(club).note == (
        "Changed the settings: size of each game from The hex’s points to A list of sizes, by "
        "turn; list of sizes from “750, 1000, 1250, 1500” to “500, 1000”."
    )
    logged = last_entry(club)
    settings_page(club).save()
    assert last_entry(club) == logged
    arrived = round_trip(club.campaign, stranger)
    arrived.refresh_from_db()
    assert (arrived.settings.game_size, arrived.settings.sizes_by_turn) == ("list", (500, 1000))
