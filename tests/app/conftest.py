import pytest

from tests.app.reception import Reception
from tests.games.night import front, pair


@pytest.fixture
def night(db):
    """Ann and Bob have a table at the first club night. Amy has no game."""
    club = front()
    pair(club, "ann", "bob")
    return club


@pytest.fixture
def hall(live_server):
    with Reception(live_server.port) as reception:
        yield reception


@pytest.fixture
def phone(new_context):
    page = new_context(viewport={"width": 390, "height": 844}, has_touch=True).new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert errors == []
