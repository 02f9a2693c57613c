import pytest

from tests.cast import client_of, make_user


@pytest.fixture
def organiser(db):
    return client_of(make_user("organiser", can_start_campaigns=True))
