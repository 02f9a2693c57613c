"""Time the dearest questions that the limits allow: `python -m benchmarks.dice_limits`.

Each is asked of the public page, whole, with four loadouts and a roll where it has them.
Time is process CPU time. Memory is the most that the request had allocated at once.
"""

import os
import sys
import tempfile
import time
import tracemalloc

import django
from django.test import Client

# The site's settings must come before numpy, whose threads they set.
FOLDER = tempfile.TemporaryDirectory()
os.environ |= {"DJANGO_SETTINGS_MODULE": "magranax.settings", "MAGRANAX_DATA_DIR": FOLDER.name}
django.setup()

from battles.odds import heavy  # noqa: E402
from rulesets.core import limits  # noqa: E402
from rulesets.total_realism.fight import WIDEST_FRONT  # noqa: E402


def under(prefix: str, **values: object) -> dict[str, object]:
    return {f"{prefix}.{key}": value for key, value in values.items()}


def attack(target: dict[str, object], weapons: int = 1, **weapon: object) -> dict[str, object]:
    query = under("t", **target) | {"roll": "a", "seed": "1"}
    for letter in "abcd":
        for number in range(1, weapons + 1):
            query |= under(f"{letter}{number}", **weapon)
    return query


def vengis_fight(models: int, wounds: int, **weapon: object) -> dict[str, object]:
    query: dict[str, object] = {}
    for side in "ab":
        query |= under(side, toughness=8, wounds=wounds, save=2)
        for number in range(1, limits.WEAPONS + 1):
            armed = len(range(number - 1, models, limits.WEAPONS))
            query |= under(f"{side}{number}", models=armed, **weapon)
    return query


def classic_fight(**weapon: object) -> dict[str, object]:
    """Every other weapon strikes last, so the sides strike together twice in each round."""
    query = vengis_fight(limits.FIGHT_MODELS, 5, **weapon)
    return query | {f"{side}{n}.rules": "strikes-last" for side in "ab" for n in range(2, 13, 2)}


def guns(prefix: str, **gun: object) -> dict[str, object]:
    return under(f"{prefix}g1", models=limits.FIGHT_MODELS, **gun)


def fantasy_fight(**side: object) -> dict[str, object]:
    return under("a", **side) | under("b", **side) | {"charger": "neither"}


HORDE = {"models": limits.MODELS, "wounds": limits.WOUNDS // limits.MODELS, "toughness": 4}
TITAN = {"models": 1, "wounds": limits.WOUNDS, "toughness": 4}
KNIGHTS = {"models": 37, "wounds": 10, "toughness": 7, "armour": "full-plate", "mount": "pegasus"}
RANKS = {"models": limits.FIGHT_MODELS, "wounds": 5, "frontage": WIDEST_FRONT}
REROLLS = ["reroll-failed-hits", "reroll-failed-wounds", "bolt"]
MORTAL_D50 = {"attacks": "D20", "damage": "D50", "rules": "power-weapon"}
QUESTIONS = {
    "5,000 shots at 500 models": (
        "vengis-9/",
        attack(HORDE | {"save": 3}, models=500, attacks=10, strength=4, rules=REROLLS),
    ),
    "1000D5 shots at 1,500 wounds": ("vengis-9/", attack(TITAN, attacks="1000D5", strength=4)),
    "12 weapons of D50 damage": (
        "vengis-9/",
        attack(TITAN | {"save": 2}, 12, attacks="D416", skill=6, strength=1, damage="D50"),
    ),
    "12 weapons of mortal D6": (
        "vengis-9/",
        attack(HORDE, 12, attacks="69D6", strength=3, damage="D6", rules="power-weapon"),
    ),
    "5,000 hits on cavalry": (
        "total-realism/",
        attack(KNIGHTS, models=500, attacks=10, strength=4, damage="D20", rules="automatic"),
    ),
    "a slow fight of 200 a side": (
        "vengis-9/fight/",
        vengis_fight(limits.FIGHT_MODELS, 5, attacks="D20", skill=6, strength=1),
    ),
    "a bloody fight of 200 a side": (
        "vengis-9/fight/",
        vengis_fight(limits.FIGHT_MODELS, 5, attacks="D20", strength=9, rules="power-weapon"),
    ),
    "200 a side with D50 damage": (
        "vengis-9/fight/",
        vengis_fight(limits.FIGHT_MODELS, 5, **MORTAL_D50, strength=9),
    ),
    "the same, seldom wounding": (
        "vengis-9/fight/",
        vengis_fight(limits.FIGHT_MODELS, 5, **MORTAL_D50, skill=6, strength=1),
    ),
    "200 a side, after overwatch": (
        "vengis-9/fight/",
        vengis_fight(limits.FIGHT_MODELS, 5, **MORTAL_D50, skill=6, strength=1)
        | guns("b", attacks="D20", skill=6, strength=1, damage="D50")
        | {"fire": "overwatch"},
    ),
    "50 a side with hammers": (
        "vengis-9/fight/",
        vengis_fight(50, 5, strength=4, damage="D6", rules=["power-weapon", "dazing"]),
    ),
    "200 a side, hit and run": (
        "magranax/fight/",
        classic_fight(attacks="D20", strength=6, damage="D6")
        | guns("a", attacks="D20", strength=6, damage="D6")
        | {"situation": "hit-and-run"},
    ),
    "200 a side, striking together": ("total-realism/fight/", fantasy_fight(**RANKS)),
    "the same in full plate": (
        "total-realism/fight/",
        fantasy_fight(**RANKS, armour="full-plate", toughness=5, attacks=2),
    ),
    "the same, ten in contact": (
        "total-realism/fight/",
        fantasy_fight(models=limits.FIGHT_MODELS, frontage=10),
    ),
    "200 a side until one breaks": (
        "total-realism/fight/",
        fantasy_fight(**RANKS, leadership=12, weapon="pike", rules="spear-wall")
        | {"until": "break"},
    ),
    "40 a side until one breaks": (
        "total-realism/fight/",
        fantasy_fight(models=40, frontage=10, leadership=10, weapon="spear", rules="spear-wall")
        | {"until": "break"},
    ),
    "200 riders a side": (
        "total-realism/fight/",
        fantasy_fight(models=limits.FIGHT_MODELS, frontage=WIDEST_FRONT, mount="pegasus"),
    ),
    "a duel of 500 rounds": (
        "eragorn/fight/",
        fantasy_fight(attacks=1, strength=2, defence=10, wounds=50, exhaustion=500),
    ),
}


def main() -> int:
    client = Client(headers={"host": "localhost"})
    client.get("/odds/vengis-9/")
    met = True
    for name, (page, query) in QUESTIONS.items():
        heavy.forget()
        start = time.process_time()
        response = client.get(f"/odds/{page}", query)
        seconds = time.process_time() - start
        assert response.status_code == 200 and b"data-invalid" not in response.content, name
        heavy.forget()
        tracemalloc.start()
        client.get(f"/odds/{page}", query)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{name:32} {seconds:5.2f} s {megabytes:4.0f} MB")
        met &= seconds < 1 and megabytes < 100
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
