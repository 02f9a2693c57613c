import pytest
from django.urls import reverse

from campaign.engine.corrections import CorrectHex
from campaign.journal import history
from campaign.lobby.creating import add_member
from tests.cast import client_of, make_user
from tests.desk.forms import Form, at, last_entry, text_of


def press(club, route, *args, who=None, **data):
    return text_of(client_of(who or club.gm).post(at(club, route, *args), data, follow=True))


def withdraw(club, army):
    """Withdraw the army through its page, and see that the next turn is reached without it."""
    turn = club.game.turn
    Form(club.gm, at(club, "army-withdraw", army)).save(reason="Moved away")
    assert club.game.armies[army].status == "withdrawn" and not club.game.hexes_of(army)
    assert (
        club.campaign.waiting.exists()
        and not club.campaign.waiting.filter(army_number=army).exists()
    )
    club.play_until(lambda game: game.turn > turn)
    assert history.mismatches(club.campaign) == []


@pytest.fixture
def brisk(club):
    """With Chaos and the Eldar, and an appraisal after each turn, every step comes soon."""
    club.add_army("chaos", "red")
    club.add_army("eldar", "white")
    Form(club.gm, reverse("admin:campaign_campaign_change", args=[club.campaign.slug])).save(
        appraisal_every=1
    )
    club.play_until("attack")
    return club


@pytest.mark.parametrize(
    "kind",
    [
        "attack",
        "confirm",
        "claim",
        "position",
        "fortify",
        "storm",
        "takeover",
        "move",
    ],
)
@pytest.mark.slow
def test_play_goes_on_when_the_player_waited_on_withdraws(brisk, kind):
    brisk.play_until(kind)
    withdraw(brisk, brisk.waiting(kind).army_number)


def test_play_goes_on_when_a_player_withdraws_before_a_failstate_battle(brisk):
    master = next(hex for hex in brisk.game.board.hexes.values() if hex.tile.slug == "master")
    brisk.do(CorrectHex(master.id, 3, held=4))
    brisk.play_until("failstate")
    withdraw(brisk, brisk.waiting("failstate").army_number)


def test_play_goes_on_when_a_wiped_out_player_withdraws(war):
    for hex in war.game.hexes_of(3):
        war.do(CorrectHex(hex.id, None))
    war.play_until("reconsolidate")
    withdraw(war, 3)


def test_a_defender_who_withdraws_mid_battle_voids_it(war):
    [attack] = war.play_until("report").attacks.values()
    withdraw(war, attack.defender)
    assert war.campaign.attacks.get(number=attack.number).stage == "void"


def test_a_seat_passes_whole_to_a_member_and_back_to_the_gm(war):
    cat, hexes = add_member(war.campaign, make_user("cat")), len(war.game.hexes_of(2))
    assert "bob already has an army" in press(war, "army-hand-over", 2, to=war.bob.number)
    assert "Orks is now played by cat" in press(war, "army-hand-over", 2, to=cat.number)
    assert (war.holder(2), len(war.game.hexes_of(2))) == (cat, hexes)
    press(war, "army-hand-over", 2, to="gm")
    assert war.campaign.armies.get(number=2).captain is None


def test_a_seat_invite_is_shown_at_the_desk_and_works_once(war, stranger):
    assert "Armies and members" in press(war, "army-invite", 2, on="yes")
    link = reverse("join", args=[war.campaign.armies.get(number=2).invite])
    assert (
        link in Form(war.gm, at(war, "desk")).text and link in Form(war.gm, at(war, "armies")).text
    )
    client_of(stranger).post(link)
    assert client_of(make_user("late")).post(link).status_code == 404
    assert war.holder(2).user == stranger


def test_a_late_seat_deploys_before_the_next_turn_and_goes_last(war):
    assert at(war, "army-add") in Form(war.gm, at(war, "armies")).text
    press(war, "army-add", faction="eldar")
    game = war.play_until(lambda game: game.turn == 2)
    assert (len(game.hexes_of(4)), game.order[-1].number) == (5, 4)


def test_a_seat_put_on_autopilot_answers_at_once(war):
    army = war.waiting("attack").army_number
    press(war, "army-autopilot", army, on="yes")
    assert (last_entry(war).by, last_entry(war).army_number) == ("autopilot", army)
    press(war, "army-autopilot", army, on="no")
    assert not war.campaign.armies.filter(autopilot=True).exists()


def test_a_campaign_is_never_left_without_a_gm(war):
    for route in ("member-gm", "member-remove"):
        assert "leave the campaign with no GM" in press(war, route, war.gm.number, on="no")
    press(war, "member-gm", war.ann.number, on="yes")
    press(war, "member-gm", war.gm.number, on="no")
    assert client_of(war.gm).get(at(war, "desk")).status_code == 403
    assert "leave the campaign with no GM" in press(
        war, "member-gm", war.ann.number, who=war.ann, on="no"
    )


def test_a_co_gm_needs_no_seat(war, stranger):
    assert "Nobody here signs in as “nobody”" in press(war, "add-gm", account="nobody")
    press(war, "add-gm", account="Stranger")
    assert client_of(stranger).get(at(war, "desk")).status_code == 200


def test_a_co_gm_is_found_by_their_name_in_any_case(war):
    user = make_user("Ørn")
    press(war, "add-gm", account="ørn")
    assert client_of(user).get(at(war, "desk")).status_code == 200


def test_a_removed_member_loses_the_campaign_and_keeps_their_history(war):
    entries = war.ann.entries.count()
    press(war, "member-remove", war.ann.number)
    assert client_of(war.ann).get(at(war, "map")).status_code == 404
    assert war.campaign.armies.get(number=2).captain is None
    assert war.campaign.entries.filter(member__name="ann").count() == entries > 0


def test_a_seat_invite_can_be_revoked(war):
    press(war, "army-invite", 2, on="yes")
    token = war.campaign.armies.get(number=2).invite
    assert token and token not in press(war, "army-invite", 2, on="no")
    assert war.campaign.armies.get(number=2).invite == ""
    assert last_entry(war).note == "A link to take over Orks was revoked."


def test_the_only_gm_is_not_offered_to_stand_down(war):
    assert "Stand down" not in Form(war.gm, at(war, "armies")).text
    assert "Stand down" in press(war, "member-gm", war.ann.number, on="yes")
