from playwright.sync_api import expect

from campaign.models import Attendance
from campaign.nights import asking
from tests.browser import assert_accessible, sign_in
from tests.nights.club import season_club


def test_one_tap_in_a_mail_answers_but_only_in_the_players_own_browser(page, live_server, time):
    club = season_club(time)
    page.set_viewport_size({"width": 390, "height": 844})
    link = live_server.url + asking.address_for(club.ann, 1)
    page.goto(f"{link}?say=no")
    expect(page.get_by_text("Are you coming?")).to_be_visible()
    assert_accessible(page)
    assert not Attendance.objects.exists()

    sign_in(page, live_server, club.ann.user)
    page.goto(f"{link}?say=yes")
    expect(page.get_by_text("You are coming.", exact=True)).to_be_visible()
    assert Attendance.objects.get(member=club.ann).coming
