"""Joining when one's army is out of the war, or when one's faction is already played."""

import io

from campaign.engine.steps.start import Withdraw
from campaign.journal import history
from magranax.export import export_campaign, import_campaign
from tests.cast import client_of, make_user


def invite(club):
    return f"/join/{club.campaign.invite}/"


def army_of(club, member):
    return club.campaign.armies.get(members=member)


def test_a_withdrawn_player_joins_again_with_a_new_army(war):
    war.do(Withdraw(2))
    client = client_of(war.ann)
    assert "Join the campaign" in client.get(invite(war)).text

    client.post(invite(war), {"faction": "orks"})

    new = army_of(war, war.ann)
    assert (new.number, new.name, new.status) == (4, "Orks 2", "joining")
    assert war.campaign.armies.get(number=2).status == "withdrawn"
    war.play_until(lambda game: game.hexes_of(4))
    assert history.mismatches(war.campaign) == []


def test_the_map_tells_a_withdrawn_player_the_way_back(war):
    war.do(Withdraw(2))
    assert "To play again" in client_of(war.ann).get(war.campaign.get_absolute_url()).text


def test_a_gm_who_withdrew_adds_a_new_army_of_their_own(war):
    war.do(Withdraw(1))
    client, setup = client_of(war.gm), f"/c/{war.campaign.slug}/setup/"
    link = next(part for part in client.get(setup).text.split('"') if part.endswith("?mine"))
    client.post(link, {"faction": "eldar"})
    assert army_of(war, war.gm).name == "Eldar"


def test_an_eliminated_player_is_told_why_the_invite_gives_no_new_army(war):
    war.campaign.armies.filter(number=2).update(status="eliminated")
    answer = client_of(war.ann).post(invite(war), {"faction": "eldar"}, follow=True)
    assert "Orks was eliminated" in answer.text
    assert war.campaign.armies.count() == 3


def test_a_player_who_is_out_can_be_given_another_army(war):
    war.do(Withdraw(2))
    client = client_of(war.gm)
    assert ">ann</option>" in client.get(f"/c/{war.campaign.slug}/desk/seats/").text
    client.post(f"/c/{war.campaign.slug}/desk/seats/3/hand-over/", {"to": war.ann.number})
    assert army_of(war, war.ann).number == 3


def test_a_player_who_is_out_can_follow_an_invite_to_another_army(war):
    war.do(Withdraw(2))
    war.campaign.armies.filter(number=3).update(invite="tau")
    client_of(war.ann).post("/join/tau/")
    assert army_of(war, war.ann).number == 3


def test_an_invite_to_an_army_that_has_since_withdrawn_says_so(war, stranger):
    war.campaign.armies.filter(number=2).update(invite="orks")
    war.do(Withdraw(2))
    assert "is out of the war" in client_of(stranger).get("/join/orks/").text


def test_an_import_makes_no_invite_for_a_withdrawn_army(war):
    war.do(Withdraw(2))
    export_campaign(war.campaign, file := io.BytesIO())
    file.seek(0)
    imported = import_campaign(file, war.gm.user)
    assert [army.number for army in imported.armies.exclude(invite="")] == [3]


def test_armies_that_share_a_faction_and_give_no_name_are_numbered(club):
    for name in ("cat", "dan"):
        client_of(make_user(name)).post(invite(club), {"faction": "orks", "name": ""})
    orks = club.campaign.armies.filter(faction__slug="orks")
    assert [army.name for army in orks] == ["Orks", "Orks 2", "Orks 3"]


def test_a_withdrawn_player_leaves_the_campaign_and_can_still_join_again(war):
    client, home = client_of(war.ann), war.campaign.get_absolute_url()
    assert "You still play Orks" in client.post(f"{home}leave/", follow=True).text
    war.do(Withdraw(2))
    assert "Leave the campaign" in client.get(f"{home}setup/").text

    client.post(f"{home}leave/")

    assert client.get(home).status_code == 404
    assert "ann left the campaign" in client_of(war.bob).get(f"{home}chronicle/").text
    client.post(invite(war), {"faction": "eldar"})
    assert war.campaign.armies.get(members__user=war.ann.user).name == "Eldar"


def test_the_only_gm_cannot_leave(war):
    war.do(Withdraw(1))
    answer = client_of(war.gm).post(f"/c/{war.campaign.slug}/leave/", follow=True)
    assert "That would leave the campaign with no GM" in answer.text


def test_a_gm_is_not_asked_to_withdraw_an_army_twice(war):
    war.do(Withdraw(2))
    page = client_of(war.gm).get(f"/c/{war.campaign.slug}/desk/seats/2/withdraw/", follow=True)
    assert page.redirect_chain and "/2/withdraw/" not in page.text
