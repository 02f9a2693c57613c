"""What every reader of users' files shares: maps, army lists and exports."""
