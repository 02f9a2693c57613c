"""The server's clock is a year fast for two ticks, and is then put right."""

from datetime import timedelta

import pytest

from campaign.deadlines import controls
from campaign.models import By
from tests.notices.moves import DAY, address, pass_turn, said, set_deadlines


def run_fast(time, meanwhile=lambda: None):
    time.passes(days=365)
    meanwhile()
    time.passes(seconds=5)
    time.now -= timedelta(days=365)


@pytest.mark.parametrize("extension", [0, 2])
def test_a_deadline_is_no_further_off_than_its_full_time_and_extensions(
    war, time, mailed, extension
):
    pass_turn(war)
    set_deadlines(war, map=3 * DAY)
    if extension:
        controls.extend(war.campaign, war.gm, extension * DAY)
    run_fast(time)
    mailed.clear()
    time.passes()
    row = war.waiting("attack")
    assert row.deadline == time.now + timedelta(days=3 + extension)
    assert [mail.to for mail in mailed] == [[address(war, row.army_number)]]
    time.passes(days=2 + extension, hours=6)
    time.passes(hours=18)
    assert war.campaign.entries.filter(by=By.DEADLINE).count() == 1


def test_so_is_that_of_a_wait_that_began_meanwhile(war, time):
    set_deadlines(war, map=3 * DAY)
    run_fast(time, lambda: pass_turn(war))
    time.passes()
    assert war.waiting("attack").deadline == time.now + timedelta(days=3)


def test_a_pause_does_not_keep_the_extra_year(war, time):
    set_deadlines(war, map=3 * DAY)
    run_fast(time)
    controls.set_paused(war.campaign, war.gm, True)
    assert war.waiting("attack").time_left == timedelta(days=3)


@pytest.mark.parametrize("answer", [(502, {}), (429, {"retry_after": 20})])
def test_a_post_that_failed_meanwhile_does_not_wait_a_year(war, time, chat, answer):
    chat.answers = [answer]
    pass_turn(war)
    run_fast(time)
    chat.posts.clear()
    time.passes(minutes=1)
    assert "passed" in said(chat)
