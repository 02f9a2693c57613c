"""Multiplying the one campaign in a SQLite database. Playing that much would take hours."""

from django.apps import apps
from django.db import connection, transaction

from campaign.models import Campaign
from magranax.models import User

# Each copy's keys lie this far beyond those of the one before.
CAMPAIGN_STEP = 1_000_000


@transaction.atomic
def multiply_campaign(count):
    """Copy it whole, history and people too, until there are that many. Gives their slugs."""
    models = [User] + [m for m in apps.get_models() if m._meta.app_label in ("campaign", "battles")]
    for model in models:
        keys = [f.column for f in model._meta.concrete_fields if f.primary_key or f.is_relation]
        _repeat(model.objects.all(), count - 1, **dict.fromkeys(keys, CAMPAIGN_STEP))
    return list(Campaign.objects.order_by("pk").values_list("slug", flat=True))


def _repeat(rows, copies, **steps):
    """Insert copies of the rows. Copy n adds n steps to those columns, and n to unique text."""

    def value(field):
        if field.column in steps:
            return f'"{field.column}" + n * {steps[field.column]}'
        return f"\"{field.column}\" || '-' || n" if field.unique else f'"{field.column}"'

    table, fields = rows.model._meta.db_table, rows.model._meta.concrete_fields
    chosen, parameters = rows.order_by().values("pk").query.sql_with_params()
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH RECURSIVE copy(n) AS (SELECT 1 UNION SELECT n + 1 FROM copy WHERE n < {copies})
            INSERT INTO {table} ({columns})
            SELECT {", ".join(map(value, fields))} FROM copy CROSS JOIN {table}
            WHERE "{rows.model._meta.pk.column}" IN ({chosen})
            """,
            parameters,
        )
