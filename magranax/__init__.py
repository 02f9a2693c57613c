__version__ = "2.0.0"  # as in pyproject.toml. A clone is not installed, so it has no metadata.
