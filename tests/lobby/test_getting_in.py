from random import Random
from statistics import mean

import pytest
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Concat
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from campaign import engine, journal
from campaign.data.presets import CLUB, PRESETS
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.dice import SeededDice
from campaign.engine.steps.start import Start, Withdraw
from campaign.lobby.creating import add_member, create_campaign
from campaign.lobby.membership import remove_member
from campaign.lobby.new_campaign import rough_games
from campaign.maps.files import default_board
from campaign.models import Campaign
from tests.cast import HOSTILE, client_of, make_club, make_user, sent_twice

BASE = "/c/the-test-war/"

BY_TURNS = {slug: preset for slug, preset in PRESETS.items() if not preset.settings.by_nights}


def test_home_puts_campaigns_that_wait_on_me_first_and_says_what_for(war):
    mover = war.holder(war.waiting("attack").army_number)
    add_member(create_campaign("Newer", CLUB, make_user("other")), mover.user)

    text = client_of(mover).get("/").text

    assert text.index("The Test War") < text.index("Attack or pass") < text.index("Newer")
    assert "Waiting on the GM." in text


def test_home_tells_a_gm_what_seats_without_accounts_owe(club):
    club.campaign.members.update(army=None)
    club.do(Start())
    name = escape(club.waiting("position").army.name)
    assert f"turn order, for {name}" in client_of(club.gm).get("/").text


def test_home_takes_no_more_queries_for_more_campaigns(war):
    client = client_of(war.ann)
    with CaptureQueriesContext(connection) as few:
        client.get("/")
    count = len(few)
    for name in "AB":
        add_member(create_campaign(name, CLUB), war.ann.user)
    with CaptureQueriesContext(connection) as many:
        client.get("/")
    assert len(many) == count


def test_the_form_sent_twice_starts_one_campaign(db):
    client = client_of(make_user("gm", can_start_campaigns=True))
    form = {"name": HOSTILE, "preset": "short", "ruleset": "magranax", "rosters": "on"}

    urls = {answer.url for answer in sent_twice(client, "/new/", form)}

    campaign = Campaign.objects.get()
    assert urls == {f"/c/{campaign.slug}/setup/"}
    assert (campaign.preset, campaign.rosters, campaign.public) == ("short", True, False)
    text = client.get(urls.pop()).text
    assert f"/join/{campaign.invite}/" in text and HOSTILE not in text


def test_only_those_allowed_start_campaigns(stranger):
    assert client_of(stranger).get("/new/").status_code == 403
    assert client_of(None).get("/new/").url == "/login/?next=/new/"


@pytest.mark.parametrize("preset", BY_TURNS.values(), ids=BY_TURNS)
def test_the_estimate_of_games_is_near_what_self_played_campaigns_take(preset):
    battles = []
    for seed in range(4):
        game, dice, rng = preset.game(default_board()), SeededDice(seed), Random(seed)
        while decisions := engine.pending(game):
            engine.perform(game, self_play(game, decisions[0], rng), dice)
        battles.append(game.last_attack)
    assert rough_games(preset.settings, 7) == pytest.approx(mean(battles), rel=0.25)


def test_set_up_names_objectives_that_the_map_cannot_meet(club):
    client = client_of(club.gm)
    assert "cannot be met" not in client.get(BASE + "setup/").text
    club.campaign.hexes.filter(tile="master").update(tile="plain")
    assert "Orks, secondary." in client.get(BASE + "setup/").text


def test_starting_twice_starts_once_and_sends_the_waiting_to_the_map(club):
    refresh = {"path": f"{BASE}setup/", "headers": {"HX-Request": "true"}}
    assert "HX-Redirect" not in client_of(club.ann).get(**refresh)
    assert [client_of(club.gm).post(BASE + "setup/start/").url for _ in range(2)] == [BASE, BASE]
    assert club.waiting("position")
    assert client_of(club.ann).get(**refresh)["HX-Redirect"] == BASE


def test_one_player_is_too_few_to_start(club):
    club.campaign.armies.exclude(number=1).delete()
    assert "2 to 12 armies" in client_of(club.gm).post(BASE + "setup/start/", follow=True).text


def test_only_the_gm_sees_the_invite(club):
    assert club.campaign.invite not in client_of(club.ann).get(BASE + "setup/").text


def test_an_invite_shows_a_private_campaigns_factions_and_asks_for_an_account(club):
    url = f"/join/{club.campaign.invite}/"
    text = client_of(None).get(url).text
    assert "Hold 45 hexes across the planets" in text and f"/signup/?next={url}" in text
    assert BASE not in text
    assert client_of(None).post(url, {"faction": "chaos"}).url.startswith("/signup/")


def test_a_second_army_of_a_faction_leaves_the_usual_colours_to_other_factions(club, stranger):
    client_of(stranger).post(f"/join/{club.campaign.invite}/", {"faction": "orks"})
    assert club.campaign.armies.get(members__user=stranger).colour == "orange"


def test_a_clubs_own_faction_gets_the_first_free_colour(club, stranger):
    club.campaign.factions.update(slug=Concat(Value("own-"), "slug"))
    client_of(stranger).post(f"/join/{club.campaign.invite}/", {"faction": "own-eldar"})
    assert club.campaign.armies.get(members__user=stranger).colour == "red"


def test_joining_twice_takes_one_seat(club, stranger):
    client, url = client_of(stranger), f"/join/{club.campaign.invite}/"
    for _ in range(2):
        assert client.post(url, {"faction": "chaos", "god": "nurgle"}).url == BASE + "setup/"
    army = club.campaign.armies.get(members__user=stranger)
    assert (army.name, army.colour, army.god) == ("Chaos", "red", "nurgle")


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ({"faction": "tau", "name": "orks"}, "already an army called Orks"),
        ({"faction": "tau", "name": "Mine", "colour": "green"}, "Orks already has that colour"),
        ({"name": "Mine"}, "Pick a faction"),
    ],
)
def test_a_refused_joiner_keeps_what_they_typed_and_is_not_let_in(club, stranger, form, error):
    response = client_of(stranger).post(f"/join/{club.campaign.invite}/", form)
    assert error in response.text and f'value="{form["name"]}"' in response.text
    assert not stranger.memberships.exists()


def test_a_late_joiner_deploys_before_the_next_turn(war, stranger):
    client_of(stranger).post(f"/join/{war.campaign.invite}/", {"faction": "orks", "name": "Late"})
    game = war.play_until("deploy")
    assert (game.turn, war.waiting("deploy").army.name) == (1, "Late")


@pytest.mark.parametrize("form", [{"revoke": "1"}, {}])
def test_a_revoked_or_renewed_invite_stops_working(club, stranger, form):
    old = club.campaign.invite
    client_of(club.gm).post(BASE + "setup/invite/", form)
    club.campaign.refresh_from_db()
    assert bool(club.campaign.invite) == (not form)
    assert client_of(stranger).post(f"/join/{old}/", {"faction": "chaos"}).status_code == 404


def test_a_seats_invite_hands_it_over_once(war, stranger):
    war.campaign.armies.filter(number=2).update(invite="once")
    url, form = "/join/once/", {"campaign": war.campaign.slug}
    assert "You already play" in client_of(war.bob).post(url, form).text
    assert "Take over this army" in client_of(stranger).get(url).text

    assert [client_of(stranger).post(url, form).url for _ in range(2)] == [BASE, BASE]

    assert war.holder(2).user == stranger
    assert client_of(war.ann).post(url, form).status_code == 404


def test_the_slower_of_two_who_take_a_seat_over_is_told_so(club, stranger, monkeypatch):
    club.campaign.armies.filter(number=2).update(invite="once")
    monkeypatch.setattr(journal, "lock", lambda campaign: campaign.armies.update(invite=""))
    assert "This invite does not work" in client_of(stranger).post("/join/once/").text
    assert not stranger.memberships.exists()


def test_the_gm_takes_a_seat_and_adds_one_without_an_account(club):
    client = client_of(club.gm)
    club.campaign.members.filter(army__number=1).update(army=None)
    client.post(BASE + "seats/add/?mine", {"faction": "eldar"})
    client.post(BASE + "seats/add/", {"faction": "chaos"})
    holders = dict(club.campaign.armies.values_list("name", "members__name"))
    assert (holders["Imperial Guard"], holders["Eldar"], holders["Chaos"]) == (None, "gm", None)


def test_a_player_changes_faction_only_before_the_start(club):
    client, url = client_of(club.ann), BASE + "seats/2/"
    client.post(url, {"faction": "eldar", "name": "First", "colour": "pink"})
    club.do(Start())
    client.post(url, {"faction": "tau", "name": "Second", "colour": "lime"})
    army = club.campaign.armies.get(number=2)
    assert (army.faction.slug, army.name, army.colour) == ("eldar", "Second", "lime")


def test_an_army_is_renamed_after_its_faction_is_given_blessings(war):
    with journal.editing(war.campaign, war.gm):
        war.campaign.factions.filter(slug="orks").update(blessings=True)
    client_of(war.ann).post(BASE + "seats/2/", {"name": "Blessed", "colour": "green"})
    assert war.campaign.armies.get(number=2).name == "Blessed"


def test_a_player_who_is_out_keeps_a_colour_that_another_has_taken(war):
    war.do(Withdraw(2))
    war.add_army("eldar", "green")
    client_of(war.ann).post(BASE + "seats/2/", {"name": "Gone"})
    army = war.campaign.armies.get(number=2)
    assert (army.name, army.colour) == ("Gone", "green")


def test_a_player_states_their_largest_army(war):
    client, url = client_of(war.ann), BASE + "seats/2/cap/"
    client.post(url, {"cap": 750, "seen": war.campaign.last_entry})
    assert client.post(url, {"cap": 0, "seen": war.campaign.last_entry}).status_code == 422
    assert war.game.armies[2].cap == 750


def test_leaving_before_the_start_frees_the_seat(club):
    for _ in range(2):
        assert client_of(club.ann).post(BASE + "seats/2/leave/").url == BASE + "setup/"
    assert list(club.game.armies) == [1, 3]


def test_withdrawing_must_be_meant(war):
    client_of(war.ann).post(BASE + "seats/2/leave/")
    assert not war.game.armies[2].out
    client_of(war.ann).post(BASE + "seats/2/leave/", {"withdraw": "1"})
    assert war.game.armies[2].out and not war.game.hexes_of(2)


def test_the_last_two_are_warned_that_withdrawing_ends_the_campaign(war):
    client, warning = client_of(war.ann), "so the campaign ends"
    assert warning not in client.get(BASE + "seats/2/").text
    war.do(Withdraw(3))
    assert warning in client.get(BASE + "seats/2/").text


def test_a_gm_withdraws_another_only_at_the_desk(war):
    client = client_of(war.gm)
    text = client.get(BASE + "seats/2/").text
    assert f'href="{BASE}desk/seats/"' in text and "seats/2/leave/" not in text
    client.post(BASE + "seats/2/leave/", {"withdraw": "1"})
    assert not war.game.armies[2].out


READ = ["setup/", "standings/", "factions/", "factions/orks/", "rules/"]
GMS_OR_ANNS = ["setup/start/", "setup/invite/", "seats/add/", "seats/2/", "seats/2/cap/"]
GMS_OR_ANNS += ["seats/2/leave/"]


def test_every_route_keeps_out_strangers_other_campaigns_and_the_wrong_player(club):
    nobody, bob = client_of(None), client_of(club.bob)
    outsider = client_of(make_club("Elsewhere", prefix="x").gm)
    for path in READ + GMS_OR_ANNS:
        method = "get" if path in READ else "post"
        assert getattr(nobody, method)(BASE + path).url.startswith("/login/")
        assert getattr(outsider, method)(BASE + path).status_code == 404
        assert getattr(bob, method)(BASE + path).status_code == (200 if path in READ else 403)


def test_a_removed_members_standing_orders_lapse(club):
    club.campaign.armies.filter(members=club.ann).update(autopilot=True, no_moves=True)
    remove_member(club.campaign, club.gm, club.ann)
    army = club.campaign.armies.get(number=2)
    assert (army.captain, army.autopilot, army.no_moves) == (None, False, False)
