"""What the autopilot values, and campaigns that play themselves."""
