"""Rules 12.6, 12.8 and 14.3, from the battle rosters to the XP.

A full unit earns 1 XP for being ready, and 2 for a victory. Losing 4 models of 10 earns 2 more.
"""

import pytest

from battles.rosters.slain import slain_in
from campaign import journal
from campaign.engine.battle.boosts import UseLoan
from campaign.engine.battle.loans import AcceptLoan, OfferLoan
from campaign.engine.battle.players import NamePlayers
from campaign.engine.battle.sizes import AgreeSize
from campaign.engine.battle.tallies import souls
from campaign.engine.nights.pairing import Pair, SwapPlayers
from campaign.engine.state.factions import Role
from campaign.lobby import enrolment
from tests.cast import client_of, make_teams, shared_club
from tests.desk.forms import at, last_entry
from tests.export.files import round_trip
from tests.reports.table import GUARD, ORKS, TAU, Battle, give, set_battle, text_of, tiles
from tests.rosters.barracks import after, field, recruit, settle, state
from tests.rosters.club_nights import arrange, first_night

WON, LOST = 1 + 2 + 2, 1 + 2


@pytest.fixture
def night(db):
    return first_night(game_size="agreed")


@pytest.fixture
def doubles(night):
    """Bob and Ben attack Ann and Amy, at 1,001 points a side."""
    battle = arrange(night, "bob ben", "ann amy")
    night.do(AgreeSize(TAU, battle.number, 1001))
    return battle


def fields(battle, name, left=None, **unit):
    """The person hands in one new unit, and enters its models left if those are given."""
    person = battle.club.person(name)
    unit = recruit(battle.club, person, f"Unit of {name}", **unit)
    assert field(battle, person, unit).status_code == 302
    if left is not None:
        assert after(battle, person, {unit: left}).status_code == 302
    return unit


def test_each_of_four_players_earns_their_own_xp_and_keeps_their_own_losses(doubles, stranger):
    left = {"bob": 6, "ben": 7, "ann": 6, "amy": 7}
    units = [fields(doubles, name, models) for name, models in left.items()]
    settle(doubles, 1, 0)
    expected = [(WON, 6), (WON, 7), (LOST, 6), (LOST, 7)]
    assert [state(unit) for unit in units] == expected
    arrived = round_trip(doubles.club.campaign, stranger)
    assert [state(unit) for unit in arrived.units.all()] == expected


def test_the_check_adds_up_the_partners_rosters(night, doubles):
    fields(doubles, "ann", points=700, role="support")
    amy = night.person("amy")
    tank = recruit(night, amy, "Tank", "support", 1, 302)
    url = at(night, "battle-roster-check", doubles.number, "2-5")
    tally = text_of(client_of(amy).post(url, {"unit": tank.number}))
    assert "amy fields 302 points, and an equal share is 500" in tally
    assert "Points: 1,002 picked, 1,001 allowed" in tally
    assert "Support: 2 picked, 0 allowed (Unit of ann and Tank)" in tally


def test_partners_see_a_roster_at_once_and_opponents_when_all_are_in(night, doubles):
    for name in ("ann", "bob", "ben"):
        fields(doubles, name, role="support")
    assert "Unit of ann" in doubles.read(night.person("amy"))
    assert "Unit of ann" not in doubles.read(night.bob)
    assert "Unit of bob" not in doubles.read(night.ann)
    more = at(night, "battle-rosters", doubles.number) + "?in="
    assert [client_of(night.bob).get(more + n).status_code for n in "23"] == [200, 204]
    fields(doubles, "amy")
    assert "Unit of ann" in doubles.read(night.bob)


def test_a_player_fields_only_their_own_units_and_enters_only_their_own_losses(night, doubles):
    amy, anns = night.person("amy"), fields(doubles, "ann")
    field(doubles, amy, anns)
    assert anns.fieldings.count() == 1
    for route in ("aftermath", "battle-roster-hand-in"):
        assert client_of(amy).post(at(night, route, doubles.number, "2-2")).status_code == 403


def test_a_gm_who_plays_sees_only_the_opponent_for_whom_they_act(night):
    night.person("amy").user.delete()
    battle = arrange(night, "gm", "ann amy")
    fields(battle, "ann", role="support")
    grots = recruit(night, night.person("amy"), "Grots")
    url = at(night, "battle-roster-hand-in", battle.number, "2-5")
    page = text_of(client_of(night.gm).post(url, {"unit": grots.number}, follow=True))
    assert grots.fieldings.exists()
    assert "Unit of ann" not in page


def test_souls_come_from_the_losses_of_every_opponent(night, doubles):
    fields(doubles, "bob", 6)
    fields(doubles, "ben", 9, role="elites")
    slain = slain_in(night.campaign, [doubles.number])[doubles.number]
    assert souls(slain[ORKS]) == 4 * 2 + 1 * (2 + 1)


def test_partners_cannot_both_field_one_borrowed_unit(night, doubles):
    ogres = recruit(night, night.person("gus"), "Ogres", "elites")
    give(night, GUARD, tiles(night, "I", "bastion")[0])
    night.do(OfferLoan(GUARD, TAU, "I", Role.ELITES))
    night.do(AcceptLoan(TAU, 1))
    night.do(UseLoan(TAU, doubles.number, 1))
    field(doubles, night.bob, ogres)
    field(doubles, night.person("ben"), ogres)
    assert [each.borrowed for each in ogres.fieldings.all()] == [True]


def test_a_roster_counts_only_while_its_player_is_named(night, doubles):
    amy, grots = night.person("amy"), fields(doubles, "amy", 6)
    before = last_entry(night).number
    night.do(NamePlayers(ORKS, doubles.number, [night.ann.number]))
    stale = field(doubles, amy, grots)
    assert "no longer in this battle" in text_of(stale.client.get(stale.url))
    assert not slain_in(night.campaign, [doubles.number])
    settle(doubles)
    assert state(grots) == (0, 10)
    assert "Unit of amy" not in doubles.read(night.gm)
    journal.rewind(night.campaign, night.gm, before, "Amy did play")
    settle(doubles)
    assert state(grots) == (WON, 6)


def test_a_player_who_is_swapped_away_earns_nothing_at_their_old_table(night):
    night.do(Pair([night.ann.number, night.bob.number]))
    old, amy = Battle(night, night.game.last_attack), night.person("amy")
    mob = fields(old, "ann", 6)
    night.do(SwapPlayers(night.ann.number, amy.number))
    (number,) = night.game.attacks
    grots = fields(table := Battle(night, number), "amy", 6)
    settle(table, 0, 0)
    assert (state(mob), state(grots)) == ((0, 10), (LOST, 6))


def test_xp_stays_as_it_was_earned_when_its_player_joins_the_other_team(night, doubles):
    mob = fields(doubles, "ann", 6)
    settle(doubles)
    with journal.editing(night.campaign, night.gm, "Moved."):
        enrolment.place(night.ann, night.bob.army)
    assert state(mob) == (WON, 6)
    assert "borrowed from" not in doubles.read(night.ann)


def test_a_friendly_between_team_mates_earns_xp_by_side_and_its_losses_do_not_stay(night):
    battle = arrange(night, "ann", "amy")
    mob = fields(battle, "ann", 6)
    assert "Unit of ann" not in battle.read(night.person("amy"))
    grots = fields(battle, "amy", 6)
    settle(battle, 0, 1)
    assert (state(mob), state(grots)) == ((LOST, 10), (WON, 10))


@pytest.mark.slow
@pytest.mark.parametrize("teams", [True, False])
def test_a_stand_in_fields_their_own_roster_and_earns_xp(db, teams):
    club = first_night(teams=teams)
    club.campaign.armies.filter(number=ORKS).update(idle_turns=2)
    battle = arrange(club, "gm", "bob", defending=ORKS)
    line = recruit(club, club.bob if teams else TAU, "Line")
    mob = recruit(club, club.ann if teams else ORKS, "Mob")
    assert "is yet to be played" in text_of(client_of(club.bob).get(at(club, "my-roster")))
    field(battle, club.bob, line, mob)
    settle(battle)
    assert "Enter its losses" in text_of(client_of(club.bob).get(at(club, "my-roster")))
    after(battle, club.bob, {line: 6})
    assert (state(line), state(mob)) == ((WON, 6), (0, 10))
    assert "borrowed from" not in battle.read(club.bob)


def test_by_turns_a_team_chooses_who_plays_before_it_picks_rosters(db):
    club = shared_club(make_teams, rosters=True)
    club.play_until("attack")
    battle, mob = set_battle(club), recruit(club, club.ann, "Mob")
    assert "Once the team has chosen who plays" in battle.read(club.ann)
    field(battle, ORKS, mob)
    assert not mob.fieldings.exists()
    club.do(NamePlayers(ORKS, battle.number, [club.ann.number]))
    field(battle, ORKS, mob)
    assert mob.fieldings.get().roster.member == club.ann
