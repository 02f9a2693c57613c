from typing import Any

from django.db import migrations, models


def put_members_in_their_armies(apps: Any, schema_editor: Any) -> None:
    """This includes a member with no account, as after an import: their name stays on the army."""
    connection = schema_editor.connection
    armies = apps.get_model("campaign", "Army").objects.using(connection.alias)
    members = apps.get_model("campaign", "Member").objects.using(connection.alias)
    for army, member in list(armies.exclude(member=None).values_list("pk", "member")):
        members.filter(pk=member).update(army=army, is_captain=True)
    if connection.vendor == "postgresql":
        # It cannot alter a table whose foreign keys are still waiting to be checked.
        connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_nights_and_teams")]

    operations = [
        migrations.AlterField(
            "army",
            "member",
            models.OneToOneField(
                "campaign.member", models.SET_NULL, null=True, blank=True, related_name="+"
            ),
        ),
        migrations.AddField(
            "member",
            "army",
            models.ForeignKey(
                "campaign.army", models.SET_NULL, null=True, blank=True, related_name="members"
            ),
        ),
        migrations.AddField("member", "is_captain", models.BooleanField("captain", default=False)),
        migrations.AddField("member", "force", models.CharField(max_length=60, blank=True)),
        migrations.AddField(
            "member", "invite", models.CharField(max_length=32, blank=True, db_index=True)
        ),
        migrations.RunPython(put_members_in_their_armies),
        migrations.RemoveField("army", "member"),
    ]
