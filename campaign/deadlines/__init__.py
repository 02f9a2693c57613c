"""Deadlines on Waiting rows. `magranax.clock` acts on them."""
