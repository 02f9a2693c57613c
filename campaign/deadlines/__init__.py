"""Deadlines, standing orders and appointments: what keeps a campaign from waiting too long."""
