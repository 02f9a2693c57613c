"""Bringing an old export up to the present format, one version at a time."""

from collections.abc import Callable

from campaign.migrations import _release_1
from campaign.web.files.raw import BadFile

from .rows import Tables


def _to_version_2(tables: Tables) -> None:
    tables["resizings"] = []
    tables["missions"] = []
    tables["world_pictures"], tables["army_emblems"] = [], []
    for faction in tables["factions"]:
        if emblem := _release_1.EMBLEMS.get(faction["slug"]):
            faction["emblem"] = emblem
    tables["tile_kinds"] = _release_1.tile_kinds()
    tables["calendars"], tables["nights"], tables["attendance"] = [], [], []
    tables["armies"] = tables.pop("players")
    for table, old, new in [
        ("campaign", "last_player", "last_army"),
        ("entries", "seat", "army_number"),
        ("units", "player", "army"),
        ("battle_rosters", "player", "army"),
    ]:
        for row in tables[table]:
            row[new] = row.pop(old)
    _add_appraisals(tables)
    _mark_borrowed_units(tables)
    _put_members_in_armies(tables)


def _put_members_in_armies(tables: Tables) -> None:
    """In version 1, each army pointed to its one player."""
    members = dict(enumerate(tables["members"], 1))
    for place, army in enumerate(tables["armies"], 1):
        if (member := army.pop("member")) is not None:
            members[member].update(army=place, is_captain=True)


def _mark_borrowed_units(tables: Tables) -> None:
    """In version 1, a unit was borrowed if it fought for another army."""
    units, rosters = (dict(enumerate(tables[name], 1)) for name in ("units", "battle_rosters"))
    for row in tables["fieldings"]:
        row["borrowed"] = units[row["unit"]]["army"] != rosters[row["roster"]]["army"]


def _add_appraisals(tables: Tables) -> None:
    """Version 1 had no appraisals. Each army's row held its part in the latest."""
    places = {}
    for place, army in enumerate(tables["armies"], 1):
        places[army["number"]] = place
        for column in _release_1.NO_PART:
            del army[column]
    tables["appraisals"], tables["appraisal_parts"] = [], []
    for place, (number, record) in enumerate(_release_1.appraisals(tables["entries"]).items(), 1):
        for army, part in record.pop("parts").items():
            tables["appraisal_parts"].append(part | {"appraisal": place, "army": places[army]})
        tables["appraisals"].append(record | {"number": number})


# The first step takes version 1 to version 2, and so on. Each changes the tables in place, as its
# migration changed the database. A new column with a default needs no step. A released step is
# never edited, and calls no code that a later version may change.
STEPS: list[Callable[[Tables], None]] = [_to_version_2]


def current_version() -> int:
    return len(STEPS) + 1


def check_version(version: object) -> int:
    if type(version) is not int or not 1 <= version <= current_version():
        raise BadFile(
            f"This export is of version {version!r:.20}, and this site reads up to version "
            f"{current_version()}. If it comes from a newer Magranax, upgrade this site first."
        )
    return version


def upgrade(tables: Tables, version: int) -> None:
    for step in STEPS[version - 1 :]:
        step(tables)
