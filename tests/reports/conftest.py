import pytest

from tests.reports.table import Battle, set_battle


@pytest.fixture
def battle(war):
    """Bob's Tau attack Ann's Orks at I-E5. The GM is not in it."""
    return Battle(war.once(set_battle), war.campaign.last_attack)
