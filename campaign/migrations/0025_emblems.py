from typing import Any

import django.db.models.deletion
from django.db import migrations, models

EMBLEMS = [
    ("watchtower", "Watchtower"),
    ("horned-flame", "Horned flame"),
    ("spears", "Falling spears"),
    ("cleavers", "Crossed cleavers"),
    ("spindle", "Spindle and moon"),
    ("dawn", "Dawn"),
    ("razored-palm", "Razored palm"),
    ("crown", "Crown and sword"),
    ("ship", "Merchant ship"),
    ("briar", "Briar rose"),
    ("anvil", "Mountain and anvil"),
    ("wolf", "Wolf"),
    ("drowned-skull", "Drowned skull"),
    ("banner", "Banner"),
    ("shield", "Shield and swords"),
    ("cog", "Cog and bolt"),
    ("spider", "Spider"),
    ("oak", "Great tree"),
    ("wings", "Winged gem"),
    ("ringed-world", "Ringed world"),
]
OF_MAGRANAX = {
    "imperial-guard": "watchtower",
    "chaos": "horned-flame",
    "space-marines": "spears",
    "orks": "cleavers",
    "eldar": "spindle",
    "tau": "dawn",
    "dark-eldar": "razored-palm",
}


def give_emblems(apps: Any, schema_editor: Any) -> None:
    factions = apps.get_model("campaign", "Faction").objects.using(schema_editor.connection.alias)
    for slug, emblem in OF_MAGRANAX.items():
        factions.filter(slug=slug).update(emblem=emblem)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0024_push_notices")]

    operations = [
        migrations.AddField(
            model_name="faction",
            name="emblem",
            field=models.CharField(choices=EMBLEMS, default="banner", max_length=20),
        ),
        migrations.CreateModel(
            name="ArmyEmblem",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("image", models.FileField(upload_to="emblems")),
                (
                    "army",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="emblem", to="campaign.army"
                    ),
                ),
            ],
        ),
        migrations.RunPython(give_emblems, migrations.RunPython.noop),
    ]
