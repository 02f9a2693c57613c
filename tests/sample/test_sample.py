import pytest

from campaign import engine
from campaign.journal import history, store
from campaign.models import Campaign
from magranax.sample import create_sample
from tests.cast import client_of, sent_twice

pytestmark = pytest.mark.slow


@pytest.fixture
def sample(db):
    return create_sample()


def test_the_sample_is_a_living_public_campaign_on_the_first_page(sample):
    game = store.load(Campaign.objects.get(slug="sample", public=True))
    hexes = game.board.hexes.values()

    assert len({army.faction.slug for army in game.order}) == 7
    assert 5 <= game.turn <= 8
    assert any(hex.storm for hex in hexes) and any(hex.fortified for hex in hexes)
    assert any(hex.artifact for hex in hexes) and any(game.confirmed(hex) for hex in hexes)
    assert {"attack", "report"} <= {decision.kind for decision in engine.pending(game)}
    assert not history.mismatches(sample)
    assert 'data-hex="I-E5"' in client_of(None).get("/").text
    assert client_of(None).get("/c/sample/standings/").status_code == 200


def test_anyone_signed_in_takes_up_to_three_copies_of_the_sample(sample, stranger):
    url, client = "/c/sample/copy/", client_of(stranger)
    mover = sample.waiting.get(kind="attack").army_number
    assert "/signup/?next=/c/sample/copy/" in client_of(None).post(url, {"seat": mover}).text
    assert client.post(url, {"seat": 99}).status_code == 200

    first, again = sent_twice(client, url, {"seat": mover})

    copy = Campaign.objects.get(members__user=stranger, members__is_gm=True, public=False)
    assert first.url == again.url == copy.get_absolute_url()
    assert copy.secret != sample.secret
    assert copy.waiting.get(kind="attack").army.captain.user == stranger
    assert copy.armies.filter(autopilot=True).count() == 6
    assert not sample.armies.filter(autopilot=True)
    assert client.get(f"/c/{copy.slug}/copy/").status_code == 404

    answers = [client.post(url, {"seat": mover % 7 + 1}) for _ in range(3)]

    assert stranger.memberships.count() == 3
    assert "which is the limit" in answers[-1].text


def test_dice_decide_the_battles_between_autopilots_and_no_others(sample, stranger):
    client = client_of(stranger)
    battles = store.load(sample).attacks.values()
    army = next(iter(battles)).attacker
    home = client.post("/c/sample/copy/", {"seat": army}).url
    copy = Campaign.objects.get(members__user=stranger)
    before = store.load(copy).attacks
    mine = {number for number, attack in before.items() if army in attack.sides}
    unnamed, *named = before.keys() - mine

    for _ in range(2):
        assert client.post(f"{home}desk/roll-battles/", {"battle": [*named, *mine]}).url == home

    copy.refresh_from_db()
    assert named and store.load(copy).attacks.keys() == mine | {unnamed}
    assert copy.entries.filter(note="Decided by dice").count() == len(named)
    assert copy.attacks.filter(reports__kind="settled").count() == len(named)
    assert not history.mismatches(copy)


def test_each_copy_has_a_name_of_its_own(sample, stranger):
    for _ in range(3):
        client_of(stranger).post("/c/sample/copy/", {"seat": 1})
    assert len({member.campaign.name for member in stranger.memberships.all()}) == 3


def test_a_result_reported_in_a_copy_is_accepted_at_once(sample, stranger):
    client, battle = client_of(stranger), sample.waiting.filter(kind="report").first()
    home = client.post("/c/sample/copy/", {"seat": battle.army_number}).url
    copy = stranger.sample_copies.get()
    row = copy.waiting.get(attack=battle.attack, army_number=battle.army_number)
    report = {"do": f"report {battle.army_number}", "waiting": row.number, "grade": "draw"}

    page = client.post(f"{home}battles/{battle.attack}/", report, follow=True)

    assert "By the autopilot" in page.text
    assert not copy.waiting.filter(attack=battle.attack)
