"""Mail, chat, the bell, the home page and the map agree on whom play waits for."""

import pytest
from django.contrib.auth import get_user_model

from campaign import engine, journal
from campaign.engine.battle.players import NamePlayers
from campaign.engine.battle.reports import Confirm, Dispute, Report
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.turns import DeclareAttack, Pass
from campaign.journal.waits import waits
from campaign.lobby import membership
from campaign.models import Preferences
from campaign.notices import chat_markup, discord, inbox
from tests.cast import client_of, make_teams, shared_club
from tests.notices.moves import url
from tests.reports.table import GUARD, ORKS, TAU, clear_map, give, text_of
from tests.rosters.club_nights import arrange, first_night
from tests.teams.crowd import make_crowd

WIN = Result(Grade.MAJOR)


def orks_to_attack(club):
    club.play_until("attack")
    clear_map(club)
    give(club, TAU, "I-E4")
    give(club, ORKS, "I-E5")
    while (step := engine.pending(club.game)[0]).army != ORKS:
        club.do(Pass(step.army))


@pytest.fixture
def told(db, settings, time, mailoutbox):
    """Gives the names of those who have been mailed since it was last called."""
    settings.MAIL_CONFIGURED = True

    def names():
        time.passes()
        found = {mail.to[0].partition("@")[0] for mail in mailoutbox}
        mailoutbox.clear()
        return found

    return names


def at_the_orks_attack(**fields):
    club = shared_club(make_teams, **fields).once(orks_to_attack)
    for user in get_user_model().objects.all():
        user.email = f"{user.username}@club.test"
        user.save()
    club.campaign.waiting.update(to_mail=False)
    return club


def do(club, name, command):
    journal.perform(club.campaign, club.person(name), command)


def amy_attacks_ben(club):
    do(club, "ann", DeclareAttack(ORKS, "I-E4"))
    number = club.campaign.last_attack
    do(club, "amy", NamePlayers(ORKS, number, [club.person("amy").number]))
    do(club, "ben", NamePlayers(TAU, number, [club.person("ben").number]))
    while (step := engine.pending(club.game)[0]).kind == "attack" and step.army != ORKS:
        club.do(Pass(step.army))
    return number


def bells(club, kind):
    members = club.campaign.members.exclude(user=None)
    return {
        member.name
        for member in members
        if any(wait.row.kind == kind for wait in inbox.contents(member.user_id)[0])
    }


@pytest.mark.parametrize(("captains", "asked"), [(False, {"ann", "amy"}), (True, {"ann"})])
def test_the_armys_decision_waits_for_the_team_or_its_captain(told, captains, asked):
    club = at_the_orks_attack(captains_decide=captains)
    assert bells(club, "attack") == asked
    assert {each.name for each in waits(club.campaign, [club.waiting("attack")])[0].people} == asked
    home = text_of(client_of(club.person("amy")).get("/"))
    assert ("Waiting on ann" in home) is captains


def test_both_teams_hear_of_a_battle_until_its_players_are_named(told):
    club = at_the_orks_attack()
    do(club, "ann", DeclareAttack(ORKS, "I-E4"))
    assert told() - {"gm", "gus"} == {"amy", "bob", "ben"}
    assert bells(club, "report") == {"ann", "amy", "bob", "ben"}
    do(club, "bob", NamePlayers(TAU, club.campaign.last_attack, [club.person("ben").number]))
    assert told() == {"ben"}
    assert bells(club, "report") == {"ann", "amy", "ben"}


def test_a_result_a_dispute_and_a_claim_go_only_to_those_who_played(told):
    club = at_the_orks_attack(captains_decide=True)
    number = amy_attacks_ben(club)
    told()
    do(club, "amy", Report(ORKS, number, WIN))
    assert told() == bells(club, "confirm") == {"ben"}
    do(club, "ben", Dispute(TAU, number))
    assert told() == {"amy", "gm"}
    do(club, "ben", Confirm(TAU, number))
    assert told() == bells(club, "claim") == {"amy"}


def test_the_gm_answers_for_a_player_with_no_account(told):
    club = at_the_orks_attack(team_size=3)
    tom = club.add_player("Old Tom", TAU, account=False)
    number = amy_attacks_ben(club)
    do(club, "gm", NamePlayers(TAU, number, [tom.number]))
    told()
    do(club, "amy", Report(ORKS, number, WIN))
    assert told() == bells(club, "confirm") == {"gm"}
    assert "for Old Tom" in text_of(client_of(club.gm).get("/"))


def test_a_stand_in_is_asked_for_the_result_and_the_absent_team_is_not(db):
    club = first_night()
    club.campaign.armies.filter(number=ORKS).update(idle_turns=2)
    number = arrange(club, "gus", "bob", defending=ORKS).number
    assert bells(club, "report") == {"gus", "bob"}
    do(club, "gus", Report(GUARD, number, WIN))
    assert bells(club, "confirm") == {"bob"}
    assert "Accept a result" in text_of(client_of(club.bob).get("/"))
    assert "Accept a result" not in text_of(client_of(club.ann).get("/"))


def test_a_result_passes_to_the_team_when_its_player_leaves(told):
    club = at_the_orks_attack()
    do(club, "amy", Report(ORKS, amy_attacks_ben(club), WIN))
    told()
    membership.leave(club.campaign, club.person("ben"))
    assert told() == bells(club, "confirm") == {"bob"}


def test_pages_and_chat_name_the_players_of_a_battle(told):
    club = at_the_orks_attack()
    number, gm = amy_attacks_ben(club), client_of(club.gm)
    for address in (url(club, "map"), url(club, "desk"), url(club, "battle-story", number)):
        page = text_of(gm.get(address))
        assert "Orks (amy)" in page and "(ben)" in page, address
    assert "(amy attacking ben)" in text_of(client_of(club.person("ben")).get("/notices/"))
    for name, id in (("ann", "1" * 18), ("amy", "2" * 18)):
        Preferences.objects.update_or_create(
            user=club.person(name).user, defaults={"discord_id": id}
        )
    wait = waits(club.campaign, club.campaign.waiting.filter(kind="report"))[0]
    line = chat_markup.named(wait.players)
    assert line.startswith("**Orks** (amy) <@") and chat_markup.pinged_in(line) == ["2" * 18]


def test_a_call_to_a_hundred_players_pings_their_captains_and_fits_in_a_post(db):
    campaign = shared_club(make_crowd).campaign
    Preferences.objects.bulk_create(
        Preferences(user=member.user, discord_id=str(10**18 + member.number))
        for member in campaign.members.select_related("user")
    )
    line = chat_markup.named({army: list(army.members.all()) for army in campaign.armies.all()})
    captains = campaign.members.filter(is_captain=True)
    assert set(chat_markup.pinged_in(line)) == {str(10**18 + each.number) for each in captains}
    assert len(captains) == 12 and discord.length(line) < discord.LONGEST_POST
