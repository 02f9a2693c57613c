from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_notice_of_no_room"),
        ("battles", "0004_regiments_of_squads"),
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
                "campaign.member", models.SET_NULL, null=True, blank=True, related_name="army"
            ),
        ),
    ]
