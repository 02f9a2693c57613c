"""The Lucide icons that a kind of tile may have, in the groups that a GM picks from."""

_GROUPS = {
    "Buildings": """castle chess-rook brick-wall house houses building-2 church mosque dome landmark
        pyramid store warehouse factory tent tent-tree lighthouse bridge dam fence signpost road
        tombstone""",
    "Land and water": """trees tree-pine tree-deciduous tree-palm shrub sprout wheat grape flower-2
        mountain mountain-snow volcano stone hole waves-horizontal droplet snowflake sun tornado
        cloud-fog""",
    "Trade and travel": """pickaxe anvil hammer logs coins gem scale barrel amphora beer fish
        paw-print anchor sailboat ship ship-wheel compass train-front truck plane fuel""",
    "War and rule": """sword swords axe bow-arrow shield chess-knight crown flag bomb crosshair
        binoculars hospital skull trophy""",
    "Magic": """wand-sparkles sparkles flame flame-kindling moon-star eye ghost bone feather
        scroll-text book-open flask-round key-round hourglass""",
    "The future": """rocket satellite-dish satellite radar radio-tower tower-control orbit atom
        radiation biohazard zap solar-panel cpu bot drone dna bug container cog telescope""",
    "Signs": "hexagon circle triangle square diamond star heart plus x target map-pin",
}
ICON_GROUPS = {group: names.split() for group, names in _GROUPS.items()}
TILE_ICONS = [name for names in ICON_GROUPS.values() for name in names]
