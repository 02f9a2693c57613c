import pytest

from tests.cast import client_of
from tests.desk.forms import at
from tests.reports.table import text_of


@pytest.fixture
def disputed(war, battle):
    battle.report(3, 1)
    army = battle.row.defender
    battle.press(war.holder(army), f"dispute {army}", **{"dispute-comment": "It was a draw"})
    return battle


@pytest.mark.parametrize(("again", "kind"), [((3, 1), "repeated"), ((2, 1), "amended")])
def test_a_dispute_stays_on_the_desk_until_the_other_side_accepts(war, disputed, again, kind):
    page = text_of(disputed.report(*again, comment="Count again"))
    assert "Count again" in page and "It was a draw" in page
    assert disputed.kinds() == ["reported", "disputed", kind]
    assert "Settle battle 1" in text_of(client_of(war.gm).get(at(war, "desk")))
    disputed.confirm()
    assert (disputed.row.stage, disputed.row.result["score"]) == ("claiming", list(again))


def test_an_unchanged_report_only_adds_its_comment(war, battle):
    battle.report(3, 1)
    wait = war.waiting("confirm")
    page = text_of(battle.report(3, 1, comment="Good game"))
    assert "Good game" in page and "amended the report" not in page
    assert war.waiting("confirm") == wait
