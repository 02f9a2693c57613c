"""What each side brings to a battle, and does before the game."""
