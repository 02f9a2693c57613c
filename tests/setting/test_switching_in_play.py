"""A GM throws switches on the settings page."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaign import journal
from campaign.engine import Phase
from tests.admin.test_admin_edits import edit
from tests.cast import client_of, make_club
from tests.reports.table import text_of
from tests.setting.marches import SWITCHES, next_command

pytestmark = pytest.mark.slow


def page(club, route, *args):
    response = client_of(club.gm).get(reverse(route, args=[club.campaign.slug, *args]))
    assert response.status_code == 200
    return text_of(response)


def test_an_objective_that_a_switch_spoils_is_reported_at_once_and_in_the_gm_tools(war):
    form = edit(war, "campaign")
    form.save(use_confirmed_control=None)
    warning = "Imperial Guard: the secondary objective cannot be met."
    assert f"{warning} “Have" in (said := text_of(form.client.get(form.url)))
    assert "confirmed control is switched off. Change it under Objectives." in said
    assert warning in page(war, "desk")


def test_a_setting_that_is_hidden_with_its_part_keeps_its_value(club):
    edit(club, "campaign").save(starting_artifacts=3, use_artifacts=None, use_choices=None)
    edit(club, "campaign").save(last_turn=9)
    edit(club, "campaign").save(use_artifacts="on", use_choices="on")
    assert (club.game.settings.starting_artifacts, club.game.settings.use_loans) == (3, True)


def test_a_rewind_brings_back_the_artifacts_that_a_switch_cleared(war):
    before = war.campaign.last_entry
    edit(war, "campaign").save(use_artifacts=None)
    assert not war.campaign.hexes.filter(artifact=True)
    edit(war, "campaign").save(use_artifacts="on")
    journal.rewind(war.campaign, war.gm, before, "By mistake")
    assert war.campaign.hexes.filter(artifact=True).count() == 8


@pytest.mark.parametrize(
    ("moment", "pace"),
    [("position", {}), ("takeover", {}), ("sheet", {"order_sheets": True})],
)
def test_switching_everything_off_in_an_appraisal_lets_play_go_on(db, moment, pace):
    club = make_club(appraisal_every=1, last_turn=2, **pace)
    club.play_until(lambda game: game.in_appraisal)
    club.play_until(moment)
    edit(club, "campaign").save(**dict.fromkeys(SWITCHES))
    assert (club.game.turn, club.game.phase) == (2, Phase.TURN)
    assert "Tactical appraisal 1" in page(club, "appraisal", 1)
    club.play_until(lambda game: game.phase == Phase.ENDED)
    second = page(club, "appraisal", 2)
    assert "Orks" in second and "Takeovers" not in second
    call_command("verify")


@pytest.mark.parametrize("off", [["use_new_order"], SWITCHES], ids=["order", "all"])
def test_a_season_of_club_nights_is_played_to_its_end(db, off):
    club = make_club(by_nights=True, appraisal_every=1, last_turn=2, **dict.fromkeys(off, False))
    while (game := club.game).phase != Phase.ENDED:
        club.do(next_command(game, club.rng))
    assert ("Order sheets" in page(club, "appraisal", 1)) == (off != SWITCHES)
    call_command("verify")
