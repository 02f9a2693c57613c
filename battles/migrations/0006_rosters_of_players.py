from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_borrowed_units(apps: Any, schema_editor: Any) -> None:
    """Until now, a unit was borrowed if it fought for another army."""
    fieldings = apps.get_model("battles", "Fielding").objects.using(schema_editor.connection.alias)
    fieldings.exclude(unit__army=models.F("roster__army")).update(borrowed=True)


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0005_armies'),
        ('campaign', '0016_calendar'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='battleroster',
            name='one_battle_roster_each',
        ),
        migrations.AddField(
            model_name='battleroster',
            name='member',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='battle_rosters', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='fielding',
            name='borrowed',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='unit',
            name='member',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='units', to='campaign.member'),
        ),
        migrations.AddConstraint(
            model_name='battleroster',
            constraint=models.UniqueConstraint(fields=('attack', 'member'), name='one_roster_a_player'),
        ),
        migrations.AddConstraint(
            model_name='battleroster',
            constraint=models.UniqueConstraint(condition=models.Q(('member', None)), fields=('attack', 'army'), name='one_roster_an_army'),
        ),
        migrations.RunPython(mark_borrowed_units, migrations.RunPython.noop),
    ]
