from campaign.engine import Phase
from campaign.engine.commands import GmCommand
from campaign.engine.state.army import Status
from campaign.engine.steps.start import Withdraw
from tests.cast import client_of, make_user
from tests.desk.forms import Form, at, text_of
from tests.reports.table import GUARD, ORKS, TAU

NO_ROOM = "Every hex is occupied, so there is no room to deploy."


class FillTheMap(GmCommand):
    def apply(self, game, dice):
        for hex in game.board.hexes.values():
            hex.owner = hex.owner or GUARD


def test_a_late_joiner_deploys_when_one_of_two_armies_withdraws(war):
    war.do(Withdraw(TAU))
    assert "the campaign ends" in Form(war.gm, at(war, "army-withdraw", ORKS)).text
    late = war.add_army("eldar", "white")
    form = Form(war.gm, at(war, "army-withdraw", ORKS))
    assert "the campaign ends" not in form.text
    form.save(reason="Moved away")
    assert war.waiting("deploy").army_number == late.number
    game = war.play_until(lambda game: game.turn == 2)
    assert (game.phase, len(game.order)) == (Phase.TURN, 2)


def test_withdrawing_a_waiting_joiner_or_an_army_in_the_last_turn_is_foretold_rightly(war):
    war.do(Withdraw(TAU))
    late = war.add_army("eldar", "white")
    war.campaign.last_turn = 1
    war.campaign.save()
    assert "the campaign ends" in Form(war.gm, at(war, "army-withdraw", ORKS)).text
    assert "the campaign ends" not in Form(war.gm, at(war, "army-withdraw", late.number)).text


def test_on_a_full_map_the_joiner_and_the_gm_are_told_and_the_gm_gives_a_hex(war):
    war.do(FillTheMap())
    cat = client_of(make_user("cat"))
    invite = f"/join/{war.campaign.invite}/"
    assert NO_ROOM in text_of(cat.get(invite))
    joined = cat.post(invite, {"faction": "eldar", "name": "Late", "colour": "white"}, follow=True)
    assert f"Late has joined. {NO_ROOM}" in text_of(joined)
    assert NO_ROOM in text_of(cat.get(war.campaign.get_absolute_url()))
    assert f"Waiting to join: Late. {NO_ROOM}" in text_of(client_of(war.gm).get(at(war, "desk")))

    Form(war.gm, at(war, "correct", "hex")).save(hex="I-E5", owner=4, reason="Making room")

    game = war.game
    assert (game.armies[4].status, game.order[-1].number) == (Status.PLAYING, 4)
    assert NO_ROOM not in text_of(cat.get(war.campaign.get_absolute_url()))


def test_the_start_is_refused_with_the_numbers_when_an_army_would_get_no_hex(club):
    club.campaign.starting_hexes = 87
    club.campaign.save()
    refused = client_of(club.gm).post(at(club, "start"), follow=True)
    assert "takes 261 unoccupied hexes, and the map has 173" in text_of(refused)
    assert club.game.phase == Phase.SETUP
