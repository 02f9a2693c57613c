"""Three team seasons for the fixtures: in mid-night, with sealed sheets, and played to the end."""

import pytest
from django.apps import apps
from django.utils import timezone

from campaign import engine, journal
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.players import NamePlayers
from campaign.engine.battle.reports import Dispute, Report, Settle
from campaign.engine.battle.sizes import AgreeSize
from campaign.engine.nights.challenges import AcceptChallenge, Challenge, DeclineChallenge
from campaign.engine.nights.pairing import SwapPlayers
from campaign.engine.nights.retargeting import ChangeTarget, OfferAttack
from campaign.engine.sheets.step import CloseSheets
from campaign.engine.sheets.wishes import WishedMove
from campaign.engine.state.result import Result
from campaign.lobby import emblems
from campaign.models import Device, Preferences
from campaign.nights import running
from campaign.notices import push
from magranax.api import tokens
from magranax.models import ApiToken
from tests.api.calling import Api
from tests.cast import client_of, sent_twice
from tests.desk.forms import Form, at
from tests.maps.pictures import picture_file
from tests.moved_time import moved
from tests.nights.club import come
from tests.notices.push_service import Browser
from tests.releases.fens import (
    ADA,
    AMY,
    BEA,
    GUS,
    GWEN,
    REAVERS,
    WARDENS,
    WITCHES,
    found,
    november,
)
from tests.reports.table import Battle
from tests.rosters.barracks import field, recruit
from tests.sheets.desk import hand_in

TOKEN = "mgx_" + "0123456789abcdef" * 2


def play():
    with pytest.MonkeyPatch.context() as patch:
        fields = [each for model in apps.get_models() for each in model._meta.fields]
        for each in [each for each in fields if each.default is timezone.now]:
            patch.setattr(each, "get_default", lambda: timezone.now())
        time = moved(patch)
        time.now = november(1, 9)
        with_every_event(found("The Wide Season", game_size="agreed", use_new_order=False))
        sealed, in_mid_night = found("The Sealed War", appraisal_every=1), found("The Fen War")
        seal_two_sheets(sealed)
        tables = arrange_two_tables(in_mid_night)
        time.runs_until(november(3, 21))
        play_the_evening(in_mid_night, *tables)
        time.passes(minutes=1)
        beside_the_play(in_mid_night)


def challenge(club, attacker, person, defender, opponent, hex):
    club.do(Challenge(attacker, [person], [opponent], defender, hex))
    club.do(AcceptChallenge(defender, club.game.challenges[-1].number))
    return Battle(club, club.game.last_attack)


def seal_two_sheets(club):
    """Nobody came to the first night. In its appraisal, only the Witches still owe a sheet."""
    running.close_now(club.campaign, club.gm, 1)
    hand_in(club, WARDENS, "F-B2", moves=(WishedMove("F-A1", "I-A1"),))
    hand_in(club, REAVERS, "F-A6 F-B5", late=True, fortify=("F-A4",))


def arrange_two_tables(club):
    """Ben has no opponent, so the pairing puts him beside Bea."""
    come(club, "gwen", "ada", "bea", "gus", "ben")
    come(club, "amy", coming=False)
    return (
        challenge(club, REAVERS, ADA, WARDENS, GWEN, "F-A2"),
        challenge(club, WITCHES, BEA, WARDENS, GUS, "F-B1"),
    )


def play_the_evening(club, first, second):
    """Ada's bot has reported her win, which Gwen has yet to accept. The other game goes on."""
    ada, bea = club.person("ada"), club.person("bea")
    raiders = recruit(club, ada, "Raiders", recipe="vengis-9/bloodclaws?models=8")
    Form(ada, at(club, "unit-edit", raiders.number)).save(full_strength=12)
    field(first, ada, raiders)
    bot = Api(club.campaign, ada)
    report = bot.do("report-result", bot.own("report"), score={"attacker": 5, "defender": 3})
    assert report.status_code == 200, report.text
    score = {"score-attacker": 2, "score-defender": 1, "lasting": "1"}
    sent_twice(client_of(bea), f"{second.url}score/", score)


def beside_the_play(club):
    """The device's push service is not allowed, so a restored site sends it nothing."""
    ada = club.person("ada")
    emblem = emblems.filed(picture_file((200, 30, 30), (64, 64)))
    emblem.army = ada.army
    emblem.save()
    ApiToken.objects.update(name="Ada's bot", digest=tokens._digest(TOKEN))
    Preferences.objects.update_or_create(user=ada.user, defaults={"feed_token": "feed-of-ada"})
    push.keys()
    phone = Browser("https://push.invalid/1").subscription
    Device.objects.create(user=ada.user, name="Ada's phone", **phone)


def with_every_event(club):
    """Those of club nights and sheets. `wide_story` has the rest, and checks for gaps."""
    for army in (REAVERS, WARDENS):  # The first declines, and the second withdraws.
        club.do(Challenge(WARDENS, [GUS], [AMY], REAVERS))
        club.do(DeclineChallenge(army, 1))
    lost = challenge(club, REAVERS, ADA, WARDENS, GWEN, "F-A2").number
    club.do(OfferAttack(REAVERS, lost))
    club.do(ChangeTarget(WARDENS, lost, "F-A3"))
    club.do(NamePlayers(WARDENS, lost, [GWEN, GUS]))
    club.do(AgreeSize(WARDENS, lost, 600))
    club.do(Settle(lost, Result(score=(0, 9))))
    disputed = challenge(club, WITCHES, BEA, WARDENS, GUS, "F-B1").number
    club.do(Report(WITCHES, disputed, Result(score=(3, 1))))
    club.do(Dispute(WARDENS, disputed))
    close_the_night(club)
    club.do(Settle(disputed, Result()))

    come(club, "gwen", "ada", "bea")
    running.pair_now(club.campaign, club.gm, 2)
    (table,) = club.game.attacks.values()
    club.do(SwapPlayers(table.attackers[0], club.game.byes[-1].person))
    come(club, "amy", "ben")
    come(club, "amy", "ben", coming=False)
    club.play_until(lambda game: not engine.pending(game))
    close_the_night(club)
    club.do(CloseSheets())

    with journal.editing(club.campaign, club.gm, "The rest is played by turns."):
        club.campaign.by_nights = club.campaign.order_sheets = False
        club.campaign.save(update_fields=["by_nights", "order_sheets"])
    close_the_night(club)
    while decisions := engine.pending(game := club.game):
        club.do(self_play(game, decisions[0], club.rng))


def close_the_night(club):
    running.close_now(club.campaign, club.gm, club.game.turn)
