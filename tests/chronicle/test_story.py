"""The summary of each turn, and a hex's own history."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import journal
from campaign.chronicle import gains, maps
from campaign.engine.battle.amendments import AmendResult
from campaign.engine.battle.claims import Claim
from campaign.engine.corrections import CorrectHex
from campaign.engine.state.result import Result
from campaign.engine.steps.start import Withdraw
from campaign.engine.steps.turns import Pass
from campaign.journal import history
from tests.cast import client_of
from tests.chronicle.test_pages import get, url


def turn(club, number):
    return get(club, "chronicle", number).context["turns"][0][0]


def moved(summary):
    return {g.army.number: (g.gained, g.lost) for g in summary.gains if g.gained or g.lost}


def told_at(club, hex):
    found = get(club, "hex-history", hex).context["happenings"]
    return [f"{h.account.headline} {h.account.outcome}" if h.account else h.text for h in found]


def pass_until(club, number):
    while club.game.turn < number:
        club.do(Pass(club.waiting("attack").army_number))


@pytest.fixture
def won(fought):
    """Battle 1 is over, and turn 2 has begun. Only the battle's hex changed hands in turn 1."""
    fought.do(Claim(fought.waiting("claim").army_number, 1, []))
    pass_until(fought, 2)
    fought.battle = fought.campaign.attacks.get(number=1)
    names = dict(fought.campaign.armies.values_list("number", "name"))
    fought.attacker, fought.defender = names[fought.battle.attacker], names[fought.battle.defender]
    return fought


def test_a_turn_tells_its_battle_once_and_who_gained_what(won):
    first, hex = turn(won, 1), won.battle.hex
    [account] = first.battles
    assert account.headline == f"{won.attacker} won a major victory over {won.defender}, 9–4."
    assert re.fullmatch(f"{re.escape(won.attacker)} took .*{hex}\\)?\\.", account.outcome)
    assert moved(first) == {won.battle.attacker: ([hex], []), won.battle.defender: ([], [hex])}
    assert [gain.held for gain in first.gains] == [6, 5, 4]
    text = get(won, "chronicle").text
    assert text.count(f'href="{url(won, "battle", 1)}"') == 1
    assert len(re.findall("data-changed=", text)) == 1 + 15  # and the deployment
    assert not turn(won, 2).battles and not moved(turn(won, 2))
    assert get(won, "chronicle", 3).status_code == 404


def test_a_battle_with_no_result_waits_in_the_turn_under_way(war):
    war.play_until(lambda game: bool(game.attacks))
    [account] = turn(war, 1).undecided
    assert account.outcome == "The battle is still to be played."
    assert told_at(war, account.battle.hex)[0].endswith("still to be played.")


def test_an_amended_battle_stays_in_its_turn_and_the_map_changes_in_the_later_one(won):
    battle = won.battle
    won.do(AmendResult(1, Result(score=(4, 9)), [CorrectHex(battle.hex, battle.defender)]))
    [account] = turn(won, 1).battles
    assert account.headline.startswith(f"{won.defender} won a major victory")
    assert account.outcome.startswith(f"{won.defender} kept") and account.amended_in == 2
    second = turn(won, 2)
    assert moved(second)[battle.defender] == ([battle.hex], [])
    assert not second.battles and "was amended" in second.rulings[0].text


def test_an_amendment_that_leaves_the_map_alone_claims_no_change(won):
    won.do(AmendResult(1, Result(score=(10, 4))))
    assert turn(won, 1).battles[0].outcome.startswith(f"{won.attacker} took")
    won.do(AmendResult(1, Result(score=(4, 9))))
    assert turn(won, 1).battles[0].outcome.endswith("The GM did not move that hex.")


def test_a_result_that_is_voided_later_stays_in_its_turn(won):
    won.do(AmendResult(1, None))
    told = {each.number: each for each, _ in get(won, "chronicle").context["turns"]}
    assert ["void" in account.outcome for account in told[1].battles] == [True]
    assert not told[2].battles and "declared void" in told[2].rulings[0].text
    assert sum("declared void" in line for line in told_at(won, won.battle.hex)) == 1


def test_a_rewind_takes_a_battle_out_of_the_story_and_undoing_it_puts_it_back(won):
    before, hex = (moved(turn(won, 1)), told_at(won, won.battle.hex)), won.battle.hex
    client_of(won.gm).post(url(won, "news"), {"title": "Pizza night", "text": "At 7"})
    declared = won.campaign.entries.filter(attack=1).first()
    rewind = journal.rewind(won.campaign, won.gm, declared.number - 1, "Wrong hex")

    first = turn(won, 1)
    assert not first.battles and not moved(first)
    assert "Wrong hex" in first.rulings[0].text
    assert [entry.news.title for entry in first.news] == ["Pizza night"]
    assert told_at(won, hex) == [f"{won.defender} deployed on {hex}."]
    assert len(get(won, "hex-history", hex).context["reigns"]) == 1

    journal.rewind(won.campaign, won.gm, rewind.number - 1, "It was right")
    assert (moved(turn(won, 1)), told_at(won, hex)) == before
    assert len(turn(won, 1).battles) == 1 and len(turn(won, 2).news) == 1


@pytest.mark.slow
def test_the_turns_add_up_to_the_map_and_hold_every_battle_once(war):
    war.play_until(lambda game: game.turn == 3)
    get(war, "chronicle")
    journal.rewind(war.campaign, war.gm, war.campaign.last_entry - 6, "Again")
    get(war, "chronicle")
    game = war.play_until(lambda game: game.turn == 5)
    owners, battles = {}, []
    for each in (turn(war, number) for number in range(6)):
        battles += [account.battle.number for account in each.battles]
        for gain in each.gains:
            assert all(owners.pop(hex) == gain.army.number for hex in gain.lost)
        owners |= {hex: gain.army.number for gain in each.gains for hex in gain.gained}
        then = history.state_at(war.campaign, each.last)["hex"]
        assert owners == {id: hex["owner"] for id, hex in then.items() if hex["owner"]}
    assert owners == {id: hex.owner for id, hex in game.board.hexes.items() if hex.owner}
    standing = war.campaign.attacks.filter(undone=False)
    assert sorted(battles) == [row.number for row in standing]


def test_a_move_makes_no_page_read_the_older_entries_or_draw_the_older_maps(won, monkeypatch):
    get(won, "chronicle")
    seen = won.campaign.last_entry
    won.do(Pass(won.waiting("attack").army_number))
    monkeypatch.setattr(maps, "draw_changes", None)
    with CaptureQueriesContext(connection) as queries:
        get(won, "chronicle")
    [read] = [query["sql"] for query in queries if '"changes"' in query["sql"]]
    assert f'"number" > {seen}' in read


def test_the_filters_of_the_chronicles_own_address_give_the_log(won):
    for query in {"turn": 1}, {"order": "oldest"}, {"page": 1}, {"world": "I"}:
        pages = get(won, "chronicle", **query), get(won, "log", **query)
        assert pages[0].context["chapters"] == pages[1].context["chapters"] != []


def test_a_hex_tells_who_held_it_and_is_reached_from_the_map(won):
    hex = won.battle.hex
    page = get(won, "hex-history", hex)
    reigns = [(reign.army.name, reign.when) for reign in page.context["reigns"]]
    assert reigns == [(won.attacker, "since turn 1"), (won.defender, "from the start to turn 1")]
    battle, deployment = told_at(won, hex)
    assert "9–4" in battle and deployment == f"{won.defender} deployed on {hex}."
    assert f'href="{url(won, "hex-history", hex)}"' in get(won, "map", hex=hex).text
    assert get(won, "hex-history", "Z-9").status_code == 404


def test_a_hex_tells_that_its_army_left(won):
    won.do(Withdraw(won.battle.attacker))
    hex = won.battle.hex
    assert told_at(won, hex)[0] == f"{won.attacker} left the war, and gave up {hex}."


def test_a_hex_has_a_page_before_the_start(club):
    assert "Nothing has happened here yet" in get(club, "hex-history", "I-E5").text


@pytest.mark.parametrize(
    ("before", "after", "battles", "expected"),
    [
        ("112", "112", 0, "No battle was decided, and no hex changed hands."),
        (
            "1120",
            "1222",
            1,
            "1 battle was decided, and 2 hexes changed hands. B gained the most ground. "
            "A lost the most ground. B became the largest army on the map, with 3 hexes.",
        ),
        (
            "1200",
            "1212",
            2,
            "2 battles were decided, and 2 hexes changed hands. A and B gained the most ground.",
        ),
    ],
)
def test_the_gist_of_a_turn(before, after, battles, expected):
    armies = [SimpleNamespace(number=1, name="A"), SimpleNamespace(number=2, name="B")]
    owners = ({str(n): int(o) or None for n, o in enumerate(row)} for row in (before, after))
    found = gains.gains(*owners, armies)
    assert gains.summary(found, battles, deploying=False, under_way=False) == expected
