import re
from datetime import timedelta

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.utils import timezone

# A stored post's line that calls on someone, who may since have answered.
CALL = re.compile(r"(Waiting on|Reminder for) (\*\*|the GM).*: <\S+>")
PING = re.compile(r" <@\d+>")


def keep_unsent_notices(apps: Apps, schema_editor: object) -> None:
    """Those about a wait are worded afresh. The others keep their words, and ping nobody."""
    for notice in apps.get_model("campaign", "Notice").objects.all():
        if notice.number:
            notice.matter = "deadline" if notice.topic == "mail_deadlines" else "wait"
        elif notice.user_id:
            subject = notice.heading.partition("] ")[2] or notice.heading
            notice.facts = {"topic": notice.topic, "subject": subject, "text": notice.text}
        else:
            lines = notice.text.splitlines()
            news = [PING.sub("", line) for line in lines if not CALL.fullmatch(line)]
            picture = notice.picture and [notice.picture, notice.heading]
            notice.facts = {"lines": news, "picture": picture}
            if len(news) < len(lines):
                hooks = apps.get_model("campaign", "Webhook").objects
                hooks.filter(campaign=notice.campaign_id).update(last_waiting=0)
        notice.number = notice.number or 0
        notice.save(update_fields=["matter", "number", "facts"])


def work_out_most_time(apps: Apps, schema_editor: object) -> None:
    """Extensions were only logged, so a wait that may have had one keeps the time that it has."""
    for deadlines in apps.get_model("campaign", "Deadlines").objects.all():
        at_table = {"report": deadlines.battle_minutes, "confirm": deadlines.confirm_minutes}
        entries = apps.get_model("campaign", "Entry").objects.filter(campaign=deadlines.campaign_id)
        rows = apps.get_model("campaign", "Waiting").objects.filter(campaign=deadlines.campaign_id)
        for row in rows.exclude(deadline=None, time_left=None):
            row.most_time = timedelta(minutes=at_table.get(row.kind, deadlines.map_minutes) or 0)
            if entries.filter(at__gte=row.since, note__contains="was extended by").exists():
                left = row.deadline - timezone.now() if row.deadline else row.time_left
                row.most_time = max(row.most_time, left)
            row.save(update_fields=["most_time"])


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0003_who_copied_the_sample'),
    ]

    operations = [
        migrations.RenameField(model_name='notice', old_name='waiting', new_name='number'),
        migrations.AddField(
            model_name='notice',
            name='matter',
            field=models.CharField(choices=[('wait', 'Wait'), ('deadline', 'Deadline'), ('missed', 'Missed'), ('dispute', 'Dispute'), ('loan', 'Loan'), ('appointment', 'Appointment'), ('hero-request', 'Hero Request'), ('hero-answer', 'Hero Answer'), ('news', 'News'), ('gap', 'Gap'), ('written', 'Written')], default='written', max_length=16),
        ),
        migrations.AddField(model_name='notice', name='facts', field=models.JSONField(default=dict)),
        migrations.AddField(model_name='waiting', name='most_time', field=models.DurationField(null=True)),
        migrations.RunPython(keep_unsent_notices),
        migrations.RunPython(work_out_most_time),
        migrations.AlterField(model_name='notice', name='number', field=models.PositiveIntegerField(default=0)),
        migrations.RemoveField(model_name='notice', name='heading'),
        migrations.RemoveField(model_name='notice', name='picture'),
        migrations.RemoveField(model_name='notice', name='pings'),
        migrations.RemoveField(model_name='notice', name='text'),
        migrations.RemoveField(model_name='notice', name='topic'),
        migrations.AddField(
            model_name='notice',
            name='caused_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.member'),
        ),
        migrations.AddField(
            model_name='waiting',
            name='caused_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaign.member'),
        ),
        migrations.AlterField(
            model_name='preferences',
            name='mail_battles',
            field=models.BooleanField(default=True, verbose_name='I have a battle to play or a result to answer, or a battle is arranged or disputed'),
        ),
    ]
