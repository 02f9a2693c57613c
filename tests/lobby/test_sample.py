import pytest

from campaign import engine, history, store
from campaign.engine import Owed
from campaign.models import Campaign
from magranax.sample import create_sample
from tests.cast import client_of


@pytest.fixture
def sample(db):
    return create_sample()


def test_the_sample_is_a_living_public_campaign_on_the_first_page(sample):
    game = store.load(Campaign.objects.get(slug="sample", public=True))
    hexes = game.board.hexes.values()

    assert len({player.faction.slug for player in game.order}) == 7
    assert 5 <= game.turn <= 8
    assert any(hex.storm for hex in hexes) and any(hex.fortified for hex in hexes)
    assert any(hex.artifact for hex in hexes) and any(game.confirmed(hex) for hex in hexes)
    assert {Owed.ATTACK, Owed.REPORT} <= {decision.kind for decision in engine.pending(game)}
    assert not history.mismatches(sample)
    assert 'data-hex="I-E5"' in client_of(None).get("/").text
    assert client_of(None).get("/c/sample/standings/").status_code == 200


def test_anyone_signed_in_takes_up_to_three_copies_of_the_sample(sample, stranger):
    url, client = "/c/sample/copy/", client_of(stranger)
    mover = sample.waiting.get(kind=Owed.ATTACK).seat
    assert "/signup/?next=/c/sample/copy/" in client_of(None).post(url, {"seat": mover}).text
    assert client.post(url, {"seat": 99, "had": 0}).status_code == 200

    first, again = (client.post(url, {"seat": mover, "had": 0}) for _ in range(2))

    copy = Campaign.objects.get(members__user=stranger, members__is_gm=True, public=False)
    assert first.url == again.url == copy.get_absolute_url()
    assert copy.secret != sample.secret
    assert copy.waiting.get(kind=Owed.ATTACK).player.member.user == stranger
    assert copy.players.filter(autopilot=True).count() == 6
    assert not sample.players.filter(autopilot=True)
    assert client.get(f"/c/{copy.slug}/copy/").status_code == 404

    answers = [client.post(url, {"seat": mover % 7 + 1, "had": had}) for had in (1, 2, 3)]

    assert stranger.memberships.count() == 3
    assert "which is the limit" in answers[-1].text
