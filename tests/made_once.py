"""Fixtures that many tests share are played once, and their rows are copied from then on."""

from datetime import UTC, datetime

from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from campaign.models import Campaign
from campaign.models.campaign import new_edition

_made = {}


def made_once(name, make):
    """Leave the database as `make()` would, and return what it returned.

    Rows are copied only where the test so far has the same rows and the same clock.
    """
    Campaign.objects.update(edition="", created=datetime(2000, 1, 1, tzinfo=UTC))
    key = (name, repr(_rows()), timezone.now)
    if key in _made:
        _write(_made[key][1])
    else:
        _made[key] = make(), _rows()
    # The site caches a campaign's set-up and history under these, so no two tests may share them.
    for campaign in Campaign.objects.values_list("pk", flat=True):
        Campaign.objects.filter(pk=campaign).update(edition=new_edition(), created=timezone.now())
    return _made[key][0]


def _rows():
    found = {}
    with connection.cursor() as cursor:
        for app in ("magranax", "campaign", "battles"):
            for model in apps.get_app_config(app).get_models():
                cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
                found[model._meta.db_table] = cursor.fetchall()
    return found


def _write(tables):
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.execute(f"DELETE FROM {table}")
            if rows:
                blanks = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
