"""Drawing a board as SVG or PNG."""
