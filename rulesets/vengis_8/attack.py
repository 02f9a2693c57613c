from rulesets.core import fields
from rulesets.core.attack import Attack
from rulesets.core.fields import Values
from rulesets.core.ruleset import Profile
from rulesets.core.steps import applying
from rulesets.vengis_9 import profiles
from rulesets.vengis_9.attack import Shelter, sheltered

COVER = {"heavy-cover": 4, "moderate-cover": 3, "light-cover": 2}
FACINGS = {"front": "Front", "side": "Side", "rear": "Rear"}
FACING_RULES = {
    "none": "Not used",
    "damage": "Changes damage",
    "save": "Changes the save",
    "rhino": "Toughness: Rhino",
    "land-raider": "Toughness: Land Raider",
}
# For each rule, what it changes and by how much from the front, side and rear.
FACING_EFFECTS = {
    "damage": ("damage", (-1, 0, 1)),
    "save": ("save", (1, 0, -1)),
    "rhino": ("toughness", (2, 1, 0)),
    "land-raider": ("toughness", (4, 4, 4)),
}

TARGET = Profile(
    [
        *profiles.TARGET.fields[:-1],
        fields.choice("facing_rule", "Armour facing", FACING_RULES, "none"),
        fields.choice("facing", "Shot from the", FACINGS, "front"),
        profiles.RULES,
    ],
    profiles.TARGET.presets,
)
SITUATION = fields.flags(
    "situation",
    "Situation",
    {
        "melee": "Melee",
        "light-cover": "Light cover",
        "moderate-cover": "Moderate cover",
        "heavy-cover": "Heavy cover",
        "obscured": "Obscured",
        "reinforced": "Reinforced position",
    }
    | profiles.CIRCUMSTANCES,
)


def plan(weapons: list[Values], target: Values, situation: frozenset[str]) -> Attack:
    cover = next((kind for kind in COVER if kind in situation), "")
    dug_in = "dug-in" in situation
    shelter = Shelter(
        save=applying(
            (cover, COVER.get(cover, 0), cover.replace("-", " ")),
            (cover and target["rules"] & {"monster", "vehicle"}, -1, "its size"),
            (not cover and "obscured" in situation, 1, "being obscured"),
            (dug_in, 1, "digging in"),
            ((cover or dug_in) and "reinforced" in situation, 1, "a reinforced position"),
        )
    )
    if target["facing_rule"] in FACING_EFFECTS:
        changes, amounts = FACING_EFFECTS[target["facing_rule"]]
        amount = amounts[list(FACINGS).index(target["facing"])]
        getattr(shelter, changes).extend(applying((True, amount, f"{target['facing']} armour")))
    return sheltered(weapons, target, situation, shelter)
