"""Short ways to the moments that these tests are about."""

from django.urls import reverse

from campaign import engine
from campaign.deadlines import controls
from campaign.engine import Owed, picks
from campaign.engine.reports import Report
from campaign.engine.result import Grade, Result

HOUR, DAY = 60, 24 * 60


def url(club, name, *args):
    return reverse(name, args=[club.campaign.slug, *args])


def set_deadlines(club, map=None, confirm=None, battle=None, unplayed="gm"):
    minutes = {"map_minutes": map, "confirm_minutes": confirm, "battle_minutes": battle}
    controls.change(club.campaign, club.gm, minutes, unplayed)


def pass_turn(club):
    return club.do(picks.answer(club.waiting(Owed.ATTACK).decision, []))


def declare(club):
    """The player who is up attacks. Gives the battle's row."""
    game = club.game
    decision = engine.pending(game)[0]
    club.do(picks.answer(decision, [picks.legal_hexes(game, decision, [])[0].id]))
    return club.campaign.attacks.last()


def report(club, battle):
    club.do(Report(battle.attacker, battle.number, Result(Grade.MINOR)))


def address(club, seat):
    return f"{club.holder(seat).name}@club.test"
