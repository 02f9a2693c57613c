from campaign.lobby.creating import add_member
from tests.cast import make_user
from tests.desk.test_late_joiners import NO_ROOM, FillTheMap
from tests.notices.moves import pass_turn


def test_a_joiner_who_finds_no_room_is_mailed_and_so_is_the_gm(war, time, mailed):
    war.do(FillTheMap())
    cat = add_member(war.campaign, make_user("cat", email="cat@club.test"))
    war.add_army("eldar", "white", cat)
    while war.game.turn == 1:
        pass_turn(war)
    time.passes()
    told = [mail for mail in mailed if "Eldar could not deploy" in mail.subject]
    assert sorted(mail.to[0] for mail in told) == ["cat@club.test", "gm@club.test"]
    assert NO_ROOM in told[0].body
