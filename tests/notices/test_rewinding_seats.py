import pytest

from campaign import journal
from campaign.data.colours import COLOURS
from campaign.engine import Refused
from campaign.engine.steps.start import Withdraw


def test_a_late_joiner_gives_a_colour_back_to_the_player_whom_a_rewind_restores(war):
    before = war.campaign.last_entry
    war.do(Withdraw(2))
    war.add_army("eldar", "green")
    journal.rewind(war.campaign, war.gm, before, "Ann is staying.")
    colours = list(war.campaign.armies.values_list("colour", flat=True))
    assert colours[:3] == ["gold", "green", "teal"] and len(set(colours)) == 4


def test_no_rewind_seats_a_thirteenth_player(war):
    before = war.campaign.last_entry
    war.do(Withdraw(2))
    for colour in COLOURS.keys() - {"gold", "teal"}:
        war.add_army("eldar", colour, name=colour)
    with pytest.raises(Refused, match="more than 12"):
        journal.rewind(war.campaign, war.gm, before, "Ann is staying.")
    assert war.campaign.armies.get(number=2).out
