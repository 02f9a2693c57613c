"""What makes factions differ (section 8). Each ability is one class, listed in `kinds.py`."""
