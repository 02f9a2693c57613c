"""Short ways to the moments that these tests are about."""

from django.urls import reverse

from campaign import engine
from campaign.deadlines import controls
from campaign.engine.battle.reports import Report
from campaign.engine.state.result import Grade, Result
from tests.cast import client_of

HOUR, DAY = 60, 24 * 60


def url(club, name, *args):
    return reverse(name, args=[club.campaign.slug, *args])


def set_deadlines(club, map=None, confirm=None, battle=None, unplayed="gm"):
    minutes = {"map_minutes": map, "confirm_minutes": confirm, "battle_minutes": battle}
    controls.change(club.campaign, club.gm, minutes, unplayed)


def pass_turn(club):
    return club.do(club.waiting("attack").decision.command([]))


def declare(club):
    """The player who is up attacks. Gives the battle's row."""
    game = club.game
    decision = engine.pending(game)[0]
    club.do(decision.command([decision.legal(game, [])[0].id]))
    return club.campaign.attacks.last()


def report(club, battle):
    club.do(Report(battle.attacker, battle.number, Result(Grade.MINOR)))


def give_ids(club):
    """Everyone gives a Discord ID, and keeps all their mail."""
    ids = {army: str(10**17 + army) for army in (1, 2, 3)}
    mail = dict.fromkeys(["mail_moves", "mail_battles", "mail_deadlines"], "on")
    for army, id in ids.items():
        client_of(club.holder(army)).post(reverse("notice-preferences"), {"discord_id": id} | mail)
    return ids


def pinged(chat):
    return [id for post in chat.posts for id in post.allowed_mentions["users"]]


def said(chat):
    return "\n".join(post.content for post in chat.posts)


def address(club, army):
    return f"{club.holder(army).name}@club.test"
