import re

import pytest
from django.core.mail.backends import locmem
from django.test import Client
from django.urls import reverse

from campaign.deadlines import controls
from campaign.engine.battle.loans import DeclineLoan, OfferLoan
from campaign.engine.state.factions import Role
from campaign.engine.steps.start import Withdraw
from campaign.models import Notice
from campaign.notices import inbox
from tests.cast import HOSTILE, client_of
from tests.notices.moves import DAY, address, declare, pass_turn, set_deadlines, url


def counts(club):
    users = {army: club.holder(army).user_id for army in (1, 2, 3)}
    counts = inbox.counts(list(users.values()))
    return {army: counts[user] for army, user in users.items()}


def test_the_header_counts_what_waits_on_each_person(war):
    battle = declare(war)
    owed = [battle.attacker, battle.defender, war.waiting("attack").army_number]
    assert counts(war) == {army: owed.count(army) for army in (1, 2, 3)}
    client = client_of(war.holder(battle.attacker))
    assert 'data-count="1"' in client.get(url(war, "map")).text
    assert battle.get_absolute_url() in client.get(reverse("notices")).text


def test_a_gm_counts_once_a_battle_between_seats_that_nobody_holds(war):
    declare(war)
    war.campaign.members.update(army=None)
    assert (inbox.count(war.gm.user_id), inbox.count(war.ann.user_id)) == (2, 0)


def test_a_move_sends_nothing_itself_and_the_clock_then_mails_those_it_concerns(war, time, mailed):
    battle = declare(war)
    assert mailed == []
    time.passes()
    time.passes(hours=1)
    up = war.waiting("attack").army_number
    assert [m.to[0] for m in mailed] == [address(war, up), address(war, battle.defender)]
    assert f"http://127.0.0.1:8000{battle.get_absolute_url()}" in mailed[1].body
    assert not Notice.objects.exists()


def test_names_stay_text_in_mail(war, time, mailed):
    war.campaign.name = "War\nBcc: x@club.test"
    war.campaign.save(update_fields=["name"])
    for _ in range(3):
        pass_turn(war)
        time.passes()
    (bobs,) = [mail for mail in mailed if mail.to == ["bob@club.test"]]
    assert HOSTILE in bobs.body and bobs.message()["Bcc"] is None


def test_a_loan_offer_reaches_its_borrower_until_it_is_answered(war, time, mailed):
    bastion = next(hex for hex in war.game.board.hexes.values() if hex.tile.slug == "bastion")
    war.campaign.hexes.filter(code=bastion.id).update(owner=2)
    before = counts(war)[3]
    war.do(OfferLoan(2, 3, bastion.world, Role.ELITES))
    time.passes()
    assert [(mail.to, "loan" in mail.subject) for mail in mailed] == [(["bob@club.test"], True)]
    assert counts(war)[3] == before + 1
    assert "Answer the offer" in client_of(war.bob).get(reverse("notices")).text
    war.do(DeclineLoan(3, 1))
    assert counts(war)[3] == before


def test_a_player_who_is_out_is_not_nagged(war, time, mailed):
    battle = declare(war)
    war.do(Withdraw(battle.defender))
    time.passes()
    assert counts(war)[battle.defender] == 0
    assert address(war, battle.defender) not in [mail.to[0] for mail in mailed]


def test_unsubscribing_needs_a_post_and_no_sign_in(war, time, mailed):
    pass_turn(war)
    time.passes()
    (first,) = mailed
    link = re.fullmatch("<(.*)>", first.extra_headers["List-Unsubscribe"])[1]
    assert link in first.body
    stranger = Client(enforce_csrf_checks=True)
    assert "Stop all mail?" in stranger.get(link).text
    assert stranger.post(f"{link[:-1]}x/").status_code == 404
    assert "You are unsubscribed" in stranger.post(link).text
    for _ in range(3):
        pass_turn(war)
        time.passes()
    assert len(mailed) == 3 and first.to not in [mail.to for mail in mailed[1:]]


def test_preferences_choose_which_mail_comes(war, time, mailed):
    for member in (war.gm, war.ann, war.bob):
        client_of(member).post(reverse("notice-preferences"), {"mail_battles": "on"})
    battle = declare(war)
    time.passes()
    assert [mail.to[0] for mail in mailed] == [address(war, battle.defender)]


@pytest.mark.parametrize("answered_meanwhile", [False, True])
def test_mail_outlasts_a_dead_server_unless_it_is_stale(war, time, mailed, answered_meanwhile):
    def refuse(*_):
        raise ConnectionRefusedError

    pass_turn(war)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(locmem.EmailBackend, "send_messages", refuse)
        time.passes()
    assert "did not take it" in client_of(war.gm).get(url(war, "webhook")).text
    late = address(war, war.waiting("attack").army_number)
    if answered_meanwhile:
        pass_turn(war)
    time.passes(seconds=10)
    assert ([late] in [mail.to for mail in mailed]) is not answered_meanwhile


def test_the_gm_can_mail_themselves_a_test(war, mailed):
    client_of(war.gm).post(url(war, "mail-test"))
    assert [mail.to for mail in mailed] == [["gm@club.test"]]


def test_whoever_is_waited_for_is_mailed_when_a_time_starts_to_run(war, time, mailed):
    pass_turn(war)
    up = address(war, war.waiting("attack").army_number)
    time.passes()
    mailed.clear()
    set_deadlines(war, map=DAY)
    time.passes()
    set_deadlines(war, map=DAY, battle=DAY)
    controls.set_paused(war.campaign, war.gm, True)
    time.passes()
    assert [(mail.to, "A new deadline" in mail.subject) for mail in mailed] == [([up], True)]
    controls.set_paused(war.campaign, war.gm, False)
    time.passes()
    assert [mail.to for mail in mailed] == [[up], [up]]


def test_the_gm_sees_who_gets_no_mail_and_no_address(war, mailed):
    client_of(war.ann).post(reverse("notice-preferences"), {})
    text = client_of(war.gm).get(url(war, "webhook")).text
    assert (text.count(">Mail</span>"), text.count("On the site only")) == (2, 1)
    assert "@club.test" not in text
