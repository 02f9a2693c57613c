from playwright.sync_api import expect

from campaign.models import Campaign
from tests.browser import assert_accessible, sign_in
from tests.cast import client_of, make_user
from tests.packs.starting import start


def test_a_gm_downloads_a_pack_and_starts_from_it_after_picking_a_wrong_file(page, live_server):
    gm = make_user("gm", can_start_campaigns=True)
    start(client_of(gm), "tarrowmark")
    sign_in(page, live_server, gm)
    page.goto(f"{live_server.url}/c/winter/desk/")
    page.get_by_role("link", name="Share as a pack").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the pack").click()

    page.goto(f"{live_server.url}/new/")
    file, create = (
        page.get_by_label("The pack’s file"),
        page.get_by_role("button", name="Create it"),
    )
    expect(file).to_be_hidden()
    page.get_by_label("Name of the campaign").fill("Spring")
    page.get_by_label("A pack from a file").check()
    page.get_by_label("How many nights?").fill("6")
    page.get_by_label("As the pack says").check()
    expect(page.get_by_role("radio", name="As written")).to_be_hidden()
    file.set_input_files({"name": "map.zip", "mimeType": "application/zip", "buffer": b"A1,B2"})
    create.click()
    expect(page.get_by_text("This is not a pack.")).to_be_in_viewport()
    assert_accessible(page)

    file.set_input_files(download.value.path())
    page.wait_for_timeout(1300)  # a button that has just appeared ignores taps
    create.click()
    page.wait_for_url("**/c/spring/setup/")
    spring = Campaign.objects.get(name="Spring")
    assert (spring.last_turn, spring.factions.count(), spring.ruleset) == (6, 6, "total-realism")
