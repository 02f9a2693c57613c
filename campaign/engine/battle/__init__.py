"""A battle, from its declaration to its claims and any amendment."""
