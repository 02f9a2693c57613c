"""The chronicle's player filter, the time-lapse's steps, and the times that a visitor sees."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from campaign.engine.corrections import CorrectHex
from campaign.engine.steps.turns import Pass
from campaign.lobby import enrolment
from tests.cast import client_of


def story_of(war, army):
    return client_of(war.gm).get(f"/c/{war.campaign.slug}/chronicle/", {"player": army}).text


def test_the_player_filter_finds_what_was_done_to_an_army(war):
    orks = war.campaign.armies.get(number=2)
    other = war.add_army("orks", "pink", name="Orks 2")
    enrolment.hand_over(war.campaign, war.gm, orks, None)
    enrolment.hand_over(war.campaign, war.gm, other, war.ann)
    enrolment.change_army(war.campaign, war.gm, orks, orks.faction, "Da Boyz", orks.colour)
    lost = war.campaign.hexes.filter(owner=2).first().code
    war.do(CorrectHex(lost, 1), reason="It was mistyped")

    story = story_of(war, 2)

    for told in ("Orks is now played by the GM", "Orks changed name to", "It was mistyped"):
        assert told in story
        assert told not in story_of(war, 3)
    assert "Orks 2 is now played" not in story
    assert "Orks 2 is now played" in story_of(war, 4)


@pytest.mark.django_db(transaction=True)
def test_the_moment_before_an_entry_that_changed_no_hex_is_the_last_that_did(
    war, live_server, page
):
    campaign = war.campaign
    campaign.public = True
    campaign.save(update_fields=["public"])
    deployed = campaign.last_entry
    passed, _ = (war.do(Pass(war.waiting("attack").army_number)) for _ in range(2))

    page.goto(f"{live_server}/c/{campaign.slug}/chronicle/timelapse/{passed.number}/")
    page.get_by_label("The moment before").click()

    expect(page.get_by_role("link", name=f"Entry {deployed}", exact=True)).to_be_visible()


def test_a_signed_out_club_screen_shows_times_in_the_gms_zone(war):
    war.gm.user.time_zone = "Asia/Tokyo"
    war.gm.user.save()
    war.campaign.public = True
    war.campaign.save(update_fields=["public"])
    war.campaign.waiting.update(deadline=datetime(2040, 1, 2, 10, 30, tzinfo=UTC))
    screen = f"/c/{war.campaign.slug}/screen/"
    for query in ({}, {"seen": 0}):
        assert "19:30 JST" in client_of(None).get(screen, query).text
    assert "10:30 UTC" in client_of(war.ann).get(screen).text
