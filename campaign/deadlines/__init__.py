"""Deadlines on Waiting rows. `magranax.hosting.clock` acts on them."""
