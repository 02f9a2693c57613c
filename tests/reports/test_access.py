from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse

from battles.reports.urls import urlpatterns
from campaign.journal import history
from tests.cast import client_of, make_club
from tests.reports.table import GUARD, ORKS, TAU, set_battle, text_of


def urls(battle):
    args = [battle.club.campaign.slug, battle.number]
    return {
        route.name: reverse(route.name, args=args[: len(route.pattern.converters)])
        for route in urlpatterns
    }


def test_a_private_campaigns_routes_are_hidden_from_outsiders(battle, stranger):
    other = make_club("Another War", prefix="other-")
    for who, status in ((None, 302), (stranger, 404), (other.gm, 404), (other.ann, 404)):
        client = client_of(who)
        for name, url in urls(battle).items():
            assert client.get(url).status_code == status, name
            assert client.post(url, {"do": "void 0"}).status_code in (status, 405), name


def test_a_public_campaign_is_read_but_not_changed_by_outsiders(war, battle, stranger):
    war.campaign.public = True
    war.campaign.save()
    other = make_club("Another War", prefix="other-")
    data = {"do": f"concede {ORKS}", "battle": battle.number, **battle.fresh()}
    for who in (None, stranger, other.ann):
        client = client_of(who)
        for name, url in urls(battle).items():
            response = client.get(url, follow=name == "score")
            if name == "amend":
                assert response.status_code == (403 if who else 302)
            else:
                assert response.status_code == 200
                assert b'name="do"' not in response.content
            assert client.post(url, data).status_code in (302, 403, 405), name
    assert battle.fresh()["seen"] == data["seen"]


@pytest.mark.slow
def test_the_wrong_player_changes_nothing(war):
    battle = set_battle(war, GUARD, TAU)
    before, routes = battle.fresh(), urls(battle)
    verbs = (
        "report confirm dispute concede forfeit initiative artifact mission settle void postpone"
    )
    for verb in verbs.split():
        for who, army in ((war.ann, TAU), (war.ann, ORKS), (war.ann, 0), (war.bob, GUARD)):
            assert battle.press(who, f"{verb} {army}", grade="minor").status_code == 403
    for verb in ("settle", "void", "postpone"):
        assert battle.press(war.bob, f"{verb} {TAU}", grade="minor").status_code == 403
    data = {"do": f"accept {GUARD} 1", "battle": battle.number, **before}
    for url in (reverse("club-night", args=[war.campaign.slug]), routes["amend"], routes["allies"]):
        assert client_of(war.bob).post(url, data).status_code == 403
    assert battle.fresh() == before


def test_nobody_confirms_their_own_report(war, battle):
    battle.report(9, 0)
    assert "other side must accept" in text_of(battle.press(war.bob, f"confirm {TAU}"))
    assert battle.owner == ORKS


@pytest.mark.parametrize("do", ["", "report", "dance 3", "artifact 3 x"])
def test_a_button_that_is_not_ours_is_a_bad_request(war, battle, do):
    assert battle.press(war.bob, do).status_code == 400


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_twenty_confirmations_at_once_make_one_capture_and_no_error_page():
    club = make_club()
    club.play_until("attack")
    battle = set_battle(club, ORKS, TAU)
    battle.report(3, 1)
    data, start = {"do": f"confirm {TAU}", **battle.fresh()}, Barrier(20)

    def confirm(client):
        start.wait()
        try:
            return client.post(battle.url, data, follow=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(20) as pool:
        responses = list(pool.map(confirm, [client_of(club.bob) for _ in range(20)]))

    assert [response.status_code for response in responses] == [200] * 20
    assert sum("Play has moved on" in text_of(response) for response in responses) == 19
    events = [event["kind"] for entry in club.campaign.entries.all() for event in entry.events]
    assert events.count("captured") == 1
    assert battle.kinds() == ["reported", "confirmed"]
    club.campaign.refresh_from_db()
    assert history.mismatches(club.campaign) == []
