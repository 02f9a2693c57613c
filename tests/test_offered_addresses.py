"""The addresses in docs/interfaces.md, spelt out, since they must outlive any renaming."""

import io

import pytest

from campaign.models import Preferences
from magranax.management.commands.serve import Command as Serve
from tests.cast import client_of
from tests.reports.table import set_battle

OF_A_CAMPAIGN = """?hex=I-E5 standings/ factions/ rules/ battles/ battles/1/ chronicle/ screen/
    appraisals/1/ chronicle/timelapse/5/ map.svg map.png map.csv export.zip desk/pack.zip
    chronicle/turns/1/ chronicle/hexes/I-E5/ chronicle/log/"""


@pytest.mark.slow
def test_every_offered_address_answers(war, client):
    set_battle(war)
    war.play_until(lambda game: game.appraisal == 1)
    gm = client_of(war.gm)
    for page in ("", *OF_A_CAMPAIGN.split()):
        assert gm.get(f"/c/the-test-war/{page}").status_code == 200, page
    Preferences.objects.create(user=war.ann.user, feed_token="of-ann")
    secret = (f"/join/{war.campaign.invite}/", "/calendar/of-ann.ics")
    for address in ("/healthz", "/rules/", "/odds/", *secret):
        assert client.get(address).status_code == 200, address
    assert 'data-hex="I-E5"' in gm.get("/c/the-test-war/").text
    assert 'id="rule-3.2"' in gm.get("/c/the-test-war/rules/").text


@pytest.mark.slow
def test_the_samples_exist_from_the_first_start(db, client):
    Serve(stdout=io.StringIO()).make_samples()
    for address in ("/c/sample/", "/c/sample-season/", "/api/v1/campaigns/sample-season/"):
        assert client.get(address).status_code == 200, address
