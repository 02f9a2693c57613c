"""Joining, deciding, leaving and moving (rules 14.1, 14.2, 14.4 and 14.5), through the pages."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign import engine, journal
from campaign.chronicle import sentences
from campaign.engine.autopilot.selfplay import self_play
from campaign.engine.battle.reports import Confirm, Report
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import Stop
from campaign.engine.steps.start import Start
from campaign.lobby import membership
from campaign.models import By
from campaign.standings.records import Record, Records
from tests.cast import client_of, make_teams, make_user, shared_club
from tests.notices.moves import url
from tests.reports.table import GUARD, ORKS, TAU, text_of
from tests.rosters.club_nights import arrange, first_night
from tests.teams.crowd import make_crowd


def join(club, name, team):
    address = f"/join/{club.campaign.invite}/"
    return text_of(client_of(make_user(name)).post(address, {"team": team}, follow=True))


def press(club, who, army, **fields):
    address = url(club, "team-change", army)
    return client_of(club.person(who)).post(address, fields, follow=True)


def team(club, army):
    return set(club.campaign.members.filter(army__number=army).values_list("name", flat=True))


def win(club, battle):
    row = club.campaign.attacks.get(number=battle.number)
    club.do(Report(row.attacker, row.number, Result(Grade.MINOR)))
    if row.attacker != row.defender:
        club.do(Confirm(row.defender, row.number))


def test_14_4_a_newcomer_picks_a_team_or_is_put_in_the_smallest(db):
    club = shared_club(make_teams, team_size=4)
    join(club, "cat", GUARD)
    join(club, "dan", TAU)
    assert "You now play for Orks" in join(club, "eve", "smallest")
    assert team(club, GUARD) == {"gm", "gus", "cat"}
    assert team(club, ORKS) == {"ann", "amy", "eve"}


def test_14_1_a_full_team_refuses_a_newcomer_who_is_then_no_member(teams):
    assert "Orks is full: an army here has at most 2 players" in join(teams, "cat", ORKS)
    assert not teams.campaign.members.filter(name="cat")


def test_14_1_the_101st_player_is_refused_but_one_of_the_100_can_be_moved(db):
    club = shared_club(make_crowd)
    assert "A campaign has at most 100 players" in join(club, "cat", "smallest")
    added = client_of(club.gm).post(url(club, "team-add", ORKS), {"name": "Cat"})
    assert added.status_code == 422 and "at most 100 players" in text_of(added)
    press(club, "gm", ORKS, do="move", player=club.ann.number, to=TAU)
    assert "ann" in team(club, TAU) and club.campaign.members.count() == 100


def test_14_1_a_player_names_their_own_force(teams):
    amy = client_of(teams.person("amy"))
    amy.post(url(teams, "team-force", ORKS), {"force": "Speed <Freeks>"})
    assert "Speed &lt;Freeks&gt;" in client_of(teams.bob).get(url(teams, "team", ORKS)).text
    assert amy.post(url(teams, "team-force", TAU), {"force": "Spies"}).status_code == 403


@pytest.mark.parametrize(("captains_decide", "decider"), [(False, "amy"), (True, "ann")])
def test_14_2_a_member_or_only_the_captain_decides_and_the_log_says_who(
    db, captains_decide, decider
):
    club = shared_club(make_teams, captains_decide=captains_decide)
    game = club.play_until(lambda game: engine.pending(game)[0].army == ORKS)
    command = self_play(game, engine.pending(game)[0], club.rng)
    for outsider in ["ben", "amy"] if captains_decide else ["ben"]:
        with pytest.raises(PermissionDenied):
            journal.perform(club.campaign, club.person(outsider), command)
    entry = journal.perform(club.campaign, club.person(decider), command)
    assert sentences.tell(club.campaign, [entry])[0].credit == f"Done by {decider}."


def test_14_2_only_the_captain_or_the_gm_names_a_captain(teams):
    amy = teams.person("amy").number
    assert "Only the captain or a GM" in text_of(
        press(teams, "amy", ORKS, do="captain", player=amy)
    )
    press(teams, "ann", ORKS, do="captain", player=amy)
    assert teams.person("amy").is_captain and not teams.person("ann").is_captain


def test_14_3_any_player_reports_and_only_an_opponent_who_played_accepts(db):
    club = first_night()
    number, result = arrange(club, "ann amy", "ben").number, Result(Grade.MINOR)
    with pytest.raises(PermissionDenied):
        journal.perform(club.campaign, club.bob, Report(TAU, number, result))
    journal.perform(club.campaign, club.person("amy"), Report(ORKS, number, result))
    for name in ("bob", "ann"):
        with pytest.raises(PermissionDenied):
            journal.perform(club.campaign, club.person(name), Confirm(TAU, number))
    entry = journal.perform(club.campaign, club.person("ben"), Confirm(TAU, number))
    told = sentences.tell(club.campaign, [entry])[0]
    assert told.headline.startswith("ann and amy (Orks) won") and told.credit == "Accepted by ben."


def test_14_4_the_army_stays_when_its_players_leave_and_its_captain_is_replaced(db):
    club = first_night()
    hexes = len(club.game.hexes_of(ORKS))
    client_of(club.ann).post(url(club, "campaign-leave"))
    assert team(club, ORKS) == {"amy"} and club.person("amy").is_captain
    client_of(club.person("amy")).post(url(club, "campaign-leave"))
    assert "Orks is now played by the GM" in club.campaign.entries.last().note
    assert len(club.game.hexes_of(ORKS)) == hexes


def test_14_4_only_the_gm_moves_a_player_once_their_battle_is_over_and_their_record_follows(db):
    club = first_night(team_size=3)
    battle, amy = arrange(club, "amy", "ben"), club.person("amy").number
    move = {"do": "move", "player": amy, "to": GUARD}
    assert "amy is playing in battle" in text_of(press(club, "gm", ORKS, **move))
    win(club, battle)
    assert "so ask the GM" in text_of(press(club, "amy", ORKS, **move))
    assert press(club, "ann", ORKS, **move).status_code == 403
    page = text_of(press(club, "gm", GUARD, **move))
    assert "amy 1 1 0 0" in page and "The army’s battles 0 0 0 0" in page
    assert Records(club.campaign).of_armies[ORKS] == Record(won=1)


def test_14_4_a_deleted_account_leaves_no_name_on_a_battle_or_in_the_standings(db):
    club = first_night()
    battle = arrange(club, "ann amy", "ben")
    win(club, battle)
    membership.forget(club.person("amy"), By.PLAYER)
    for address in (url(club, "standings"), url(club, "battle", battle.number)):
        page = text_of(client_of(club.bob).get(address))
        assert "Former member 5" in page and "amy" not in page
    assert team(club, ORKS) == {"ann"}


def test_a_player_with_no_account_takes_their_place_later_with_their_record(db):
    club = first_night(team_size=3)
    client_of(club.gm).post(url(club, "team-add", ORKS), {"name": "Tom"})
    tom = club.person("Tom")
    win(club, arrange(club, "Tom", "ben"))
    client_of(make_user("thomas")).post(f"/join/{tom.invite}/")
    page = client_of(club.person("thomas")).get(url(club, "team", ORKS))
    assert "thomas (you) 1 1 0 0" in text_of(page)


def test_14_5_a_friendly_counts_for_its_players_and_not_for_their_army(db):
    club = first_night()
    win(club, arrange(club, "ann", "amy"))
    records = Records(club.campaign)
    assert records.of_people[club.ann.number] == Record(won=1)
    assert records.of_people[club.person("amy").number] == Record(lost=1)
    assert records.of_armies[ORKS] == Record()


@pytest.mark.parametrize("name", ["standings", "armies", "webhook", "setup"])
def test_a_page_that_lists_people_has_all_hundred_for_a_few_queries(
    db, django_assert_max_num_queries, name
):
    club = shared_club(make_crowd)
    club.do(Start())
    gm = client_of(club.gm)
    with django_assert_max_num_queries(30):
        text = text_of(gm.get(url(club, name)))
    assert all(member.name in text for member in club.campaign.members.all())


def test_the_closing_page_has_the_players_records(db):
    club = first_night()
    win(club, arrange(club, "ann", "ben"))
    club.do(Stop())
    assert "ann Orks 1 1 0 0" in text_of(client_of(club.bob).get(url(club, "closing")))


def test_the_log_does_not_say_twice_who_joined(db):
    club = shared_club(make_teams, team_size=3)
    join(club, "zoe", ORKS)
    assert sentences.latest(club.campaign)[0].text == "zoe joined Orks."
