"""The rewind list offers the start of a turn."""

import re

from campaign import journal
from campaign.engine.steps.turns import Pass
from tests.cast import client_of


def offered(war, **query):
    """The turn whose start is offered, and the entry that its link previews."""
    page = client_of(war.gm).get(f"/c/{war.campaign.slug}/desk/rewind/", query).text
    found = re.search(r'href="[^"]*/(\d+)/">(?:(?!</a>).)*the start of turn (\d+)', page, re.S)
    return found and (int(found[2]), int(found[1]))


def pass_once(war):
    return war.do(Pass(war.waiting("attack").army_number)).number


def test_the_start_of_this_turn_or_of_a_chosen_one_is_offered(war):
    first = war.campaign.last_entry
    *_, second = (pass_once(war) for _ in range(3))
    pass_once(war)
    assert offered(war) == (2, second)
    assert offered(war, turn=1) == (1, first)


def test_a_turn_that_was_rewound_and_began_again_is_offered_as_it_now_stands(war):
    _, before_the_end, _ = (pass_once(war) for _ in range(3))
    journal.rewind(war.campaign, war.gm, before_the_end, "Too soon")
    again = pass_once(war)
    pass_once(war)
    assert offered(war) == (2, again)
