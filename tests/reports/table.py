"""A battle ready to be played, and ways to use its page."""

from dataclasses import dataclass
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

from campaign import engine
from campaign.engine.commands import GmCommand
from campaign.engine.corrections import CorrectHex
from campaign.engine.steps.turns import DeclareAttack, Pass
from tests.cast import Club, client_of

GUARD, ORKS, TAU = 1, 2, 3


def text_of(response):
    return " ".join(unescape(strip_tags(response.content.decode())).split())


class _ClearMap(GmCommand):
    def apply(self, game, dice):
        hulk = next(world for world in game.board.worlds.values() if world.kind == "hulk")
        kept = {hex.id: army for hex, army in zip(hulk.hexes[::2], game.armies, strict=False)}
        for hex in game.board.hexes.values():
            hex.owner, hex.artifact = kept.get(hex.id), False


def clear_map(club):
    """Leave each player one hex on the hulk, so that a test says what they hold elsewhere."""
    club.do(_ClearMap())


def give(club, army, *hexes):
    for hex in hexes:
        club.do(CorrectHex(hex, army, artifact=False))


def tiles(club, world, tile):
    return [hex.id for hex in club.game.board.worlds[world].hexes if hex.tile.slug == tile]


def declare(club, attacker, hex):
    """Everyone ahead of the attacker passes."""
    while (step := engine.pending(club.game)[0]).army != attacker or step.kind != "attack":
        club.do(Pass(step.army))
    club.do(DeclareAttack(attacker, hex))
    return Battle(club, club.campaign.last_attack)


def set_battle(club, attacker=TAU, defender=ORKS):
    """The attacker, from I-E4, attacks I-E5."""
    clear_map(club)
    give(club, attacker, "I-E4")
    give(club, defender, "I-E5")
    return declare(club, attacker, "I-E5")


@dataclass
class Battle:
    club: Club
    number: int

    @property
    def row(self):
        return self.club.campaign.attacks.get(number=self.number)

    @property
    def url(self):
        return reverse("battle", args=[self.club.campaign.slug, self.number])

    @property
    def owner(self):
        return self.club.game.hex(self.row.hex).owner

    def fresh(self):
        """The hidden fields of a page drawn now."""
        campaign = self.club.campaign
        campaign.refresh_from_db()
        waiting = campaign.waiting.filter(attack=self.number).first()
        return {"seen": campaign.last_entry, "waiting": waiting.number if waiting else 0}

    def read(self, who, query=""):
        return text_of(client_of(who).get(self.url + query))

    def press(self, who, do, **fields):
        return client_of(who).post(self.url, {"do": do, **self.fresh(), **fields}, follow=True)

    def report(self, attacker, defender, **fields):
        """As the attacker."""
        army = self.row.attacker
        scores = {"attacker": attacker, "defender": defender}
        return self.press(self.club.holder(army), f"report {army}", **scores, **fields)

    def confirm(self):
        army = self.row.defender
        return self.press(self.club.holder(army), f"confirm {army}")

    def kinds(self):
        return list(self.row.reports.values_list("kind", flat=True))
