import pytest
from django.core.cache import cache

from tests.nights.conftest import paired, season  # noqa: F401


@pytest.fixture(autouse=True)
def _requests_are_counted_afresh():
    cache.clear()
