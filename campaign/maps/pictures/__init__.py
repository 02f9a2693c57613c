"""The club's own picture under a world, and the grid on it."""
