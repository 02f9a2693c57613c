"""Release 2's renames, tables and columns. What it drops stays until the rows have been moved."""

import campaign.models.nights
import campaign.models.number_lists
import datetime
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0001_initial"),
        ("battles", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint("player", "player_number_is_unique"),
        migrations.RenameModel("Player", "Army"),
        migrations.AddConstraint(
            "army",
            models.UniqueConstraint(fields=("campaign", "number"), name="army_number_is_unique"),
        ),
        migrations.AlterModelOptions("army", {"ordering": ["number"], "verbose_name_plural": "armies"}),
        migrations.RenameField("campaign", "last_player", "last_army"),
        migrations.RenameField("entry", "seat", "army_number"),
        migrations.RenameField("entry", "players", "armies"),
        migrations.RenameField("waiting", "seat", "army_number"),
        migrations.RenameField("waiting", "player", "army"),
        migrations.RenameField("notice", "waiting", "number"),
        migrations.AlterField(
            "army",
            "campaign",
            models.ForeignKey("campaign.campaign", models.CASCADE, related_name="armies"),
        ),
        migrations.AlterField(
            "army",
            "faction",
            models.ForeignKey("campaign.faction", models.RESTRICT, related_name="armies"),
        ),
        migrations.AlterField(
            "army",
            "member",
            models.OneToOneField(
                "campaign.member", models.SET_NULL, null=True, blank=True, related_name="+"
            ),
        ),
        migrations.CreateModel(
            name='Appraisal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('turn', models.PositiveIntegerField(verbose_name='after turn')),
                ('step', models.CharField(blank=True, max_length=20)),
                ('first_entry', models.PositiveIntegerField()),
                ('last_entry', models.PositiveIntegerField(null=True)),
                ('artifacts_placed', models.JSONField(default=list)),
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
            ],
        ),
        migrations.CreateModel(
            name='ArmyEmblem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('image', models.FileField(upload_to='emblems')),
            ],
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('coming', models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name='Calendar',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('time_zone', models.CharField(default='UTC', max_length=64, validators=[campaign.models.nights.check_time_zone])),
                ('place', models.CharField(blank=True, max_length=200)),
                ('tables', models.PositiveIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)])),
                ('every_days', models.PositiveIntegerField(default=7, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(90)])),
                ('ask_days', models.PositiveIntegerField(default=4, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(30)])),
                ('pair_hours', models.PositiveIntegerField(default=24, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(336)])),
                ('close_days', models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(30)])),
                ('close_at', models.TimeField(default=datetime.time(12, 0))),
                ('paused', models.BooleanField(default=False)),
                ('alarm', models.DateTimeField(db_index=True, null=True)),
                ('seen_entry', models.PositiveIntegerField(default=0)),
                ('changes', models.PositiveIntegerField(default=0)),
                ('last_sheets_due', models.DateTimeField(null=True)),
                ('last_sheets_reminded', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Device',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('endpoint', models.CharField(max_length=2000, unique=True)),
                ('p256dh', models.CharField(max_length=100)),
                ('auth', models.CharField(max_length=24)),
                ('made', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Mission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(36)])),
                ('name', models.CharField(max_length=80)),
                ('text', models.TextField(blank=True, max_length=2000)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Night',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('turn', models.PositiveIntegerField()),
                ('day', models.DateField(null=True)),
                ('at', models.TimeField(default=datetime.time(19, 0))),
                ('held', models.BooleanField(default=False)),
                ('paired_entry', models.PositiveIntegerField(null=True)),
                ('notice_given', models.DateTimeField(null=True)),
                ('reminded', models.BooleanField(default=False)),
                ('warned', models.BooleanField(default=False)),
                ('put_off_to', models.DateTimeField(null=True)),
            ],
            options={
                'ordering': ['turn'],
            },
        ),
        migrations.CreateModel(
            name='OrderSheet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('appraisal', models.PositiveIntegerField()),
                ('wishes', models.JSONField()),
                ('revision', models.PositiveIntegerField(default=0)),
                ('at', models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name='PushKeys',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('private', models.TextField()),
                ('public', models.TextField()),
            ],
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
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='WorldPicture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('image', models.FileField(upload_to='worlds')),
                ('width', models.PositiveIntegerField()),
                ('height', models.PositiveIntegerField()),
                ('across', models.FloatField(default=10, validators=[django.core.validators.MinValueValidator(2), django.core.validators.MaxValueValidator(200)])),
                ('left', models.FloatField(default=5, validators=[django.core.validators.MinValueValidator(-500), django.core.validators.MaxValueValidator(500)])),
                ('top', models.FloatField(default=5, validators=[django.core.validators.MinValueValidator(-500), django.core.validators.MaxValueValidator(500)])),
                ('stretch', models.FloatField(default=100, validators=[django.core.validators.MinValueValidator(50), django.core.validators.MaxValueValidator(200)])),
            ],
        ),
        migrations.AddField(
            model_name='army',
            name='attacks_made',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='army',
            name='idle_turns',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='army',
            name='streaks',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='army',
            name='target_wins',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='attack',
            name='attackers',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='attack',
            name='countering',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='attack',
            name='defenders',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='attack',
            name='offered',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='attack',
            name='sized_by',
            field=models.CharField(choices=[('hex', 'Hex'), ('list', 'List'), ('agreed', 'Agreed')], default='hex', max_length=10),
        ),
        migrations.AddField(
            model_name='attack',
            name='stand_in',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='attack',
            name='table',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='attack',
            name='table_mission',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='absent_after',
            field=models.PositiveIntegerField(blank=True, default=2, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='arriving',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='by_nights',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='byes',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='campaign',
            name='captains_decide',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='challenges',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='campaign',
            name='closing',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='copied_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sample_copies', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='campaign',
            name='counter_attack',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='game_size',
            field=models.CharField(choices=[('hex', 'The hex’s points'), ('list', 'A list of sizes, by turn'), ('agreed', 'What the players agree')], default='hex', max_length=20),
        ),
        migrations.AddField(
            model_name='campaign',
            name='house_rules',
            field=models.TextField(blank=True, max_length=20000),
        ),
        migrations.AddField(
            model_name='campaign',
            name='map_games',
            field=models.PositiveIntegerField(default=2, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(20)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='order_sheets',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='pace',
            field=models.CharField(default='turns', max_length=10),
        ),
        migrations.AddField(
            model_name='campaign',
            name='planned_armies',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='planned_people',
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='points_for_primary',
            field=models.PositiveIntegerField(default=10, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='points_for_secondary',
            field=models.PositiveIntegerField(default=5, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='points_per_game',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='points_per_hex',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='points_per_win',
            field=models.PositiveIntegerField(default=2, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1000)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='points_to_win',
            field=models.PositiveIntegerField(blank=True, default=None, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100000)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='sizes_by_turn',
            field=campaign.models.number_lists.NumbersField(bounds=(10, 100000), default=(750, 1000, 1250, 1500)),
        ),
        migrations.AddField(
            model_name='campaign',
            name='team_size',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(12)]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_basic',
            field=models.CharField(default='Basic', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_battle_barge',
            field=models.CharField(default='battle barge', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_big_waaagh',
            field=models.CharField(default='big Waaagh', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_elites',
            field=models.CharField(default='Elites', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_greater_good',
            field=models.CharField(default='greater good', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_little_waaagh',
            field=models.CharField(default='little Waaagh', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_move',
            field=models.CharField(default='spaceport move', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_move_attack',
            field=models.CharField(default='spaceport attack', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_planet',
            field=models.CharField(default='planet', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_primary_hq',
            field=models.CharField(default='Primary HQ', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_secondary_hq',
            field=models.CharField(default='Secondary HQ', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_storm',
            field=models.CharField(default='warp storm', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_support',
            field=models.CharField(default='Support', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='term_webway',
            field=models.CharField(default='webway', max_length=60, validators=[django.core.validators.RegexValidator('\\A\\s*[^/\\s][^/\\n]*(/[^/\\n]*)?\\Z', 'Write the word, or the word and its plural with one / between them.')]),
        ),
        migrations.AddField(
            model_name='campaign',
            name='underdog',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_artifacts',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_choices',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_confirmed_control',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_counters',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_failstates',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_loans',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_lore',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_moves',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_new_order',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_pregame_rolls',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='use_takeovers',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='victory',
            field=models.CharField(choices=[('objectives', 'Objectives'), ('points', 'Campaign points')], default='objectives', max_length=20),
        ),
        migrations.AddField(
            model_name='campaign',
            name='welcome',
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name='condition',
            name='appraisals',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(99)]),
        ),
        migrations.AddField(
            model_name='faction',
            name='emblem',
            field=models.CharField(choices=[('watchtower', 'Watchtower'), ('horned-flame', 'Horned flame'), ('spears', 'Falling spears'), ('cleavers', 'Crossed cleavers'), ('spindle', 'Spindle and moon'), ('dawn', 'Dawn'), ('razored-palm', 'Razored palm'), ('crown', 'Crown and sword'), ('ship', 'Merchant ship'), ('briar', 'Briar rose'), ('anvil', 'Mountain and anvil'), ('wolf', 'Wolf'), ('drowned-skull', 'Drowned skull'), ('banner', 'Banner'), ('shield', 'Shield and swords'), ('cog', 'Cog and bolt'), ('spider', 'Spider'), ('oak', 'Great tree'), ('wings', 'Winged gem'), ('ringed-world', 'Ringed world')], default='banner', max_length=20),
        ),
        migrations.AddField(
            model_name='forecast',
            name='accepted',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='forecast',
            name='fit_for',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='forecast',
            name='last_entry',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='forecast',
            name='setup',
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name='member',
            name='army',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='members', to='campaign.army'),
        ),
        migrations.AddField(
            model_name='member',
            name='force',
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name='member',
            name='invite',
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name='member',
            name='is_captain',
            field=models.BooleanField(default=False, verbose_name='captain'),
        ),
        migrations.AddField(
            model_name='notice',
            name='caused_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='notice',
            name='facts',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='notice',
            name='matter',
            field=models.CharField(choices=[('wait', 'Wait'), ('deadline', 'Deadline'), ('missed', 'Missed'), ('dispute', 'Dispute'), ('no-room', 'No Room'), ('loan', 'Loan'), ('appointment', 'Appointment'), ('night', 'Night'), ('stalled', 'Stalled'), ('hero-request', 'Hero Request'), ('hero-answer', 'Hero Answer'), ('news', 'News'), ('gap', 'Gap'), ('written', 'Written')], default='written', max_length=16),
        ),
        migrations.AddField(
            model_name='preferences',
            name='feed_token',
            field=models.CharField(blank=True, db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name='waiting',
            name='caused_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='waiting',
            name='most_time',
            field=models.DurationField(null=True),
        ),
        migrations.AddField(
            model_name='world',
            name='flat_topped',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='attack',
            name='kind',
            field=models.CharField(choices=[('turn', 'Turn'), ('spaceport', 'Spaceport'), ('failstate', 'Failstate'), ('raid', 'Raid'), ('skirmish', 'Skirmish'), ('friendly', 'Friendly')], max_length=10),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='appraisal_every',
            field=models.PositiveIntegerField(default=3, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(50)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='appraisals_count',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='attacked_limit',
            field=models.PositiveIntegerField(blank=True, default=None, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(11)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='away_limit',
            field=models.PositiveIntegerField(default=2, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(50)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='confirmed_at',
            field=models.PositiveIntegerField(default=4, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(99)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='defender_claims',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='deploy_one_at_a_time',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='earliest_end',
            field=models.PositiveIntegerField(default=12, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='elimination',
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='first_turn',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='last_turn',
            field=models.PositiveIntegerField(blank=True, default=18, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(999)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='major_margin',
            field=models.PositiveIntegerField(default=4, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='marked_needed',
            field=models.PositiveIntegerField(blank=True, default=None, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(11)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='minor_margin',
            field=models.PositiveIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='one_battle_at_a_time',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='phase',
            field=models.CharField(default='setup', max_length=20),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='rolled',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='slaughter_margin',
            field=models.PositiveIntegerField(default=6, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(10000)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='starting_artifacts',
            field=models.PositiveIntegerField(default=8, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(500)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='starting_hexes',
            field=models.PositiveIntegerField(default=5, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            model_name='condition',
            name='kind',
            field=models.CharField(choices=[('hexes', 'Hold a number of hexes'), ('share', 'Hold a percentage of the hexes'), ('connected', 'Hold a number of connected hexes'), ('hex', 'Hold one named hex'), ('confirmed', 'Have confirmed control of a number of hexes'), ('souls', 'Take a number of souls'), ('hqs-slain', 'Slay a number of Primary HQs with one lord'), ('sacrifices', 'Sacrifice a number of artifacts'), ('marked', 'Make its targets fail an objective or get knocked out'), ('target-wins', 'Win a number of battles against its targets')], max_length=20),
        ),
        migrations.AlterField(
            model_name='condition',
            name='tile',
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AlterField(
            model_name='entry',
            name='by',
            field=models.CharField(choices=[('player', 'Player'), ('gm', 'GM'), ('autopilot', 'Autopilot'), ('standing-order', 'Standing Order'), ('order-sheet', 'Order Sheet'), ('deadline', 'Deadline'), ('calendar', 'Calendar')], max_length=16),
        ),
        migrations.AlterField(
            model_name='faction',
            name='always_attacker',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='faction',
            name='battle_barge',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='big_waaagh',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(9)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='depth',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(9)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='fortify',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='greater_good',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='little_waaagh',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='faction',
            name='mercenary_tactics',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='seize',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(5)]),
        ),
        migrations.AlterField(
            model_name='faction',
            name='webway',
            field=models.PositiveIntegerField(default=0, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(9)]),
        ),
        migrations.AlterField(
            model_name='forecast',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='forecasts', to='campaign.campaign'),
        ),
        migrations.AlterField(
            model_name='hex',
            name='tile',
            field=models.CharField(max_length=16),
        ),
        migrations.AlterField(
            model_name='objective',
            name='any_condition',
            field=models.BooleanField(default=False, help_text='Untick this to require every condition.', verbose_name='one condition is enough'),
        ),
        migrations.AlterField(
            model_name='preferences',
            name='mail_battles',
            field=models.BooleanField(default=True, verbose_name='A club night is near, I have a battle to play or a result to answer, or a battle is arranged or disputed'),
        ),
        migrations.AlterField(
            model_name='waiting',
            name='kind',
            field=models.CharField(max_length=16),
        ),
        migrations.AlterField(
            model_name='world',
            name='kind',
            field=models.CharField(choices=[('planet', 'Planet'), ('moon', 'Moon'), ('hulk', 'Hulk'), ('land', 'Land')], max_length=10),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['campaign', 'turn', 'number'], name='campaign_en_campaig_46c88a_idx'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('rewound_to__isnull', False)), fields=['campaign', 'number'], name='rewinds'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('undone', True)), fields=['campaign', 'number'], name='undone_entries'),
        ),
        migrations.AddField(
            model_name='appraisal',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='appraisals', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='appraisalpart',
            name='appraisal',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='campaign.appraisal'),
        ),
        migrations.AddField(
            model_name='appraisalpart',
            name='army',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='campaign.army'),
        ),
        migrations.AddField(
            model_name='armyemblem',
            name='army',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='emblem', to='campaign.army'),
        ),
        migrations.AddField(
            model_name='attendance',
            name='member',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendance', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='calendar',
            name='campaign',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='device',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='devices', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='notice',
            name='device',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaign.device'),
        ),
        migrations.AddField(
            model_name='mission',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='missions', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='night',
            name='calendar',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='nights', to='campaign.calendar'),
        ),
        migrations.AddField(
            model_name='ordersheet',
            name='army',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sheets', to='campaign.army'),
        ),
        migrations.AddField(
            model_name='ordersheet',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sheets', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='ordersheet',
            name='member',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='tilekind',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tile_kinds', to='campaign.campaign'),
        ),
        migrations.AddField(
            model_name='worldpicture',
            name='world',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='picture', to='campaign.world'),
        ),
        migrations.AddConstraint(
            model_name='appraisal',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='appraisal_number_is_unique'),
        ),
        migrations.AddConstraint(
            model_name='appraisalpart',
            constraint=models.UniqueConstraint(fields=('appraisal', 'army'), name='one_part_for_each_army'),
        ),
        migrations.AddConstraint(
            model_name='attendance',
            constraint=models.UniqueConstraint(fields=('member', 'turn'), name='one_answer_a_night'),
        ),
        migrations.AddConstraint(
            model_name='mission',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='mission_number_is_unique'),
        ),
        migrations.AddConstraint(
            model_name='night',
            constraint=models.UniqueConstraint(fields=('calendar', 'turn'), name='one_night_a_turn'),
        ),
        migrations.AddConstraint(
            model_name='ordersheet',
            constraint=models.UniqueConstraint(fields=('army', 'appraisal'), name='one_sheet_for_each_army'),
        ),
        migrations.AddConstraint(
            model_name='tilekind',
            constraint=models.UniqueConstraint(fields=('campaign', 'slug'), name='tilekind_slug_is_unique'),
        ),
    ]
