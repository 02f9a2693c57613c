"""After a paper campaign's map is imported: its players, and what the file cannot hold."""

import pytest
from django.urls import reverse

from campaign.journal import history
from tests.cast import client_of, make_user
from tests.desk.forms import Form, at, text_of
from tests.maps.test_map_pages import POSITION, confirm, upload


@pytest.fixture
def paper(club):
    return club.once(lambda club: confirm(club, upload(club, POSITION), first_turn=8))


def invite(club):
    return reverse("join", args=[club.campaign.invite])


def eldar(club):
    return club.campaign.armies.get(faction__slug="eldar")


@pytest.mark.parametrize("started", [False, True])
def test_the_invite_gives_a_player_their_own_army(paper, stranger, started):
    if started:
        paper.play_until("attack")
    newcomer, army = client_of(stranger), eldar(paper)
    page = newcomer.get(invite(paper))
    assert "Is one of these your army?" in page.text and army.invite not in page.text
    assert newcomer.post(invite(paper), {"army": army.number}).status_code == 302
    assert (eldar(paper).captain.user, paper.campaign.armies.count()) == (stranger, 7)


def test_the_invite_gives_no_army_that_is_taken_or_that_the_gm_keeps(paper, stranger):
    kept = paper.campaign.armies.get(faction__slug="chaos")
    client_of(paper.gm).post(at(paper, "army-invite", kept.number), {"on": "no"})
    client_of(paper.gm).post(at(paper, "army-invite", 2), {"on": "yes"})  # Ann's
    client_of(stranger).post(invite(paper), {"army": eldar(paper).number})
    late = client_of(make_user("late"))
    for number in (eldar(paper).number, kept.number, 2, "x"):
        page = late.post(invite(paper), {"army": number}, follow=True)
        assert "no longer waiting for a player" in text_of(page)
    assert not paper.campaign.members.filter(name="late").exists()


def test_the_gm_enters_the_eldars_marked_players(paper):
    paper.play_until("attack")
    number = eldar(paper).number
    form = Form(paper.gm, at(paper, "correct", "marked"))
    assert "cannot be its own target" in text_of(
        form.send(army=number, marked=[number], reason="Oh")
    )
    form.save(army=number, marked=[3, 1], reason="As drawn on paper")
    assert eldar(paper).marked == [1, 3]
    paper.campaign.refresh_from_db()
    assert history.mismatches(paper.campaign) == []
