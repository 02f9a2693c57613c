"""Eight people in four teams play four nights on their phones, from the invite to the closing page.

The GM does nothing after starting it. The test moves the clock and fixes the dice. It reads the
database to learn who was paired and to check what happened, but every move is made on a page.
"""

from itertools import permutations

import pytest
from playwright.sync_api import expect

from campaign.engine.nights.targets import targets
from campaign.journal import history, store
from campaign.models import Campaign
from tests.browser import sign_in
from tests.cast import make_user
from tests.nights.club import london, subjects
from tests.nights.phones import PHONE, Phones, press

TEAMS = {
    "Imperial Guard": ("gia", "gus"),
    "Orks": ("ann", "amy"),
    "Tau": ("bob", "ben"),
    "Space Marines": ("cat", "cal"),
}
CAPTAINS = [captain for captain, _ in TEAMS.values()]
TEAM_MATE = {one: other for team in TEAMS.values() for one, other in permutations(team)}
COMING, NOT_COMING = "I’m coming", "I can’t come"
NARROW_WIN, CLEAR_WIN, DRAW, NARROW_DEFEAT = (7, 5), (9, 5), (6, 6), (5, 7)  # for the attacker


@pytest.fixture
def phones(browser, live_server):
    with browser.new_page(**PHONE, timezone_id="Europe/London", service_workers="block") as page:
        yield Phones(page, live_server.url, "spring-war")


def test_a_club_plays_a_whole_season_and_its_gm_does_nothing(phones, live_server, time, mail):
    time.now = london(3, 10, 9)
    gather_and_start(phones, live_server)
    started = campaign().last_entry

    deploy_with_a_sheet_missing(phones, time, mail)
    two_arrive_late_and_make_it_two_a_side(phones, time, mail)
    a_no_show_and_a_dispute(phones, time)
    an_odd_number_and_a_raid(phones, time)
    the_server_is_off_over_the_last_close(phones, time, mail)

    phones.hand_in_sheet("ann")
    time.runs_until(london(4, 14))
    assert (campaign().turn, campaign().phase) == (4, "ended")
    with phones.of("ben", f"{phones.map}chronicle/closing/") as page:
        for team in TEAMS:
            expect(page.get_by_role("main")).to_contain_text(team)
        expect(page.get_by_role("main")).to_contain_text("champion", ignore_case=True)

    assert [event["turn"] for event in events("turn-closed")] == [1, 2, 3, 4]
    assert not campaign().entries.filter(number__gt=started, member__is_gm=True).exists()
    assert history.mismatches(campaign()) == []
    assert phones.errors == []


def gather_and_start(phones, live_server):
    """The nights are 18 and 25 March, and 1 and 8 April. The clocks go forward on 30 March."""
    with phones.of("gm", "/") as page:
        sign_in(page, live_server, make_user("gm", can_start_campaigns=True))
        page.goto(live_server.url)
        page.get_by_role("link", name="Start a campaign").tap()
        page.get_by_label("Name of the campaign").fill("Spring War")
        page.get_by_label("How many people").fill("8")
        page.get_by_label("In teams").check()
        page.get_by_label("How many nights").fill("4")
        page.get_by_label("First night").fill("2031-03-18")
        page.get_by_label("Time zone").select_option("Europe/London")
        press(page, "Create it")
        invite = page.locator(".invite-link").inner_text()
    Campaign.objects.update(secret="the same dice on every run")

    for faction, (captain, mate) in TEAMS.items():
        phones.join(captain, invite, faction, founding=True)
        phones.join(mate, invite, faction, founding=False)
    with phones.of("gm", f"{phones.map}setup/") as page:
        press(page, "Start the campaign")
    teams = {army.name: names(army.members.all()) for army in campaign().armies.all()}
    assert teams == {faction: list(team) for faction, team in TEAMS.items()}


def deploy_with_a_sheet_missing(phones, time, mail):
    phones.hand_in_sheet("gia")
    phones.hand_in_sheet("ann")
    phones.hand_in_sheet("bob", only_on="P")  # So the Tau and some other army will need a raid.
    time.runs_until(london(3, 15))
    for name in CAPTAINS:
        phones.answer_mail(name, mail)
    time.runs_until(london(3, 18, 19))

    (closed,) = events("sheets-closed")
    assert closed["players"] == [army_of("cat")]
    game = store.load(campaign())
    assert len(game.hexes_of(army_of("cat"))) == 5
    assert {hex.world for hex in game.hexes_of(army_of("bob"))} == {"P"}


def two_arrive_late_and_make_it_two_a_side(phones, time, mail):
    first, second = tables()
    (attacker,), (defender,) = sides(first)
    assert f"You play {defender} at table 1" in subjects(mail, attacker)
    phones.say(TEAM_MATE[attacker], COMING)
    phones.say(TEAM_MATE[defender], COMING)
    assert sides(first) == ([attacker, TEAM_MATE[attacker]], [defender, TEAM_MATE[defender]])
    phones.sees(attacker, f"You and {TEAM_MATE[attacker]} play {defender} and")

    phones.report(TEAM_MATE[attacker], first, CLEAR_WIN)
    phones.accept(defender)
    phones.pick_a_hex(attacker, "Claim")
    assert (stage(first), owner(first.hex)) == ("resolved", first.attacker)

    (attacker,), (defender,) = sides(second)
    phones.report(defender, second, NARROW_DEFEAT)
    phones.accept(attacker)
    phones.pick_a_hex(defender, "Counter-attack")
    (counter,) = events("counter-attacked")
    assert owner(counter["hexes"][0]) == second.defender


def a_no_show_and_a_dispute(phones, time):
    time.runs_until(london(3, 22))
    for name in CAPTAINS:
        phones.say(name, COMING, "/notices/")
    time.runs_until(london(3, 25, 19))
    first, second = tables()

    (left_alone,), (no_show,) = sides(first)
    phones.say(no_show, NOT_COMING)
    assert (stage(first), len(events("no-show"))) == ("void", 1)
    phones.say(TEAM_MATE[no_show], COMING)
    (again,) = (table for table in tables() if table != second)
    assert sorted(sides(again)) == sorted([[left_alone], [TEAM_MATE[no_show]]])
    phones.report(left_alone, again, DRAW)  # Nobody accepts it, so it stands at the close.

    (attacker,), (defender,) = sides(second)
    phones.report(attacker, second, CLEAR_WIN)
    phones.dispute(defender, second, "You counted the relic twice.")
    assert stage(second) == "disputed"
    phones.report(attacker, second, NARROW_WIN, "Propose this result")
    phones.accept(defender, second)
    assert (stage(second), second.result["score"]) == ("resolved", list(NARROW_WIN))

    time.runs_until(london(3, 26, 12))
    assert stage(again) == "resolved"
    for name in CAPTAINS:
        phones.hand_in_sheet(name)
    assert (campaign().turn, campaign().phase) == (3, "turn")


def an_odd_number_and_a_raid(phones, time):
    time.runs_until(london(3, 29))
    game = store.load(campaign())
    raider, victim = next(
        (one, other)
        for one, other in permutations(CAPTAINS, 2)
        if targets(game, army_of(one), army_of(other)).kind == "raid"
    )
    phones.just_played(raider, victim, CLEAR_WIN)
    phones.accept(victim)
    raid = campaign().attacks.last()
    assert (raid.kind, raid.stage, owner(raid.hex)) == ("raid", "resolved", army_of(raider))

    three = [TEAM_MATE[name] for name in CAPTAINS[:3]]
    for name in three:
        phones.say(name, COMING, "/")
    time.runs_until(london(4, 1, 19))
    (table,) = tables()
    (attacker,), (defender,) = sides(table)
    (odd,) = set(three) - {attacker, defender}
    phones.pick_a_hex(odd, "You have a bye")
    phones.report(attacker, table, DRAW)
    time.runs_until(london(4, 2, 12))
    (bye,) = events("bye-claimed")
    assert owner(bye["hex"]) == army_of(odd)


def the_server_is_off_over_the_last_close(phones, time, mail):
    time.runs_until(london(4, 5))
    for name in ("amy", "cal"):
        phones.answer_mail(name, mail)
    time.runs_until(london(4, 8, 19))
    (table,) = tables()

    time.off_until(london(4, 10, 8))  # The turn was to close at noon on the 9th.
    assert subjects(mail, "amy")[-1] == "Before the turn closes, report your game with cal"
    phones.report("amy", table, NARROW_WIN)
    time.runs_until(london(4, 11, 8))
    assert (stage(table), campaign().phase) == ("resolved", "sheets")


def campaign():
    return Campaign.objects.get()


def events(kind):
    entries = campaign().entries.all()
    return [event for entry in entries for event in entry.events if event["kind"] == kind]


def names(members):
    return [member.name for member in members]


def army_of(name):
    return campaign().members.get(name=name).army.number


def owner(hex):
    return store.load_board(campaign()).hexes[hex].owner


def tables():
    return list(campaign().attacks.filter(stage="declared", table__gt=0).order_by("table"))


def stage(battle):
    battle.refresh_from_db()
    return battle.stage


def sides(battle):
    battle.refresh_from_db()
    people = campaign().people
    return names(map(people.get, battle.attackers)), names(map(people.get, battle.defenders))
