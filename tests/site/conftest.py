import pytest

from magranax.models import User
from tests.hosting import PASSWORD


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada", password=PASSWORD)


@pytest.fixture
def keeper(db):
    return User.objects.create_superuser("Keeper", "keeper@example.org", PASSWORD)
