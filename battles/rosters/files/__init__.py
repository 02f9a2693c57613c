"""Reading the army list that a player already has. The contents decide the format."""

import re

from campaign.web.files.raw import MEGABYTE, BadFile, check_size, decode, is_zip, open_zip

from .army_list import ArmyList, Listed
from .battlescribe import read_tree
from .spreadsheet import is_table, read_spreadsheet
from .text import read_text
from .trees import from_json, from_xml

__all__ = ["MAX_BYTES", "ArmyList", "BadFile", "Listed", "read_army_list"]

MAX_BYTES = 20 * MEGABYTE


def read_army_list(data: bytes) -> ArmyList:
    check_size(data, MAX_BYTES)
    if is_zip(data):
        if (roster := _roster_in_zip(data)) is None:
            return read_spreadsheet(data)
        return read_tree(from_xml(decode(roster).lstrip()))
    notes: list[str] = []
    text = decode(data, notes)
    if re.match(r"\s*<[\w?!]", text):
        return read_tree(from_xml(text.lstrip()))
    if re.match(r"\s*{", text):
        return read_tree(from_json(text.lstrip()))
    if is_table(text):
        return read_spreadsheet(data)
    found = read_text(text)
    found.notes += notes
    return found


def _roster_in_zip(data: bytes) -> bytes | None:
    """The roster file inside a ZIP, or None if the ZIP is an .xlsx spreadsheet."""
    archive = open_zip(data, MAX_BYTES)
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    if any(name.startswith("xl/") for name in names):
        return None
    rosters = [name for name in names if name.lower().endswith(".ros")] or names
    if len(rosters) != 1:
        raise BadFile("This is not a .rosz, which holds one .ros file, or an .xlsx spreadsheet.")
    try:
        with archive.open(rosters[0]) as part:
            return part.read(MAX_BYTES)
    except Exception as error:  # each way of compressing fails in its own way
        raise BadFile("The file is damaged or cut short: it cannot be unzipped.") from error
