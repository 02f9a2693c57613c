"""Release 2's seasons and pack open whole, and play on by the clock on any date."""

import io
import zipfile

import pytest
from django.core.management import call_command

from campaign.chronicle import sentences
from campaign.engine import Phase
from campaign.models import Campaign
from campaign.nights import running
from magranax.export import export_campaign
from tests.cast import client_of, make_user
from tests.packs import starting
from tests.releases import seasons
from tests.releases.make import SEASONS
from tests.releases.seasons import FOLDER, TODAYS
from tests.releases.test_releases import assert_holds, tables_in_database, tables_in_export

pytestmark = pytest.mark.slow

whenever = pytest.mark.parametrize("today", TODAYS, ids=lambda today: str(today.year))


def imported(slug, changes=()):
    """With every stored value but the campaign's columns in `changes`, and pages that open."""
    gwen = make_user("gwen")
    call_command("import_campaign", FOLDER / SEASONS[slug], gm="gwen", stdout=io.StringIO())
    campaign = Campaign.objects.get(slug=slug)
    export_campaign(campaign, again := io.BytesIO())
    stored = tables_in_export(FOLDER / SEASONS[slug])
    for column in changes:
        del stored["campaign"][0][column]
    assert_holds(tables_in_export(again), stored)
    call_command("verify", stdout=io.StringIO())
    for page in ("", "standings/", "chronicle/log/", "battles/club-night/"):
        assert client_of(gwen).get(f"/c/{slug}/{page}").status_code == 200, page
    return campaign


def resume(campaign):
    running.set_paused(campaign, campaign.members.get(user__username="gwen"), False)


def test_the_backup_is_restored_and_its_clock_plays_on(site):
    site.run("restore", FOLDER / "backup.zip")
    said = site.python("from tests.releases import seasons; seasons.check_a_restored_site()")
    assert "5 campaigns checked: the entries add up" in said


def test_the_backup_has_a_row_in_each_of_its_tables(tmp_path):
    with zipfile.ZipFile(FOLDER / "backup.zip") as archive:
        stored = tables_in_database(archive.extract("database.sqlite3", tmp_path))
    empty = {table for table, rows in stored.items() if not rows}
    assert empty == {"magranax_user_groups", "magranax_user_user_permissions"}  # Django's own


@whenever
def test_an_exported_night_closes(db, time, today):
    time.now = today
    seasons.check_mid_night(campaign := imported("the-fen-war"))
    resume(campaign)
    seasons.check_the_night_closes(campaign, time)


@whenever
def test_an_export_leaves_sealed_sheets_out_and_asks_every_army_again(db, time, today):
    time.now = today
    seasons.check_club(campaign := imported("the-sealed-war", ["queue", "last_entry"]))
    assert seasons.owing(campaign) == [1, 2, 3]
    resume(campaign)
    assert seasons.carry_out_the_sheets(campaign, time)[1] == []


def test_an_ended_season_tells_every_entry(db):
    campaign = imported("the-wide-season")
    assert campaign.phase == Phase.ENDED
    assert len(sentences.tell(campaign, campaign.entries.all())) == campaign.last_entry


def test_the_pack_starts_a_campaign_with_all_of_its_set_up(db):
    pack = (FOLDER / "pack.zip").read_bytes()
    gm = client_of(make_user("gm", can_start_campaigns=True))
    seasons.check_setting(campaign := starting.start(gm, pack))
    found, stored = starting.tables_in(starting.packed(campaign)), starting.tables_in(pack)
    for answered_on_the_page in ("rosters", "earliest_end", "last_turn"):
        del stored["campaign"][0][answered_on_the_page]
    assert_holds(found, stored)
