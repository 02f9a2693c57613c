"""What every rule set shares: dice, reading input, allocating damage, rolling and fights."""
