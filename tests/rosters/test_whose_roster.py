"""Rules 9.4, 14.1 and 14.4: whose a roster is, and where it goes when people move."""

import pytest

from battles.models import Unit
from battles.rosters import hero_notices
from campaign import journal
from campaign.lobby import enrolment
from campaign.lobby.creating import add_member
from campaign.models import Matter, Notice
from magranax.export import copy_campaign
from tests.cast import client_of, make_teams, make_user, shared_club
from tests.desk.forms import Form, at
from tests.export.files import round_trip
from tests.reports.table import GUARD, ORKS, TAU, text_of
from tests.rosters.barracks import press, recruit


@pytest.fixture
def teams(db):
    return shared_club(make_teams, rosters=True, team_size=3)


def move(club, member, army):
    with journal.editing(club.campaign, club.gm, "Moved."):
        enrolment.place(member, army and club.campaign.armies.get(number=army))


def set_team_size(club, size):
    with journal.editing(club.campaign, club.gm, "Changed."):
        club.campaign.team_size = size
        club.campaign.save(update_fields=["team_size"])


def listed(club, who, *key):
    page = client_of(who).get(at(club, "roster" if key else "my-roster", *key))
    return [record.unit.name for record in page.context["records"]]


def test_team_mates_keep_their_own_rosters_and_may_read_but_not_change_each_others(teams):
    amy = teams.person("amy")
    Form(amy, at(teams, "roster-add", ORKS)).save(name="Grots", points=30)
    mob = recruit(teams, teams.ann, "Mob")
    assert (listed(teams, teams.ann), listed(teams, amy)) == (["Mob"], ["Grots"])
    assert (listed(teams, teams.ann, "2-5"), listed(teams, teams.bob, ORKS)) == (["Grots"], ["Mob"])
    changes = [at(teams, f"roster-{what}", "2-2") for what in ("add", "import", "reinforce")]
    for url in (*changes, mob.get_absolute_url(), at(teams, "unit-edit", mob.number)):
        assert client_of(amy).post(url, {"do": "remove"}).status_code == 403
    assert "left the roster" in press(teams.gm, mob, "remove")


def test_an_import_that_replaces_a_roster_leaves_team_mates_units_alone(teams):
    recruit(teams, teams.ann, "Mob")
    recruit(teams, amy := teams.person("amy"), "Grots")
    form = Form(amy, at(teams, "roster-import", "2-5"))
    form.feed(form.send(text="Troops\n10x Boyz (90 pts)").text)
    form.save(replace="on")
    assert (listed(teams, teams.ann), listed(teams, amy)) == (["Mob"], ["Boyz"])


def test_a_roster_follows_its_player_to_another_team_and_its_old_address_still_works(teams):
    mob = recruit(teams, teams.ann, "Mob")
    move(teams, teams.ann, TAU)
    assert listed(teams, teams.ann) == listed(teams, teams.bob, "2-2") == ["Mob"]
    assert listed(teams, teams.person("amy")) == listed(teams, teams.bob) == []
    assert Unit.objects.get(pk=mob.pk).army.number == TAU


def test_the_roster_of_a_player_who_left_can_still_be_read_and_returns_with_them(teams):
    recruit(teams, teams.ann, "Mob")
    move(teams, teams.ann, None)
    assert "ann (has left)" in text_of(client_of(teams.bob).get(at(teams, "roster", ORKS)))
    assert (listed(teams, teams.bob, ORKS), listed(teams, teams.bob, "2-2")) == ([], ["Mob"])
    move(teams, teams.ann, GUARD)
    assert listed(teams, teams.ann) == ["Mob"]


def test_an_army_of_one_is_handed_over_with_its_roster_even_by_way_of_the_gm(club, mob):
    orks, eve = mob.army, add_member(club.campaign, make_user("eve"))
    enrolment.hand_over(club.campaign, club.gm, orks, None)
    assert listed(club, club.gm, ORKS) == ["Mob"]
    enrolment.hand_over(club.campaign, club.gm, orks, eve)
    assert "left the roster" in press(eve, mob, "remove")
    assert client_of(club.ann).post(mob.get_absolute_url(), {"do": "return"}).status_code == 403


def test_a_campaign_that_changes_to_teams_and_back_keeps_each_roster_with_its_player(club, mob):
    set_team_size(club, 2)
    move(club, club.ann, TAU)
    assert (listed(club, club.ann), listed(club, club.bob)) == (["Mob"], [])
    move(club, club.bob, ORKS)
    set_team_size(club, 1)
    assert (listed(club, club.gm, TAU), listed(club, club.gm, ORKS)) == (["Mob"], [])


def test_the_first_player_of_the_gms_army_takes_over_its_roster(teams):
    eldar = teams.add_army("eldar", "violet").number
    recruit(teams, eldar, "Guardians")
    recruit(teams, teams.ann, "Mob")
    move(teams, teams.ann, eldar)
    eve, flo = teams.add_player("eve", eldar), teams.add_player("flo", eldar)
    assert [listed(teams, who) for who in (teams.ann, eve, flo)] == [["Mob"], ["Guardians"], []]


def test_a_regiment_is_of_one_players_squads(teams):
    first = recruit(teams, teams.gm, "First", full_strength=50)
    other = recruit(teams, teams.person("gus"), "Other", full_strength=50)
    recruit(teams, teams.gm, "Second", full_strength=50)
    assert "not one of the available" in press(teams.gm, first, "ask", squads=other.number)


def test_only_the_heros_own_player_is_told_the_gms_answer(teams):
    amy = teams.person("amy")
    boss = recruit(teams, amy, "Boss", "primary_hq", 1)
    press(amy, boss, "ask")
    assert "amy of Orks asks that Boss" in text_of(client_of(teams.gm).get(at(teams, "my-roster")))
    press(teams.gm, boss, "approve", points=150)
    notice = Notice(campaign=teams.campaign, number=boss.hero_requests.get().pk)
    assert hero_notices.WORDINGS[Matter.HERO_ANSWER](notice).letter.people == [amy]


def test_each_players_roster_arrives_in_an_export_and_in_a_copy(teams, stranger):
    recruit(teams, teams.ann, "Mob")
    recruit(teams, teams.person("amy"), "Grots")
    for made in (round_trip(teams.campaign, stranger), copy_campaign(teams.campaign, stranger)):
        page = client_of(stranger).get(f"/c/{made.slug}/army/2-5/")
        assert [record.unit.name for record in page.context["records"]] == ["Grots"]
