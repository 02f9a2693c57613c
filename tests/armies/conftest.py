import pytest

from tests.armies.barracks import recruit
from tests.cast import make_club
from tests.reports.table import ORKS, set_battle


@pytest.fixture
def club(db):
    return make_club(rosters=True)


@pytest.fixture
def battle(war):
    """Bob's Tau attack Ann's Orks at I-E5. The GM is not in it."""
    return set_battle(war)


@pytest.fixture
def mob(club):
    """Ten of Ann's Orks, for 100 points."""
    return recruit(club, ORKS)
