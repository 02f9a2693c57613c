from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from campaign.journal.history import appraisals_of


def fill_in_appraisals(apps: Any, schema_editor: Any) -> None:
    """From the entries, which also hold the columns that the armies are about to lose."""
    database = schema_editor.connection.alias

    def create(name: str, values: dict[str, Any], **keys: Any) -> Any:
        # Later versions may work out more columns. One that they have renamed fails here, loudly.
        model = apps.get_model("campaign", name)
        known = {field.name for field in model._meta.fields} - {"id", *keys}
        return model.objects.using(database).create(**keys, **{n: values[n] for n in known})

    for campaign in apps.get_model("campaign", "Campaign").objects.using(database):
        armies = {army.number: army for army in campaign.armies.all()}
        for number, record in appraisals_of(campaign.entries, campaign.last_entry).items():
            appraisal = create("Appraisal", record, campaign=campaign, number=number)
            for army, part in record["parts"].items():
                create("AppraisalPart", part, appraisal=appraisal, army=armies[army])


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0008_armies_act_at_once'),
    ]

    operations = [
        migrations.CreateModel(
            name='Appraisal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('turn', models.PositiveIntegerField(verbose_name='after turn')),
                ('step', models.CharField(blank=True, choices=[('setup', 'Setup'), ('order', 'Order'), ('deployment', 'Deployment'), ('late-deployment', 'Late deployment'), ('turn', 'Turn'), ('counters', 'Counters'), ('takeovers', 'Takeovers'), ('moves', 'Moves'), ('failstates', 'Failstates'), ('ended', 'Ended')], max_length=20)),
                ('first_entry', models.PositiveIntegerField()),
                ('last_entry', models.PositiveIntegerField(null=True)),
                ('artifacts_placed', models.JSONField(default=list)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='appraisals', to='campaign.campaign')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='AppraisalPart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('order_dice', models.JSONField(default=list)),
                ('rating', models.PositiveIntegerField(default=0)),
                ('position', models.PositiveIntegerField(null=True)),
                ('fortified', models.JSONField(default=list)),
                ('storms', models.JSONField(default=list)),
                ('taken_over', models.JSONField(default=list)),
                ('moves_made', models.JSONField(default=list)),
                ('moves_declined', models.PositiveIntegerField(default=0)),
                ('failstate_battles', models.JSONField(default=list)),
                ('wipeout_rolls', models.JSONField(default=list)),
                ('stages', models.JSONField(default=list)),
                ('completed', models.JSONField(default=list)),
                ('failed', models.JSONField(default=list)),
                ('may_fortify', models.BooleanField(default=False)),
                ('may_storm', models.BooleanField(default=False)),
                ('takeovers', models.JSONField(default=list)),
                ('moves', models.PositiveIntegerField(default=0)),
                ('webway_moves', models.PositiveIntegerField(default=0)),
                ('barge_used', models.BooleanField(default=False)),
                ('confirmed_attacked', models.JSONField(default=list)),
                ('failstates_fought', models.JSONField(default=list)),
                ('appraisal', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='campaign.appraisal')),
                ('army', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='campaign.army')),
            ],
        ),
        migrations.AddConstraint(
            model_name='appraisal',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='appraisal_number_is_unique'),
        ),
        migrations.AddConstraint(
            model_name='appraisalpart',
            constraint=models.UniqueConstraint(fields=('appraisal', 'army'), name='one_part_for_each_army'),
        ),
        migrations.RunPython(fill_in_appraisals),
        migrations.RemoveField(
            model_name='army',
            name='barge_used',
        ),
        migrations.RemoveField(
            model_name='army',
            name='confirmed_attacked',
        ),
        migrations.RemoveField(
            model_name='army',
            name='failstates_fought',
        ),
        migrations.RemoveField(
            model_name='army',
            name='may_fortify',
        ),
        migrations.RemoveField(
            model_name='army',
            name='may_storm',
        ),
        migrations.RemoveField(
            model_name='army',
            name='moves',
        ),
        migrations.RemoveField(
            model_name='army',
            name='takeovers',
        ),
        migrations.RemoveField(
            model_name='army',
            name='webway_moves',
        ),
    ]
