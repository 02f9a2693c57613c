"""The Lucide icons that pages and maps share."""

import json
from pathlib import Path

from campaign.engine.state.board import Tile

VENDOR = Path(__file__).parent / "vendor"

# Each is the inside of a 24 by 24 SVG, to be stroked and not filled.
ICONS: dict[str, str] = json.loads((VENDOR / "lucide.json").read_text(encoding="utf-8"))

TILE_ICONS = {
    Tile.PLAIN: "hexagon",
    Tile.HIVE: "building-2",
    Tile.CITY: "house",
    Tile.BASTION: "castle",
    Tile.MANUFACTORUM: "factory",
    Tile.SENSOR: "satellite-dish",
    Tile.SPACEPORT: "rocket",
    Tile.X: "x",
    Tile.T: "pyramid",
    Tile.MASTER: "star",
}
