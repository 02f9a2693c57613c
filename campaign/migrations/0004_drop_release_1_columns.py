"""The columns whose values the migration before this has moved."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_release_2_rows"),
    ]

    operations = [
        migrations.RemoveField("army", "barge_used"),
        migrations.RemoveField("army", "confirmed_attacked"),
        migrations.RemoveField("army", "failstates_fought"),
        migrations.RemoveField("army", "may_fortify"),
        migrations.RemoveField("army", "may_storm"),
        migrations.RemoveField("army", "member"),
        migrations.RemoveField("army", "moves"),
        migrations.RemoveField("army", "takeovers"),
        migrations.RemoveField("army", "webway_moves"),
        migrations.RemoveField("notice", "heading"),
        migrations.RemoveField("notice", "picture"),
        migrations.RemoveField("notice", "pings"),
        migrations.RemoveField("notice", "text"),
        migrations.RemoveField("notice", "topic"),
        migrations.AlterField("notice", "number", models.PositiveIntegerField(default=0)),
    ]
