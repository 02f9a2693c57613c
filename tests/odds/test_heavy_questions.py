import pytest

from battles.odds import heavy
from rulesets.core import limits
from tests.odds.test_pages import SHOTS, words

FIGHT = "/odds/vengis-9/fight/?a.toughness=4&a1.strength=4&b.toughness=4&b1.strength=4"
ATTACK = f"/odds/vengis-9/?{SHOTS}"


@pytest.fixture(autouse=True)
def nothing_remembered():
    heavy.forget()
    yield
    heavy.forget()


@pytest.mark.parametrize(("address", "answer"), [(FIGHT, "Who wins"), (ATTACK, "Mean slain")])
def test_a_heavy_question_waits_for_another_unless_its_answer_is_known(
    client, monkeypatch, address, answer
):
    with heavy._working:
        assert answer in words(client.get(address))
        monkeypatch.setattr(limits, "LIGHT_WORK", 0)
        monkeypatch.setattr(limits, "LIGHT_ATTACK", 0)
        waiting = words(client.get(address))
        assert "the site is working out another" in waiting and answer not in waiting
    assert answer in words(client.get(address))
    with heavy._working:
        assert answer in words(client.get(address))


def test_only_so_many_answers_are_remembered(client, monkeypatch):
    monkeypatch.setattr(limits, "LIGHT_ATTACK", 0)
    monkeypatch.setattr(heavy, "REMEMBERED", 2)
    for wounds in (1, 2, 3):
        client.get(f"{ATTACK}&t.wounds={wounds}")
    assert len(heavy._answers) == 2 and not heavy._working.locked()
