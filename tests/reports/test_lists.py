from itertools import combinations
from random import Random

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.club_night.rounds import rounds
from battles.reports import list_page
from campaign import engine
from campaign.engine.steps.turns import DeclareAttack
from tests.cast import client_of
from tests.reports.table import GUARD, ORKS, TAU, clear_map, give, text_of


def get(club, who, route, query=""):
    return client_of(who).get(reverse(route, args=[club.campaign.slug]) + query)


def three_battles(war):
    """Each attacks the next."""
    clear_map(war)
    for army, hex in ((GUARD, "I-E5"), (ORKS, "I-E6"), (TAU, "I-D5")):
        give(war, army, hex)
    for _ in range(3):
        army = engine.pending(war.game)[0].army
        war.do(DeclareAttack(army, {GUARD: "I-E6", ORKS: "I-D5", TAU: "I-E5"}[army]))


def test_my_open_battles_come_first(war):
    three_battles(war)
    for member in (war.gm, war.ann, war.bob):
        shown = get(war, member, "battles").context["open"]
        assert [member.army in battle.sides for battle in shown] == [True, True, False]


def test_past_battles_are_paged_newest_first_at_a_fixed_cost(war, monkeypatch):
    def queries():
        client = client_of(war.ann)
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("battles", args=[war.campaign.slug]))
        return len(made)

    war.play_until(lambda game: game.last_attack and not game.attacks)
    early, fought = queries(), war.campaign.last_attack
    war.play_until(lambda game: game.last_attack >= fought + 4 and not game.attacks)
    assert queries() == early

    monkeypatch.setattr(list_page, "PAGE", 2)
    last = war.campaign.last_attack
    second = get(war, war.ann, "battles", "?page=2").context["past"]
    assert [battle.row.number for battle in second] == [last - 2, last - 3]
    assert all(battle.mine for battle in get(war, war.ann, "battles", "?mine").context["past"])


def test_the_pages_open_before_the_start(club):
    assert "No battle is open" in text_of(get(club, club.ann, "battles"))
    assert "No game is waiting" in text_of(get(club, club.gm, "club-night"))
    assert "Nothing is offered" in text_of(get(club, club.gm, "allies"))


def test_every_game_gets_one_round_and_nobody_plays_twice_in_it():
    rng = Random(1)
    for _ in range(30):
        games = {n: tuple(rng.sample(range(1, 13), 2)) for n in range(rng.randint(1, 25))}
        found = rounds(games)
        assert sorted(number for each in found for number in each) == sorted(games)
        for each in found:
            assert all(set(games[a]).isdisjoint(games[b]) for a, b in combinations(each, 2))


def test_a_chain_of_games_takes_two_rounds_in_whatever_order_it_was_declared():
    assert rounds({1: (1, 2), 2: (4, 5), 3: (2, 3), 4: (3, 4), 5: (5, 6)}) == [[1, 4, 5], [2, 3]]


def test_club_night_prints_every_briefing_and_the_gm_settles_in_one_step(war):
    three_battles(war)
    response = get(war, war.gm, "club-night")
    assert len(response.context["rounds"]) == 3
    assert text_of(response).count("What each result would do") == 3
    assert "Enter the agreed result" not in text_of(get(war, war.ann, "club-night"))

    row = war.campaign.attacks.get(attacker=ORKS)
    url, prefix = response.request["PATH_INFO"], f"battle-{row.number}"
    waiting = war.campaign.waiting.filter(attack=row.number).first().number
    data = {"battle": row.number, "waiting": waiting, f"{prefix}-attacker": 3}
    assert client_of(war.gm).post(url, data).status_code == 422
    data[f"{prefix}-defender"] = 1
    assert "Minor victory for Orks, 3–1" in text_of(client_of(war.gm).post(url, data, follow=True))
    assert war.game.hex("I-D5").owner == ORKS
    assert "Play has moved on" in text_of(client_of(war.gm).post(url, data))
