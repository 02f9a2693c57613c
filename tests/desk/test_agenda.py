import re

from campaign.desk.agenda import agenda
from campaign.engine.battle.reports import Dispute
from campaign.nights import running
from tests.cast import client_of
from tests.desk.forms import at, text_of
from tests.nights.club import come, report_a_win, season_club


def kinds(groups):
    return {group.kind: len(group.tasks) for group in groups}


def split(club):
    club.campaign.refresh_from_db()
    found = agenda(club.campaign, club.gm)
    return kinds(found.for_gm), kinds(found.for_players)


def read(club):
    return text_of(client_of(club.gm).get(at(club, "desk")))


def test_a_nights_tables_are_one_line_and_only_a_dispute_is_the_gms(db, time):
    club = season_club(time)
    club.add_player("joe", 1)
    come(club, "joe", "gus", "ann", "amy", "bob", "ben")
    running.pair_now(club.campaign, club.gm, 1)
    assert split(club) == ({}, {"report": 3})
    page = read(club)
    assert "Nothing needs you now" in page and "3</span> battles to play" in page

    battle = club.campaign.attacks.first()
    report_a_win(club, battle)
    assert split(club) == ({}, {"confirm": 1, "report": 2})
    club.do(Dispute(battle.defender, battle.number))
    assert split(club) == ({"settle": 1}, {"report": 2})
    page = read(club)
    assert "Nothing needs you" not in page and "battles to play" not in page


def test_the_gm_owes_their_own_sheet_and_those_of_armies_with_no_account(db, time):
    club = season_club(time)
    assert split(club) == ({"sheet": 1}, {"sheet": 2})
    club.campaign.members.filter(army__number=2).update(user=None)
    assert split(club) == ({"sheet": 2}, {"sheet": 1})
    assert re.findall(r"sheet/\?seat=(\d)", read(club)) == ["1", "2"]


def test_with_no_dates_the_gm_is_asked_to_pair_and_then_to_close(db, time):
    club = season_club(time, dated=False)
    assert "Go to the pairing" in read(club)
    come(club, "ann", "bob")
    running.pair_now(club.campaign, club.gm, 1)
    assert "Nothing needs you now" in read(club)
    report_a_win(club, club.campaign.attacks.get())
    assert "stays open until you close it" in read(club)


def test_ending_and_deleting_come_after_every_other_tool(war):
    tools, last_resorts = read(war).split("End the campaign early")
    for url in (at(war, "correct", "stop"), at(war, "campaign-delete")):
        assert url in last_resorts and url not in tools
    assert at(war, "correct", "hex") in tools
