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


def test_the_side_that_disputed_proposes_a_result_and_the_reporter_accepts_it(war, disputed):
    attacker, defender = disputed.row.attacker, disputed.row.defender
    disputer = war.holder(defender)
    same = disputed.press(disputer, f"report {defender}", attacker=3, defender=1)
    assert "Accept it instead" in same.text
    disputed.press(disputer, f"report {defender}", attacker=2, defender=2)
    page = disputed.read(war.holder(attacker))
    assert "Orks disputed the report: It was a draw" in page
    assert "Orks now proposes this result: A draw, 2–2" in page
    disputed.press(disputer, f"confirm {defender}")
    assert disputed.row.stage == "disputed"
    disputed.press(war.holder(attacker), f"confirm {attacker}")
    assert (disputed.row.stage, disputed.owner) == ("resolved", defender)
