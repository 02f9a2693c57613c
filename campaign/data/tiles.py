"""The kinds of tile of the Magranax system (rule 1.3)."""

from campaign.engine.state.factions import Role
from campaign.engine.state.tiles import PLAIN, TileKind

_KINDS = (
    PLAIN,
    TileKind(
        "hive",
        "hive",
        "hives",
        "building-2",
        points=1500,
        other_names="H, biohab, hive city",
        choice=Role.PRIMARY_HQ.value,
        takeover_bonus=True,
        barrage=True,
    ),
    TileKind(
        "city",
        "city",
        "cities",
        "house",
        points=1250,
        other_names="C",
        choice=Role.PRIMARY_HQ.value,
        takeover_bonus=True,
    ),
    TileKind(
        "bastion",
        "combat bastion",
        "combat bastions",
        "castle",
        points=1250,
        other_names="B",
        choice=Role.ELITES.value,
        lead_bonus=True,
        barrage=True,
    ),
    TileKind(
        "manufactorum",
        "manufactorum",
        "manufactorums",
        "factory",
        points=1250,
        other_names="M",
        choice=Role.SUPPORT.value,
        supply=True,
        barrage=True,
    ),
    TileKind(
        "sensor",
        "sensor array",
        "sensor arrays",
        "satellite-dish",
        points=1000,
        other_names="S",
        depth=True,
        barrage=True,
    ),
    TileKind(
        "spaceport",
        "spaceport",
        "spaceports",
        "rocket",
        points=1500,
        other_names="Sp",
        spaceport_move=True,
    ),
    TileKind("x", "X tile", "X tiles", "x", points=1500),
    TileKind("t", "T tile", "T tiles", "pyramid", points=2000),
    TileKind("master", "Master hex", "Master hexes", "star", points=2000, other_names="★, ☆, *"),
)
TILES = {kind.slug: kind for kind in _KINDS}
