"""An open page that takes in what it is sent has the same map as one that is drawn afresh."""

import re
from xml.etree import ElementTree

import pytest

from campaign import journal
from campaign.engine.away import SetAway
from campaign.engine.steps.turns import DeclareAttack
from campaign.play import shared_map
from tests.cast import client_of
from tests.play.pages import orks_to_attack


def hexes_in(source):
    found = {}
    for svg in re.findall("<svg[ >].*?</svg>", source, re.DOTALL):
        if "data-hex" in svg:
            for hex in ElementTree.fromstring(re.sub(' xmlns=".*?"', "", svg)).iter("g"):
                hex.attrib.pop("hx-swap-oob", None)
                hex.tail = None
                if id := hex.get("data-hex"):
                    found[id] = ElementTree.tostring(hex)
    return found


class OpenPage:
    def __init__(self, club):
        self.club, self.client, self.hexes, self.has = club, client_of(club.bob), {}, {}
        self.catch_up()

    def catch_up(self):
        """Gives the hexes that were sent."""
        headers = {"HX-Request": "true"} if self.has else {}
        answer = self.client.get(self.club.campaign.get_absolute_url(), self.has, headers=headers)
        self.has = dict(re.findall('data-(seen|drawn)="(.*?)"', answer.text))
        self.hexes |= (sent := hexes_in(answer.text))
        game, armies = self.club.game, self.club.campaign.armies.all()
        assert self.hexes == hexes_in(shared_map.drawing_of(self.club.campaign, game, armies))
        return set(sent)


@pytest.fixture
def orks(club):
    return orks_to_attack(club)


def test_a_move_sends_only_the_hexes_that_it_changed(orks):
    page = OpenPage(orks)
    orks.do(SetAway(1, True))
    assert page.catch_up() == set()
    orks.do(DeclareAttack(2, "I-E4"))
    assert page.catch_up() == {"I-E4"}


def test_a_page_that_missed_entries_gets_the_changes_of_them_all_and_of_a_rewind(orks):
    asleep, awake, before = OpenPage(orks), OpenPage(orks), orks.campaign.last_entry
    orks.do(DeclareAttack(2, "I-E4"))
    awake.catch_up()
    with journal.editing(orks.campaign, orks.gm):
        orks.campaign.hexes.filter(code="I-E2").update(owner=2)
    assert awake.catch_up() == {"I-E1", "I-E2"}  # the border between them has gone
    assert asleep.catch_up() == {"I-E1", "I-E2", "I-E4"}
    journal.rewind(orks.campaign, orks.gm, before, "A slip")
    assert "I-E4" in asleep.catch_up()


def test_an_edit_of_a_hex_sends_that_hex_and_one_of_a_world_sends_the_whole_map(orks):
    page = OpenPage(orks)
    with journal.editing(orks.campaign, orks.gm):
        orks.campaign.hexes.filter(code="I-E2").update(name='The "Maw" <b>')
    assert page.catch_up() == {"I-E2"}
    with journal.editing(orks.campaign, orks.gm):
        orks.campaign.worlds.filter(code="I").update(name="Elsewhere")
    assert len(page.catch_up()) == 173


def test_a_drawing_that_this_server_never_made_is_replaced_whole(orks):
    page = OpenPage(orks)
    page.has["drawn"] = "another server's"
    orks.do(SetAway(1, True))
    assert len(page.catch_up()) == 173
