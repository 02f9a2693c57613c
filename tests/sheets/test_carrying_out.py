import pytest
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from campaign import journal
from campaign.engine import Refused
from campaign.engine.away import SetAway
from campaign.engine.sheets.step import CloseSheets
from campaign.engine.sheets.wishes import Sheet, WishedMove
from campaign.journal import handing_in, history
from campaign.models import Deadlines, OrderSheet
from magranax.export import rows
from magranax.export.copying import copy_campaign
from tests.cast import client_of, shared_club
from tests.sheets.desk import hand_in, holder, owing, words


def page(club, route, *args):
    return words(client_of(club.bob).get(reverse(route, args=[club.campaign.slug, *args])))


def test_the_last_sheet_carries_all_of_them_out(deploying):
    hand_in(deploying, 1, "I-E5")
    hand_in(deploying, 2, "I-E1")
    hand_in(deploying, 2, "I-E2")
    assert (owing(deploying), holder(deploying, "I-E5")) == ([3], None)
    hand_in(deploying, 3, "T-A2")
    assert [holder(deploying, code) for code in ("I-E5", "I-E2", "T-A2")] == [1, 2, 3]
    assert [len(deploying.game.hexes_of(army)) for army in (1, 2, 3)] == [5, 5, 5]
    assert deploying.campaign.turn == 1 and not history.mismatches(deploying.campaign)
    with pytest.raises(Refused, match="not being collected"):
        hand_in(deploying, 2, "I-E1")


def test_of_two_armies_that_wish_for_one_hex_the_earlier_gets_it(deploying):
    hand_in(deploying, 1, "I-E5 T-A2", late=True)
    hand_in(deploying, 2, "I-E5")
    deploying.do(CloseSheets())
    assert (holder(deploying, "I-E5"), holder(deploying, "T-A2")) == (2, 1)
    told = page(deploying, "deployment")
    assert "Deploy on I-E5 Skipped, because Orks took I-E5 first." in told
    assert "This army wrote no sheet" in told


def test_a_move_is_made_and_one_from_anothers_hex_is_dropped(appraising):
    moves = WishedMove("I-E5", "II-E4"), WishedMove("I-E3", "II-E5")
    hand_in(appraising, 2, moves=moves)
    appraising.do(CloseSheets())
    told = page(appraising, "appraisal", 1)
    assert "Move to II-E4 from I-E5 Dropped, because the army no longer held I-E5." in told
    assert "Move to II-E5 from I-E3 Done." in told
    assert (holder(appraising, "I-E3"), holder(appraising, "II-E5")) == (None, 2)


def test_standing_orders_need_not_cover_a_step_that_is_switched_off(appraising):
    campaign = appraising.campaign
    with journal.editing(campaign, appraising.gm):
        campaign.armies.filter(number=2).update(automatic_takeovers=True)
    assert owing(appraising) == [1, 2, 3]
    with journal.editing(campaign, appraising.gm):
        campaign.change_settings(use_moves=False, use_new_order=False)
    assert owing(appraising) == [1, 3]


def test_an_army_that_is_away_is_not_waited_for(deploying):
    deploying.do(SetAway(3, True))
    assert owing(deploying) == [1, 2]


def test_at_the_deadline_the_sheets_are_carried_out_after_one_reminder(
    db, time, settings, mailoutbox
):
    settings.MAIL_CONFIGURED = True
    club = shared_club(order_sheets=True)
    for member in (club.ann, club.bob):
        member.user.email = f"{member.name}@club.test"
        member.user.save()
    Deadlines.objects.update_or_create(campaign=club.campaign, defaults={"map_minutes": 240})
    club.play_until("sheet")
    time.passes(minutes=30)
    assert sorted(mail.to[0] for mail in mailoutbox) == ["ann@club.test", "bob@club.test"]
    assert "/sheet/" in mailoutbox[0].body and "one tap" in mailoutbox[0].body
    hand_in(club, 2, "I-E1")
    mailoutbox.clear()
    time.passes(minutes=150)
    assert [(m.to, "Reminder" in m.subject) for m in mailoutbox] == [(["bob@club.test"], True)]
    time.passes(minutes=59)
    assert owing(club) == [1, 3]
    time.passes(minutes=1)
    assert (owing(club), holder(club, "I-E1")) == ([], 2)


def test_a_rewind_offers_the_sheets_again_and_marks_one_that_is_changed(deploying):
    hand_in(deploying, 1, "I-E5")
    hand_in(deploying, 2, "I-E1")
    before = deploying.campaign.last_entry
    hand_in(deploying, 3, "T-A2")
    journal.rewind(deploying.campaign, deploying.gm, before, "Again")
    assert (owing(deploying), holder(deploying, "I-E5")) == ([1, 2, 3], None)
    hand_in(deploying, 2, "I-E2")
    deploying.do(CloseSheets())
    assert [holder(deploying, code) for code in ("I-E5", "I-E2", "T-A2")] == [1, 2, 3]
    assert page(deploying, "deployment").count("Changed after a rewind") == 1
    assert not history.mismatches(deploying.campaign)


def test_no_entry_export_or_admin_page_holds_a_sheet(deploying):
    hand_in(deploying, 2, "A-SECRET")
    assert "A-SECRET" not in str(rows.dump(deploying.campaign)[0])
    assert not admin.site.is_registered(OrderSheet)
    deploying.do(CloseSheets())
    assert "A-SECRET" in str(rows.dump(deploying.campaign)[0])


def test_a_copy_asks_every_army_again(deploying):
    hand_in(deploying, 2, "I-E1")
    deploying.campaign = copy_campaign(deploying.campaign, deploying.gm.user)
    assert owing(deploying) == [1, 2, 3]
    assert not deploying.campaign.sheets.exists() and not history.mismatches(deploying.campaign)


def test_a_gm_cannot_write_the_sheet_of_a_player_with_an_account(deploying):
    with pytest.raises(PermissionDenied):
        handing_in.hand_in(
            deploying.campaign, deploying.gm, deploying.ann.army, Sheet(), appraisal=0, revision=0
        )
