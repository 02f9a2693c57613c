"""Objectives, and the conditions that they are made of (section 8)."""
