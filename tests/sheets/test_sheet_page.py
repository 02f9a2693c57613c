import pytest
from django.urls import reverse

from campaign.engine.sheets.step import CloseSheets
from campaign.lobby import membership
from campaign.models import OrderSheet
from tests.cast import client_of, make_teams, shared_club
from tests.nights.club import season_club
from tests.sheets.desk import SheetPage, hand_in, owing, words
from tests.test_every_route import paths


def stored(army):
    return OrderSheet.objects.get(army__number=army).sheet


def test_one_tap_hands_in_the_suggestions(deploying):
    page = SheetPage(deploying, deploying.ann).hand_in()
    assert "Your order sheet is handed in" in page.words and "1 of 3 handed in" in page.words
    assert (len(stored(2).hexes), owing(deploying)) == (5, [1, 3])


def test_the_bell_names_the_sheet_that_its_button_opens(deploying):
    assert "Open the order sheet" in words(client_of(deploying.ann).get(reverse("notices")))


def test_taps_list_hexes_in_order_and_nothing_is_stored_until_it_is_handed_in(deploying):
    page = SheetPage(deploying, deploying.ann).press(clear="").tap("I-E1", "I-E2", "I-E3", "I-E1")
    page.press(prefer="I-E3").press(wish="late")
    assert not OrderSheet.objects.exists()
    page.hand_in()
    assert (stored(2).hexes, stored(2).late) == (("I-E3", "I-E2"), True)


def test_an_appraisals_sheet_gives_the_odds_and_takes_an_attack(appraising):
    page = SheetPage(appraising, appraising.ann)
    assert "The dice decide how many you get" in page.words
    assert "and take a hex for each" in page.words
    assert 'id="refusal"' in page.tap("I-E5").response.text
    page.press(show="moves").press(clear="").tap("I-E3", "T-A2")
    assert "This sheet attacks T-A2." in page.words
    assert "Your moves give up I-E3." in page.press(show="hexes").words
    page.hand_in()
    appraising.do(CloseSheets())
    assert appraising.campaign.attacks.filter(attacker=2, hex="T-A2").exists()


def test_a_hex_that_the_map_lacks_is_named_and_the_rest_is_kept(deploying):
    page = SheetPage(deploying, deploying.ann).hand_in(hexes="I-E1 X-Z9")
    assert page.response.status_code == 422 and "There is no hex X-Z9" in page.words
    assert (page.form()["hexes"], owing(deploying)) == ("I-E1", [1, 2, 3])


def test_a_sheet_sent_too_late_says_so(deploying):
    page = SheetPage(deploying, deploying.ann)
    deploying.do(CloseSheets())
    assert "no longer being collected" in page.hand_in().words


def test_an_open_sheet_that_asks_twice_after_the_close_is_told_once(deploying):
    page = SheetPage(deploying, deploying.ann)
    deploying.do(CloseSheets())
    page.client.post(page.url, page.form())
    assert page.hand_in().words.count("no longer being collected") == 1


def test_a_gm_fills_in_only_for_an_army_with_no_account(deploying):
    assert SheetPage(deploying, deploying.gm, seat=3).response.status_code == 403
    deploying.campaign.members.filter(pk=deploying.bob.pk).update(user=None)
    assert SheetPage(deploying, deploying.ann, seat=3).response.status_code == 403
    SheetPage(deploying, deploying.gm, seat=3).hand_in()
    assert owing(deploying) == [1, 2]


@pytest.mark.slow
def test_no_page_of_the_gms_shows_anothers_sheet(deploying):
    hand_in(deploying, 2, "A-SECRET")
    assert "A-SECRET" in SheetPage(deploying, deploying.ann).words
    client = client_of(deploying.gm)
    for path in paths(deploying.campaign):
        assert b"A-SECRET" not in client.get(path, {"seat": 2}).getvalue(), path


def test_a_team_mates_sheet_is_not_replaced_unseen(db):
    club = shared_club(make_teams, order_sheets=True)
    club.play_until("sheet")
    amy = SheetPage(club, club.person("amy")).press(clear="").tap("I-E2")
    hand_in(club, 2, "I-E1")
    assert "ann handed in a different sheet" in amy.hand_in().words
    assert stored(2).hexes == ("I-E1",)
    amy.hand_in()
    assert stored(2).hexes == ("I-E2",)


def test_where_captains_decide_the_others_only_read_the_sheet(db):
    club = shared_club(make_teams, order_sheets=True, captains_decide=True)
    club.play_until("sheet")
    amy = SheetPage(club, club.person("amy"))
    assert "Only your captain can hand in" in amy.words
    assert amy.hand_in().response.status_code == 403
    SheetPage(club, club.ann).hand_in()
    assert owing(club) == [1, 3]


def test_the_gms_button_carries_out_only_the_sheets_that_it_was_drawn_for(appraising):
    client, url = client_of(appraising.gm), reverse("close-sheets", args=[appraising.campaign.slug])
    seen = {"seen": appraising.campaign.last_entry}
    client.post(url, seen | {"appraisal": 0})
    assert owing(appraising) == [1, 2, 3]
    assert client.post(url, seen | {"appraisal": 1}).url.endswith("/appraisals/1/")
    assert owing(appraising) == []


def test_by_nights_the_map_asks_for_the_sheet_by_the_time_of_the_pairing(db, time):
    club = season_club(time)
    time.passes(minutes=1)
    shown = words(client_of(club.ann).get(club.campaign.get_absolute_url()))
    assert "Open my order sheet" in shown
    assert "when all are in, or on" in shown and "17 Mar" in shown


def test_nobody_changes_team_by_themselves_to_read_a_sealed_sheet(db):
    club = shared_club(make_teams, order_sheets=True, team_size=3)
    club.play_until("sheet")
    hand_in(club, 2, "I-E1")
    slug = club.campaign.slug
    leave, change = reverse("campaign-leave", args=[slug]), reverse("team-change", args=[slug, 1])
    to_the_orks = {"do": "move", "player": club.gm.number, "to": 2}

    for who, address, fields in (club.bob, leave, {}), (club.gm, change, to_the_orks):
        answer = client_of(who).post(address, fields, follow=True)
        assert "each is its team’s secret" in words(answer)
    assert [club.person(name).army.number for name in ("gm", "bob")] == [1, 3]

    club.do(CloseSheets())
    client_of(club.bob).post(leave)
    assert club.person("bob").army is None


def test_a_gm_cannot_remove_themselves_to_come_back_in_another_team(db):
    club = shared_club(make_teams, order_sheets=True, team_size=3)
    membership.set_gm(club.campaign, club.gm, club.bob, True)
    club.play_until("sheet")
    remove = reverse("member-remove", args=[club.campaign.slug, club.gm.number])
    assert "each is its team’s secret" in words(client_of(club.gm).post(remove, follow=True))
    assert club.person("gm").army.number == 1
    client_of(club.bob).post(remove)
    assert not club.campaign.members.filter(user=club.gm.user).exists()
