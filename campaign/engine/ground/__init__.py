"""Rules about the ground itself: lines, hexes changing hands, and artifacts."""
