"""The fields of a weapon, a target and the situation."""

from rulesets.core import classic, fields, limits
from rulesets.core.ruleset import Profile
from rulesets.core.steps import REROLLS
from rulesets.vengis_9 import codex

WEAPON_RULES = {
    "bolt": "Bolt weapon",
    "rapid-fire": "Rapid fire",
    "chainsword": "Chainsword",
    "melta": "Melta",
    "flamer": "Flamer",
    "plasma": "Plasma",
    "poison": "Poison",
    "psychic": "Psychic power",
    "power-weapon": "Power weapon",
    "unwieldy": "Unwieldy",
    "dazing": "Those it wounds strike last",
    "strikes-last": "Strikes last",
    "paired": "A pair of claws",
    "daemonbane": "Daemonbane",
    "khaines-wrath": "Khaine's Wrath",
}
WIELDER_RULES = {
    "shock-assault": "Shock Assault",
    "berserk-charge": "Berserk Charge",
    "bolter-discipline": "Bolter Discipline",
    "steady-platform": "Terminator, biker or walker",
    "acute-senses": "Acute Senses",
    "hated-enemy": "Hated Enemy",
    "ancient-doom": "Ancient Doom",
    "assured-destruction": "Assured Destruction",
    "crack-shot": "Crack Shot",
    "burning-fist": "Burning Fist",
}
TARGET_RULES = {
    "know-no-fear": "Know No Fear",
    "wolf-standard": "Wolf Standard",
    "fearless": "Fearless",
    "iron-body": "Iron Body",
    "molten-body": "Molten Body",
    "ancient-doom": "Ancient Doom",
    "dragon-armour": "Dragon armour",
    "terminator-armour": "Terminator armour",
    "monster": "Monster",
    "vehicle": "Vehicle",
    "daemon": "Daemon",
    "slaanesh": "Slaanesh",
    "thousand-sons": "Thousand Sons",
    "invisible": "Invisible",
}
CIRCUMSTANCES = {
    "dug-in": "Dug in",
    "half-range": "Half range",
    "overwatch": "Overwatch",
    "defensive-fire": "Defensive fire",
    "stationary": "Attacker stood still",
    "charging": "Attacker charged",
    "charged": "Attacker was charged",
    "sweep": "Sweep",
    "within-12": 'Within 12"',
    "near-slaanesh": 'Target within 3" of Slaanesh',
}

WEAPON = Profile(
    [
        classic.NAME,
        classic.MODELS,
        classic.ATTACKS,
        fields.number("skill", "Hits on", 2, 6, 3, hint="BS or WS"),
        classic.STRENGTH,
        fields.number("ap", "AP", -10, 0, 0),
        classic.DAMAGE,
        classic.USER_STRENGTH,
        fields.flags("rules", "Rules", WEAPON_RULES | REROLLS | WIELDER_RULES),
    ],
    codex.WEAPON_PRESETS,
)
DEFENCE = [
    classic.TOUGHNESS,
    classic.WOUNDS,
    classic.SAVE,
    classic.INVULNERABLE,
    fields.number("leader_wounds", "Leader's W", 1, limits.WOUNDS, None, hint="the same"),
]
RULES = fields.flags("rules", "Rules", TARGET_RULES)
TARGET = Profile(
    [classic.NAME, classic.MODELS, *DEFENCE, classic.LEADERSHIP, RULES], codex.TARGET_PRESETS
)
SITUATION = fields.flags(
    "situation", "Situation", {"melee": "Melee"} | classic.COVER | CIRCUMSTANCES
)
