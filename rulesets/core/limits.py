"""How much a question may ask. `benchmarks/dice_limits.py` times the slowest questions allowed."""

ATTACKS = 5000
MODELS = 500
WOUNDS = 1500
DAMAGE = 50
WEAPONS = 12

# A fight follows both units at once, so its cost grows with the product of their sizes.
FIGHT_MODELS = 200
FIGHT_WOUNDS = 1000
FIGHT_BULK = 10_000  # a unit's wounds times those of its largest model
FIGHT_ATTACKS = 20
FIGHT_ROUNDS = 50
# A fight gives up further rounds after this much work, counted in multiplications.
FIGHT_WORK = 2_800_000_000

# Past any of these a question is heavy, and a site works out only one such at a time.
LIGHT_WORK = 1_000_000_000
LIGHT_FIGHT = 20_000  # pairs of the two sides' states
LIGHT_ATTACK = 200_000  # its attacks times its target's states
