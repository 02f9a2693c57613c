import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape, strip_tags

from campaign.engine.steps.ending import Stop
from tests.cast import HOSTILE, client_of

URL = "/c/the-test-war/standings/"


def card(club, army):
    """The words of one player's card."""
    text = client_of(club.ann).get(URL).text
    return " ".join(
        strip_tags(re.search(f'<section id="player-{army}".*?</section>', text, re.S)[0]).split()
    )


def test_a_condition_links_to_the_hexes_that_would_meet_it(war):
    master = war.campaign.hexes.get(tile="master").code
    text = client_of(war.ann).get(URL).text
    assert f'href="/c/the-test-war/?hex={master}"' in text
    assert escape(HOSTILE) in text and HOSTILE not in text


def test_a_needed_hex_is_warned_of_and_then_blocks_the_objective(war):
    master = war.campaign.hexes.filter(tile="master")
    seen = []
    for held in (2, 3, 4):
        master.update(owner=1, held=held)
        words = card(war, 2)
        seen.append(("one defence from confirmed control" in words, "Blocked" in words))
    assert seen == [(False, False), (True, False), (False, True)]


def test_tallies_stages_and_marked_players_are_shown(club):
    for faction, colour in (("dark-eldar", "violet"), ("chaos", "red"), ("eldar", "white")):
        club.add_army(faction, colour)
    club.play_until("deploy")
    armies = club.campaign.armies
    armies.filter(number=4).update(souls=1200)
    armies.filter(number=5).update(hqs_slain={"Vex": 2, "Morg": 1})
    armies.filter(number=6).update(marked=[1, 2])
    armies.filter(number=2).update(failed=["secondary"])

    assert "1200 / 500 Better endings: Reached1000 1500 2000" in card(club, 4)
    assert "2 / 5 Vex: 2 Morg: 1" in card(club, 5) and "Stage 3 Not open yet" in card(club, 5)
    assert "1 / 2 Marked: Imperial Guard Orks has failed" in card(club, 6)


def test_the_end_names_ranks_and_a_champion(war):
    war.campaign.armies.filter(number=2).update(completed=["primary"])
    war.do(Stop())
    words = " ".join(strip_tags(client_of(war.bob).get(URL).text).split())
    assert "Champion Orks Winner, with 5 hexes" in words and words.count("Loser") == 2


def test_standings_take_no_more_queries_for_more_players(war):
    client = client_of(war.ann)
    client.get(URL)  # the set-up is cached from here on
    with CaptureQueriesContext(connection) as few:
        client.get(URL)
    count = len(few)
    war.add_army("chaos", "red")
    client.get(URL)
    with CaptureQueriesContext(connection) as many:
        client.get(URL)
    assert len(many) == count


def test_a_factions_page_shows_this_campaigns_version_of_it(club):
    club.campaign.factions.filter(slug="eldar").update(webway=2, backstory="<Our> story")
    client = client_of(club.ann)
    text = client.get("/c/the-test-war/factions/eldar/").text
    assert "2 extra moves" in text and "&lt;Our&gt; story" in text and "Wraithguard" in text
    assert client.get("/c/the-test-war/factions/squats/").status_code == 404


def test_a_hex_on_its_way_to_being_confirmed_does_not_yet_look_as_if_it_counted(war):
    nearly, done = war.campaign.hexes.filter(owner=1)[:2]
    war.campaign.hexes.filter(pk=nearly.pk).update(held=3)
    war.campaign.hexes.filter(pk=done.pk).update(held=4)
    goal = client_of(war.ann).get(URL).text.split("Have confirmed control of")[2]
    chips = {code: kind for kind, code in re.findall(r'class="(chip.*?)"[^>]*hex=(.*?)"', goal)[:2]}
    assert chips == {nearly.code: "chip", done.code: "chip good"}
    assert "3/4 of the way to confirmed" in card(war, 1)


def test_the_header_says_when_an_appraisal_is_on(war):
    assert 'class="turn">Turn 1<' in client_of(war.ann).get(URL).text
    war.play_until(lambda game: game.in_appraisal)
    assert 'class="turn">Appraisal<' in client_of(war.ann).get(URL).text
