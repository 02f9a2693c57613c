"""What a new campaign starts from: the map, the factions, the artifacts and the presets."""
