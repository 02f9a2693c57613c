from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0004_regiments_of_squads"), ("campaign", "0006_armies")]

    operations = [
        migrations.RemoveConstraint("battleroster", "one_battle_roster_each"),
        migrations.RenameField("battleroster", "player", "army"),
        migrations.RenameField("unit", "player", "army"),
        migrations.AddConstraint(
            "battleroster",
            models.UniqueConstraint(fields=("attack", "army"), name="one_battle_roster_each"),
        ),
    ]
