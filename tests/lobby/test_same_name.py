"""Two campaigns of one name, made at the same moment."""

import io
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from campaign.data.presets import CLUB
from campaign.lobby import creating
from magranax.export import archive, import_campaign
from tests.export.files import exported


def twice_at_once(make):
    def on_its_own_connection(_):
        try:
            return make().slug
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        return sorted(threads.map(on_its_own_connection, range(2)))


@pytest.mark.django_db(transaction=True)
def test_two_new_campaigns_get_an_address_each():
    assert twice_at_once(lambda: creating.create_campaign("War", CLUB)) == ["war", "war-2"]


@pytest.mark.django_db(transaction=True)
def test_two_imports_that_found_the_same_address_free_get_one_each(monkeypatch):
    data, both = exported(creating.create_campaign("War", CLUB)), Barrier(2, timeout=60)

    def free_slug(name):
        slug = creating.free_slug(name)
        both.wait()
        return slug

    monkeypatch.setattr(archive, "free_slug", free_slug)
    assert twice_at_once(lambda: import_campaign(io.BytesIO(data), None)) == ["war-2", "war-3"]
