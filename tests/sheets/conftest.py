import pytest

from tests.cast import shared_club
from tests.sheets.desk import to_the_appraisal


@pytest.fixture
def deploying(db):
    """By turns, with the sheets for deployment being collected."""
    club = shared_club(order_sheets=True, appraisal_every=1)
    return club.once(lambda club: club.play_until("sheet"))


@pytest.fixture
def appraising(deploying):
    return deploying.once(to_the_appraisal)
