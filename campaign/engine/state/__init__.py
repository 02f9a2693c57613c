"""Everything that the rules read and change."""
