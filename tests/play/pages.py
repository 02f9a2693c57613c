"""Reading the map page, and setting up positions for it."""

import html
import json
import re

from campaign import journal
from campaign.engine.steps.turns import Pass
from tests.cast import client_of


class MapPage:
    """The page without a browser: each request carries the form that the last one drew."""

    def __init__(self, club, who, **query):
        self.client = client_of(who)
        self.url = club.campaign.get_absolute_url()
        self.response = self.client.get(self.url, query)

    @property
    def source(self):
        return self.response.content.decode()

    @property
    def words(self):
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", self.source)).split())

    @property
    def marks(self):
        return json.loads(html.unescape(re.search('data-marks="(.*?)"', self.source)[1]))

    @property
    def form(self):
        return dict(re.findall('type="hidden" name="(waiting|picked)" value="(.*?)"', self.source))

    def ask(self, **query):
        self.response = self.client.get(self.url, self.form | query)
        return self

    def tap(self, *hexes):
        for hex in hexes:
            self.ask(tap=hex)
        return self

    def send(self, **fields):
        self.response = self.client.post(f"{self.url}answer/", self.form | fields, follow=True)
        return self


def set_position(club, holdings):
    """Clear the map, then give each army its hexes."""
    hexes = club.campaign.hexes
    with journal.editing(club.campaign, club.gm, "A position"):
        hexes.update(owner=None, held=0, artifact=False)
        for army, codes in holdings.items():
            hexes.filter(code__in=codes.split()).update(owner=army)


def orks_to_attack(club):
    """Ann's Orks on I-E1 can reach Bob's I-E4. The Guard's I-E5 is walled in behind Bob's hexes."""
    club.play_until("attack")
    set_position(club, {1: "I-E5 II-A3", 2: "I-E1", 3: "I-E4 I-E6 I-D4 I-D5 I-F4 I-F5"})
    while (army := club.waiting("attack").army_number) != 2:
        club.do(Pass(army))
    return club


def owners(club, *codes):
    found = dict(club.campaign.hexes.filter(code__in=codes).values_list("code", "owner"))
    return [found[code] for code in codes]
