import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def find_copies(apps: Apps, schema_editor: object) -> None:
    """Taking a copy wrote this entry in the name of whoever took it."""
    entries = apps.get_model("campaign", "Entry").objects.filter(
        note="The autopilot takes the other seats’ map decisions."
    )
    campaigns = apps.get_model("campaign", "Campaign").objects
    for campaign, user in list(entries.values_list("campaign", "member__user")):
        campaigns.filter(pk=campaign).update(copied_by=user)


class Migration(migrations.Migration):

    dependencies = [
        ('campaign', '0002_several_forecasts'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='copied_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='sample_copies', to=settings.AUTH_USER_MODEL),
        ),
        migrations.RunPython(find_copies, migrations.RunPython.noop),
    ]
