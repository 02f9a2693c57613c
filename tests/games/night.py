"""A first club night on a small front, and its two forms."""

from campaign.engine.nights.pairing import Pair
from tests.cast import client_of
from tests.desk.forms import at
from tests.reports.table import ORKS, TAU, give
from tests.rosters.club_nights import first_night
from tests.web.forms import Forms


def front(**settings):
    """The Tau hold I-E4 and I-E3, and the Orks I-E5 and I-D4."""
    club = first_night(**settings)
    give(club, TAU, "I-E3")
    give(club, ORKS, "I-D4")
    return club


def pair(club, *names):
    """Gives the first table's battle, its attacker and its defender."""
    club.do(Pair([club.person(name).number for name in names]))
    game = club.game
    battle = game.attacks[min(game.attacks)]
    sides = battle.attackers, battle.defenders
    return battle, *(club.person(game.people[side[0]].name) for side in sides)


class GameForm:
    """As with scripts on: each choice has the form drawn again."""

    def __init__(self, club, who, route="played"):
        self.client, self.url = client_of(who), at(club, route)
        self.response = self.client.get(self.url)

    @property
    def fields(self):
        return Forms(self.url, self.response.text).found[0].fields

    def choose(self, **answers):
        for name, answer in answers.items():
            self.response = self.client.post(self.url, self.fields | {name: answer, "redraw": ""})
        return self

    def send(self, ours="", theirs="", **more):
        scores = {"attacker": ours, "defender": theirs}
        self.response = self.client.post(self.url, self.fields | scores | more)
        return self.response
