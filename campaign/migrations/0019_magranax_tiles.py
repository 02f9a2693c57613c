from typing import Any

from django.db import migrations

# The slug, name, plural, icon, points and other names of the tiles that every campaign had.
KINDS = [
    ("plain", "plain hex", "plain hexes", "hexagon", 500, "empty, none, blank"),
    ("hive", "hive", "hives", "building-2", 1500, "H, biohab, hive city"),
    ("city", "city", "cities", "house", 1250, "C"),
    ("bastion", "combat bastion", "combat bastions", "castle", 1250, "B"),
    ("manufactorum", "manufactorum", "manufactorums", "factory", 1250, "M"),
    ("sensor", "sensor array", "sensor arrays", "satellite-dish", 1000, "S"),
    ("spaceport", "spaceport", "spaceports", "rocket", 1500, "Sp"),
    ("x", "X tile", "X tiles", "x", 1500, ""),
    ("t", "T tile", "T tiles", "pyramid", 2000, ""),
    ("master", "Master hex", "Master hexes", "star", 2000, "★, ☆, *"),
]
EFFECTS: dict[str, dict[str, Any]] = {
    "hive": {"choice": "primary_hq", "takeover_bonus": True, "barrage": True},
    "city": {"choice": "primary_hq", "takeover_bonus": True},
    "bastion": {"choice": "elites", "lead_bonus": True, "barrage": True},
    "manufactorum": {"choice": "support", "supply": True, "barrage": True},
    "sensor": {"depth": True, "barrage": True},
    "spaceport": {"spaceport_move": True},
}


def give_each_campaign_its_tiles(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    model = apps.get_model("campaign", "TileKind")
    campaigns = apps.get_model("campaign", "Campaign").objects.using(alias)
    columns = ("slug", "name", "plural", "icon", "points", "other_names")
    model.objects.using(alias).bulk_create(
        model(campaign_id=pk, **dict(zip(columns, kind, strict=True)), **EFFECTS.get(kind[0], {}))
        for pk in campaigns.values_list("pk", flat=True)
        for kind in KINDS
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0018_tile_kinds")]

    operations = [migrations.RunPython(give_each_campaign_its_tiles, migrations.RunPython.noop)]
