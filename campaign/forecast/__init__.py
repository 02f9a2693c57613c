"""Playing a campaign many times by autopilot, to learn if it is fair and whether it ends."""
