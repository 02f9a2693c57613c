import pytest
from django.db import connection

from tests.processes import Site


@pytest.fixture
def site(request, tmp_path):
    """On the same kind of database as the other tests, which CI runs on both."""
    settings = {"SITE_URL": "http://testserver"}
    if connection.vendor == "postgresql":
        settings["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    return Site(tmp_path / "data", **settings)
