import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape
from PIL import Image

from campaign import journal
from campaign.chronicle import log, map_files
from campaign.chronicle.charts_page import territory
from campaign.chronicle.decisive_battles import deciders
from campaign.chronicle.timeline import timeline
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.claims import Claim
from campaign.engine.corrections import CorrectObjective, ObjectiveState
from campaign.engine.state.factions import Aim
from campaign.engine.state.result import Grade, Result
from campaign.engine.steps.ending import Stop
from campaign.journal import history, store
from campaign.models import Attack, News
from campaign.standings.records import Record, Records
from tests.cast import HOSTILE, client_of, make_club
from tests.notices.moves import HOUR, set_deadlines

PAGES = [
    "chronicle",
    "log",
    "news",
    "timelapse",
    "charts",
    "closing",
    "screen",
    "map-svg",
    "map-png",
]


def url(club, route, *args):
    return reverse(route, args=[club.campaign.slug, *args])


def get(club, route, *args, **query):
    return client_of(club.ann).get(url(club, route, *args), query)


def passages(response):
    return [p for chapter in response.context["chapters"] for p in chapter.passages]


@pytest.mark.slow
def test_every_page_is_for_readers_alone_and_works_before_the_start(club, stranger):
    rival = make_club("Other", prefix="other-")
    clients = [client_of(who) for who in (club.ann, None, stranger, rival.gm)]
    for route in PAGES:
        assert [c.get(url(club, route)).status_code for c in clients] == [200, 302, 404, 404]


def test_names_stay_text_on_every_page(fought):
    fought.do(Stop())
    for route in "chronicle", "log", "timelapse", "charts", "closing", "screen":
        text = get(fought, route).text
        assert escape(HOSTILE) in text and "<Ø>" not in text
    assert HOSTILE in "".join(ElementTree.fromstring(get(fought, "map-svg").content).itertext())


@pytest.mark.slow
def test_events_go_under_the_turn_in_which_they_happened(war):
    war.play_until(lambda game: game.turn == 3 and game.in_appraisal)
    chapters = get(war, "log", turn=3, order="oldest").context["chapters"]
    assert [chapter.name for chapter in chapters] == ["Turn 3", "Appraisal 1, after turn 3"]
    opening = chapters[1].passages[0]
    assert opening.told.entry.appraisal == 0
    assert "rolled for turn order" in opening.told.text


def test_the_filters_keep_only_what_concerns_a_player_world_or_hex(fought):
    battle = fought.campaign.attacks.get(number=1)
    kinds = [
        event["kind"]
        for passage in passages(get(fought, "chronicle", hex=battle.hex.lower(), order="oldest"))
        for event in passage.events
    ]
    assert kinds[:4] == ["deployed", "attack-declared", "decided", "captured"]
    told = [p.told.text for p in passages(get(fought, "chronicle", player=2))]
    assert all("Orks" in text for text in told)
    assert any("rolled for turn order" in text for text in told)
    world = battle.hex.split("-")[0]
    for code in "I", "II":
        found = [
            e["kind"] for p in passages(get(fought, "chronicle", world=code)) for e in p.events
        ]
        assert ("decided" in found) == (code == world)


@pytest.mark.parametrize(
    ("query", "words"),
    [({"hex": "Z-9"}, "There is no hex Z-9"), ({"player": "x"}, "has no army x")],
)
def test_a_filter_that_names_nothing_says_so(war, query, words):
    assert words in get(war, "chronicle", **query).text


def test_the_pages_between_them_hold_every_entry(fought, monkeypatch):
    monkeypatch.setattr(log, "ENTRIES_ON_A_PAGE", 4)
    last = fought.campaign.last_entry
    pages = [get(fought, "chronicle", page=n) for n in range(1, (last + 3) // 4 + 1)]
    numbers = [p.told.entry.number for response in pages for p in passages(response)]
    assert list(dict.fromkeys(numbers)) == list(range(last, 0, -1))


@pytest.mark.slow
def test_queries_do_not_grow_with_history(fought):
    def counts():
        client, found = client_of(fought.ann), []
        for route in "log", "timelapse", "charts", "screen":
            with CaptureQueriesContext(connection) as queries:
                client.get(url(fought, route))
            found.append(len(queries))
        return found

    before = counts()
    fought.play_until(lambda game: game.turn == 3)
    assert all(now <= then for now, then in zip(counts(), before, strict=True))


def test_the_timeline_matches_the_entries_across_a_rewind_and_skips_what_was_rewound(fought):
    campaign = fought.campaign
    settled = campaign.last_entry
    journal.rewind(campaign, fought.gm, settled - 1, "Wrong score")
    fought.play_until(lambda game: game.turn == 2)
    past, board = timeline(campaign), store.load_board(campaign)
    for number, then in history.states(campaign):
        past.restore(board, number)
        assert {id: (hex.owner, hex.held, hex.artifact) for id, hex in board.hexes.items()} == {
            id: (hex["owner"], hex["held"], hex["artifact"]) for id, hex in then["hex"].items()
        }
    assert settled not in past.moments(campaign)
    assert "Rewound" in get(fought, "log").text
    assert "Rewound later" in get(fought, "timelapse", settled).text


def test_each_moment_has_an_address_that_shows_the_map_then(fought):
    battle, last = fought.campaign.attacks.get(number=1), fought.campaign.last_entry

    def owner(route, number):
        text = get(fought, route, number).text
        return int(re.search(f'data-hex="{battle.hex}"[^>]*data-owner="(\\d+)"', text)[1])

    for route in "timelapse", "map-svg":
        assert (owner(route, last - 1), owner(route, last)) == (battle.defender, battle.attacker)
        assert [get(fought, route, n).status_code for n in (1, last + 1, 10**30)] == [404] * 3


def test_a_second_frame_does_not_add_up_the_history_again(fought):
    get(fought, "timelapse")
    with CaptureQueriesContext(connection) as queries:
        get(fought, "timelapse", fought.campaign.last_entry - 1, frame="")
    assert not any('"changes"' in query["sql"] for query in queries)


def test_territory_and_records_follow_a_battle(fought):
    battle, armies = fought.campaign.attacks.get(number=1), list(fought.campaign.armies.all())
    series = territory(fought.campaign, armies)["series"]
    assert series[battle.attacker - 1].values == [5, 6]
    assert series[battle.defender - 1].values == [5, 4]
    found = Records(fought.campaign)
    assert found.against[battle.attacker, battle.defender] == Record(won=1)
    assert found.of_armies[battle.defender] == Record(lost=1)


@pytest.mark.slow
def test_the_png_is_drawn_again_only_when_the_map_changes(fought, monkeypatch):
    drawn, as_png = [], map_files.as_png
    monkeypatch.setattr(map_files, "as_png", lambda *args: drawn.append(1) or as_png(*args))
    fought.campaign.armies.filter(number=1).update(name="Never drawn before")
    first = get(fought, "map-png")
    assert Image.open(BytesIO(first.content)).width == 1400
    assert get(fought, "map-png", v="other").content == first.content
    again = client_of(fought.ann).get(url(fought, "map-png"), HTTP_IF_NONE_MATCH=first["ETag"])
    assert (again.status_code, len(drawn)) == (304, 1)
    fought.play_until(lambda game: game.turn == 2)
    assert get(fought, "map-png").content != first.content


def test_the_screen_says_which_entry_it_shows(fought):
    assert f'data-seen="{fought.campaign.last_entry}"' in get(fought, "screen").text


def test_the_screen_shows_the_deadline_and_in_the_end_the_champion(war):
    set_deadlines(war, map=HOUR)
    due = war.waiting("attack").deadline
    assert f'pass, by <time class="nowrap" datetime="{due.date()}' in get(war, "screen").text
    war.do(Stop())
    ended = war.campaign.entries.last().events[-1]
    assert get(war, "screen").context["champion"].number == ended["player"]


def test_only_a_gm_posts_changes_and_removes_news(war):
    gm, ann, post = client_of(war.gm), client_of(war.ann), {"title": "Club night", "text": "*7pm*"}
    assert ann.post(url(war, "news"), post).status_code == 403
    assert "*7pm*" in gm.post(url(war, "news"), {"text": "*7pm*"}).text
    gm.post(url(war, "news"), post)
    number = News.objects.get().entry.number
    journal.rewind(war.campaign, war.gm, number - 2, "Again")
    assert all("<em>7pm</em>" in get(war, route).text for route in ("news", "chronicle"))
    for route in "news-edit", "news-remove":
        assert ann.post(url(war, route, number), post).status_code == 403
    gm.post(url(war, "news-edit", number), post | {"text": "8pm"})
    assert News.objects.get().text == "8pm"
    gm.post(url(war, "news-remove", number))
    assert not News.objects.exists()


def test_the_closing_page_names_the_champion_and_their_battle(fought):
    fought.do(Stop())
    response = get(fought, "closing")
    ended = fought.campaign.entries.last().events[-1]
    assert response.context["champion"].number == ended["player"]
    assert [rank.rank.label for _, rank, _ in response.context["ranks"]] == ["Loser"] * 3
    assert response.text.count("Loser") == 2


def test_the_deciders_are_the_battles_that_settled_objectives(war):
    game = war.game

    def battle(number, attacker, defender, grade, aim=None):
        result = {"grade": grade, "forfeit": False}
        sides = {"attacker": attacker, "defender": defender}
        return Attack(number=number, hex="I-E5", points=500, result=result, aim=aim, **sides), []

    battles = [battle(1, 2, 3, Grade.MINOR_DEFEAT, "primary"), battle(2, 2, 3, Grade.SLAUGHTER)]
    battles += [battle(n, 1, 2, Grade.MAJOR if n < 8 else Grade.MINOR) for n in range(3, 11)]
    chosen = deciders(game, 1, battles, {})
    assert [decider.battle.number for decider in chosen] == [1, 3, 4, 5, 6, 7]
    assert chosen[0].why == "This battle cost Orks their primary objective."


@pytest.mark.parametrize(("completed_in", "expected"), [(3, 1), (1, 0)])
def test_a_hex_decides_nothing_if_taken_after_its_objective_was_complete(
    war, completed_in, expected
):
    game = war.game
    master = next(hex for hex in game.board.hexes.values() if hex.tile.slug == "master")
    master.owner, game.armies[2].completed = 2, [Aim.SECONDARY]
    result = {"grade": Grade.MINOR, "forfeit": False}
    battle = Attack(number=1, attacker=2, defender=3, hex=master.id, turn=2, result=result)
    assert len(deciders(game, 1, [(battle, [])], {(2, Aim.SECONDARY): completed_in})) == expected


def test_a_public_campaigns_link_unfurls_with_its_map(war):
    assert "og:image" not in get(war, "map").text
    war.campaign.public = True
    war.campaign.save()
    text = " ".join(client_of(None).get(url(war, "map")).text.split())
    assert f'property="og:image" content="http://testserver{url(war, "map-png")}?v=' in text


@pytest.mark.parametrize(
    ("complete", "why"),
    [
        ([Aim.SECONDARY], "by completing their secondary objective."),
        (list(Aim), "by completing both objectives."),
    ],
)
def test_the_closing_page_says_why_the_champion_won(war, complete, why):
    for aim in complete:
        war.do(CorrectObjective(2, aim, ObjectiveState.COMPLETE))
    war.do(Stop())
    assert why in get(war, "closing").text


def test_a_result_that_was_amended_is_marked_where_it_is_first_told(fought):
    fought.do(Claim(fought.waiting("claim").army_number, 1, []))
    assert "Amended later" not in get(fought, "log").text
    fought.do(AmendResult(1, Result(score=(4, 9))))
    [marked] = [each for each in passages(get(fought, "log")) if each.amended]
    assert "won a major victory" in marked.told.headline


def test_a_rewind_and_its_undoing_are_told_under_the_later_turn(war):
    start = war.campaign.last_entry
    war.play_until(lambda game: game.turn == 3)
    rewind = journal.rewind(war.campaign, war.gm, start, "Back")
    undoing = journal.rewind(war.campaign, war.gm, rewind.number - 1, "Forward")
    assert (rewind.turn, undoing.turn) == (3, 3)
