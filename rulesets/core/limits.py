"""How much a question may ask. `benchmarks/dice_limits.py` times the dearest that are allowed."""

ATTACKS = 5000
MODELS = 500
WOUNDS = 1500
DAMAGE = 50
WEAPONS = 12

# A fight follows both units at once, so its cost grows with the product of their sizes.
FIGHT_MODELS = 120
FIGHT_WOUNDS = 120
FIGHT_ATTACKS = 20
FIGHT_ROUNDS = 50
