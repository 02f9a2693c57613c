import pytest

from campaign.engine.battle.reports import Settle
from campaign.engine.state.result import Result


def fight(war):
    war.play_until(lambda game: bool(game.attacks))
    war.do(Settle(1, Result(score=(9, 4))))
    war.play_until("claim")


@pytest.fixture
def fought(war):
    """The war, with battle 1 won 9 to 4 by its attacker and its claim still owed."""
    return war.once(fight)
