import pytest

from magranax.models import User
from tests.hosting import PASSWORD, Postgres, postgres_programs


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada", password=PASSWORD)


@pytest.fixture
def keeper(db):
    return User.objects.create_superuser("Keeper", "keeper@example.org", PASSWORD)


@pytest.fixture(scope="module")
def postgres():
    if not postgres_programs():
        pytest.skip("Moving between databases needs PostgreSQL's initdb.")
    with Postgres(durable=False) as postgres:
        yield postgres
