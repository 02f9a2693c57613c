import io

import pytest
from django.db.models import Count

from campaign.data.presets import CLUB
from campaign.journal import history, store
from campaign.lobby.creating import create_campaign
from campaign.models import Campaign
from campaign.nights import running
from campaign.nights.schedule import Schedule
from magranax.management.commands.serve import Command as Serve
from magranax.models import Site
from magranax.sample.season import create_sample_season
from tests.cast import client_of, sent_twice
from tests.test_every_page_in_a_browser import pages

pytestmark = pytest.mark.slow


@pytest.fixture
def season(db):
    return create_sample_season()


def test_it_is_mid_season_in_teams_with_tonights_tables_paired(season):
    game = store.load(season)
    assert (game.turn, season.last_turn, season.appraisal) == (5, 8, 2)
    sizes = season.armies.annotate(size=Count("members")).values_list("size", flat=True)
    assert sorted(sizes) == [2, 2, 2, 3, 3]
    seated = [n for battle in game.attacks.values() if battle.table for n in battle.players]
    assert len(seated) == len(set(seated)) == 11 and Schedule(season).paired
    assert not history.mismatches(season)
    visitor = client_of(None)
    assert "/c/sample-season/" in visitor.get("/").text
    assert "/c/sample-season/copy/" in visitor.get("/c/sample-season/").text
    assert "are made up" in visitor.get("/c/sample-season/chronicle/news/").text
    opened = set(pages(None, season, "/c/"))
    for page in ("standings", "battles", "battles/1", "chronicle", "appraisals/1", "teams/1"):
        assert f"/c/sample-season/{page}/" in opened


def test_the_clock_leaves_it_alone(season, time):
    before = season.last_entry
    for _ in range(3):
        time.passes(days=200)
    assert Campaign.objects.get().last_entry == before


def test_whoever_copies_it_has_a_table_tonight_and_can_play_on(season, stranger):
    first, again = sent_twice(client_of(stranger), "/c/sample-season/copy/", {"seat": 2})

    gm = stranger.memberships.get()
    copy = gm.campaign
    assert first.url == again.url == copy.get_absolute_url()
    assert (gm.is_gm, gm.is_captain, gm.army.number, copy.members.count()) == (True, True, 2, 12)
    assert any(gm.number in battle.players for battle in store.load(copy).attacks.values())
    assert len(list(pages(stranger, copy, "/c/"))) > 40
    running.close_now(copy, gm, 5)
    running.close_now(copy, gm, 6)
    assert [row.army_number for row in copy.waiting.filter(kind="sheet")] == [2]
    assert not history.mismatches(copy)


def start_the_site():
    Serve(stdout=io.StringIO()).make_samples()
    return set(Campaign.objects.values_list("slug", flat=True))


def test_a_site_from_release_1_gets_it_once(db):
    Site.change(has_started=True)
    create_campaign("The sample", CLUB, slug="sample")
    assert start_the_site() == {"sample", "sample-season"}
    Campaign.objects.filter(slug="sample-season").update(slug="gone")
    assert start_the_site() == {"sample", "gone"}


def test_a_clubs_own_campaign_at_its_address_is_not_taken_for_it(db, stranger):
    Site.change(has_started=True)
    create_campaign("The sample", CLUB, slug="sample")
    create_campaign("Sample season", CLUB, slug="sample-season", public=True)
    assert start_the_site() == {"sample", "sample-season"}
    assert client_of(stranger).get("/c/sample-season/copy/").status_code == 404
    assert "/c/sample-season/" not in client_of(None).get("/").text
