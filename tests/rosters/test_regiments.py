import pytest

from battles.models import Unit
from tests.cast import client_of
from tests.reports.table import GUARD, ORKS, text_of
from tests.rosters.barracks import press, recruit


@pytest.fixture
def squads(club):
    sizes = {"First": 50, "Second": 30, "Third": 20, "Reserve": 20}
    return [recruit(club, GUARD, name, full_strength=n, points=5 * n) for name, n in sizes.items()]


def ranks_and_points():
    return list(Unit.objects.values_list("rank", "points"))


def test_squads_that_total_a_hundred_become_a_hero_together(club, squads):
    first, second, third, reserve = squads
    assert "these squads have 80" in press(club.gm, first, "ask", squads=[second.number])
    press(club.gm, first, "ask", squads=[second.number, third.number])
    assert "regiment that First leads" in text_of(client_of(club.gm).get(second.get_absolute_url()))
    assert "regiment that First leads" in press(club.gm, second, "ask")
    assert "Second" not in text_of(client_of(club.gm).get(reserve.get_absolute_url()))

    press(club.gm, first, "approve", points=601)
    assert ranks_and_points() == [
        ("aspiring", 301),
        ("aspiring", 180),
        ("aspiring", 120),
        ("", 100),
    ]

    press(club.gm, first, "ask")
    press(club.gm, first, "approve", points=1000)
    assert [rank for rank, _ in ranks_and_points()] == ["hero", "hero", "hero", ""]
    assert sum(points for _, points in ranks_and_points()[:3]) == 1000


def test_a_regiment_that_has_lost_a_squad_is_not_approved_and_a_decline_frees_it(club, squads):
    first, second, third, reserve = squads
    press(club.gm, first, "ask", squads=[second.number, third.number])
    press(club.gm, third, "remove")
    assert "Third has left the roster" in press(club.gm, first, "approve", points=600)
    press(club.gm, first, "decline")
    assert "has been asked" in press(club.gm, second, "ask", squads=[first.number, reserve.number])


def test_another_armys_squad_cannot_be_counted(club, squads):
    mob = recruit(club, ORKS, full_strength=50)
    assert "Select a valid choice" in press(club.gm, squads[0], "ask", squads=[mob.number])
