"""Fills in release 2's tables and columns from release 1's rows.

It is a migration of its own because PostgreSQL cannot alter a table in the transaction that has
changed its foreign keys.
"""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

from . import _release_1

# A stored post's line that calls on someone, who may since have answered.
CALL = re.compile(r"(Waiting on|Reminder for) (\*\*|the GM).*: <\S+>")
PING = re.compile(r" <@\d+>")


def find_copies(apps: Any, schema_editor: Any) -> None:
    """Taking a copy of the sample wrote this entry in the name of whoever took it."""
    entries = apps.get_model("campaign", "Entry").objects.filter(
        note="The autopilot takes the other seats’ map decisions."
    )
    campaigns = apps.get_model("campaign", "Campaign").objects
    for campaign, user in list(entries.values_list("campaign", "member__user")):
        campaigns.filter(pk=campaign).update(copied_by=user)


def keep_unsent_notices(apps: Any, schema_editor: Any) -> None:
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


def work_out_most_time(apps: Any, schema_editor: Any) -> None:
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


def fill_in_appraisals(apps: Any, schema_editor: Any) -> None:
    """From the entries, which also hold the columns that the armies are about to lose."""
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        armies = {army.number: army for army in campaign.armies.all()}
        entries = campaign.entries.order_by("number")
        entries = list(entries.values("number", "rewound_to", "events", "created", "changes"))
        for number, record in _release_1.appraisals(entries).items():
            parts = record.pop("parts")
            appraisal = campaign.appraisals.create(number=number, **record)
            for army, part in parts.items():
                appraisal.parts.create(army=armies[army], **part)


def put_members_in_their_armies(apps: Any, schema_editor: Any) -> None:
    """This includes a member with no account, as after an import: their name stays on the army."""
    armies = apps.get_model("campaign", "Army").objects.exclude(member=None)
    members = apps.get_model("campaign", "Member").objects
    for army, member in list(armies.values_list("pk", "member")):
        members.filter(pk=member).update(army=army, is_captain=True)


def give_each_campaign_its_tiles(apps: Any, schema_editor: Any) -> None:
    model = apps.get_model("campaign", "TileKind")
    campaigns = apps.get_model("campaign", "Campaign").objects.values_list("pk", flat=True)
    model.objects.bulk_create(
        model(campaign_id=pk, **kind) for pk in campaigns for kind in _release_1.tile_kinds()
    )


def give_emblems(apps: Any, schema_editor: Any) -> None:
    for slug, emblem in _release_1.EMBLEMS.items():
        apps.get_model("campaign", "Faction").objects.filter(slug=slug).update(emblem=emblem)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0002_release_2_tables")]

    operations = [
        migrations.RunPython(find_copies),
        migrations.RunPython(keep_unsent_notices),
        migrations.RunPython(work_out_most_time),
        migrations.RunPython(fill_in_appraisals),
        migrations.RunPython(put_members_in_their_armies),
        migrations.RunPython(give_each_campaign_its_tiles),
        migrations.RunPython(give_emblems),
    ]
