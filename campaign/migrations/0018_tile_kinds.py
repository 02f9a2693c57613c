import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0017_planned_clubs_and_fits'),
    ]

    operations = [
        migrations.AlterField(
            model_name='condition',
            name='tile',
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AlterField(
            model_name='hex',
            name='tile',
            field=models.CharField(max_length=16),
        ),
        migrations.CreateModel(
            name='TileKind',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.SlugField(max_length=16)),
                ('name', models.CharField(max_length=40)),
                ('plural', models.CharField(max_length=40)),
                ('icon', models.SlugField(max_length=40)),
                ('colour', models.CharField(default='#ffffff', max_length=7, validators=[django.core.validators.RegexValidator('\\A#[0-9a-f]{6}\\Z')])),
                ('points', models.PositiveIntegerField(default=500, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100000)])),
                ('other_names', models.CharField(blank=True, max_length=200)),
                ('choice', models.CharField(blank=True, choices=[('primary_hq', 'Primary HQ'), ('elites', 'Elites'), ('support', 'Support')], max_length=16)),
                ('takeover_bonus', models.BooleanField(default=False)),
                ('depth', models.BooleanField(default=False)),
                ('spaceport_move', models.BooleanField(default=False)),
                ('supply', models.BooleanField(default=False)),
                ('lead_bonus', models.BooleanField(default=False)),
                ('barrage', models.BooleanField(default=False)),
                ('campaign_points', models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)])),
                ('impassable', models.BooleanField(default=False)),
                ('briefing_line', models.CharField(blank=True, max_length=300)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tile_kinds', to='campaign.campaign')),
            ],
            options={
                'ordering': ['pk'],
                'constraints': [models.UniqueConstraint(fields=('campaign', 'slug'), name='tilekind_slug_is_unique')],
            },
        ),
    ]
