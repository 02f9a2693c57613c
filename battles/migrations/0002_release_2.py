"""Release 2's renames, tables and columns."""

from typing import Any

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def mark_borrowed_units(apps: Any, schema_editor: Any) -> None:
    """In release 1, a unit was borrowed if it fought for another army."""
    fieldings = apps.get_model("battles", "Fielding").objects
    fieldings.exclude(unit__army=models.F("roster__army")).update(borrowed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
        ("campaign", "0004_drop_release_1_columns"),
    ]

    operations = [
        migrations.RemoveConstraint("battleroster", "one_battle_roster_each"),
        migrations.RenameField("battleroster", "player", "army"),
        migrations.RenameField("unit", "player", "army"),
        migrations.CreateModel(
            name='Resizing',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('before', models.PositiveIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)])),
                ('after', models.PositiveIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)])),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='RunningScore',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('attacker', models.PositiveIntegerField(default=0)),
                ('defender', models.PositiveIntegerField(default=0)),
                ('kept_for', models.CharField(max_length=60)),
                ('changes', models.PositiveIntegerField(default=0)),
            ],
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
            model_name='fielding',
            name='struck_off',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='herorequest',
            name='squads',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='unit',
            name='member',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='units', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='unit',
            name='recipe',
            field=models.CharField(blank=True, default='', max_length=1000),
        ),
        migrations.AlterField(
            model_name='report',
            name='kind',
            field=models.CharField(choices=[('reported', 'reported the result'), ('amended', 'amended the report'), ('repeated', 'stood by the report'), ('disputed', 'disputed the report'), ('confirmed', 'accepted the result'), ('forfeited', 'forfeited the battle'), ('settled', 'settled the result'), ('postponed', 'postponed the battle'), ('voided', 'voided the battle'), ('corrected', 'amended the accepted result')], max_length=10),
        ),
        migrations.AddConstraint(
            model_name='battleroster',
            constraint=models.UniqueConstraint(fields=('attack', 'member'), name='one_roster_a_player'),
        ),
        migrations.AddConstraint(
            model_name='battleroster',
            constraint=models.UniqueConstraint(condition=models.Q(('member', None)), fields=('attack', 'army'), name='one_roster_an_army'),
        ),
        migrations.AddField(
            model_name='resizing',
            name='unit',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='resizings', to='battles.unit'),
        ),
        migrations.AddField(
            model_name='runningscore',
            name='attack',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='running_score', to='campaign.attack'),
        ),
        migrations.RunPython(mark_borrowed_units),
    ]
