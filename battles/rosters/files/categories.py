"""What a list's own word for a kind of unit tells: a role, a species, or that it is no unit."""

import re

from campaign.engine.state.factions import Role, Species
from campaign.web.files.text import fold


def _key(category: str) -> str:
    """“Core Units”, “CORE” and “Core (25%+)” have one key."""
    word = fold(re.split(r"[(\[]", category)[0])
    return re.sub(r"(?<=.)(units?|choices?)$", "", word).removesuffix("s")


def _keys(categories: str) -> set[str]:
    return {_key(category) for category in categories.split(",")}


_TRANSPORTS = (
    "Transport, Dedicated Transport, Transports assignés, Transport assigné, "
    "Angeschlossene Transporter, Transportes asignados, Trasporti apposito"
)
_CATEGORIES = {
    Role.PRIMARY_HQ: "Primary HQ, HQ, Headquarters, Character, Char, Named Character, Epic Hero, "
    "Epic Heroes, Warlord, General, Lord, Leader, Primarch, Regimental Leader, Command, "
    "High Command, Attached Characters, Unattached Characters, Hero of Legend, Hero of Valour, "
    "QG, Personnage, Héros épique, Charaktermodell, Charaktermodelle, Personaje, Personaggi",
    Role.SECONDARY_HQ: "Secondary HQ, Hero, Heroes, Hero of Fortitude, Minor Hero",
    Role.ELITES: "Elites, Special",
    Role.BASIC: "Basic, Troops, Battleline, Core, Ligne, Troupes, Linientruppen, Línea de batalla, "
    "Linea di battaglia",
    Role.SUPPORT: "Support, Heavy Support, Heavy, Vehicle, Flyer, Lord of War, Lords of War, "
    f"Fortification, Rare, Véhicule, Soutien, {_TRANSPORTS}",
}
_ROLES = {key: role for role, categories in _CATEGORIES.items() for key in _keys(categories)}
# The force lists split these up, so each is asked about.
_WITHOUT_ROLE = _keys(
    "Fast Attack, Infantry, Cavalry, Mounted, Beast, Monster, Behemoth, Artillery, Allies, Other, "
    "Other Datasheets, Auxiliary, Regiment, General's Regiment"
)
_SOULLESS = _keys(f"Vehicle, Véhicule, Fortification, Daemon, {_TRANSPORTS}")
_NOT_UNITS = _keys(
    "Configuration, Army Composition, Game Options, Stratagems, Terrain, Faction Terrain, Scenery, "
    "Manifestations, Endless Spells, Endless Spells & Invocations, Core Battalions, "
    "Terrain de faction, Fraktionsgelände"
)


def role_of(category: str) -> Role | None:
    return _ROLES.get(_key(category))


def species_of(*categories: str) -> Species | None:
    """The species that these categories imply, or None if they imply none."""
    return Species.SOULLESS if any(_key(each) in _SOULLESS for each in categories) else None


def holds_no_units(category: str) -> bool:
    return _key(category) in _NOT_UNITS


def is_category(words: str) -> bool:
    return any(_key(words) in known for known in (_ROLES, _WITHOUT_ROLE, _NOT_UNITS))
