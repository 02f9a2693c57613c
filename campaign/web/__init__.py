"""What the features share: access checks, charts and reading uploaded files."""
