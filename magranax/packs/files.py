"""The pack file. It has no checksum, so that a GM may unzip it and edit `campaign.json`."""

import json
import os
import zipfile
from collections import defaultdict
from functools import partial
from typing import IO, Any

from campaign.models import Campaign
from campaign.web.files.raw import MEGABYTE, BadFile
from magranax.export import parts, rows, upgrades
from magranax.export.copying import drop_columns
from magranax.export.rows import damaged

from .checks import check_shape
from .contents import LEFT_OUT_COLUMNS, PACK_TABLES
from .pack import Pack, naming_the_damage

VERSION = 1
FIRST_EXPORT_VERSION = 2
MAX_PACK_MB = 60  # zipped or not
MAX_JSON_MB = 10
NOT_A_PACK = "This is not a pack. A pack is the .zip from a campaign’s “Share as a pack” page."


def write_pack(campaign: Campaign, out: IO[bytes]) -> None:
    """The same set-up always gives the same bytes, however far play has got."""
    tables, uploads = rows.dump(campaign, setup_only=True)
    drop_columns(tables, LEFT_OUT_COLUMNS)
    body = json.dumps({name: tables[name] for name in PACK_TABLES}, ensure_ascii=False, indent=1)
    manifest = {
        "format": parts.PACK_FORMAT,
        "version": VERSION,
        "export_version": upgrades.current_version(),
    }
    parts.write(out, manifest, body.encode(), uploads)


def read_pack(file: IO[bytes]) -> Pack:
    """Raises BadFile. The pictures are read later, so the file must stay open."""
    archive = _open(file)
    with naming_the_damage():
        version = _export_version(archive)
        tables = _json(archive, "campaign.json")
        check_shape(tables)
        tables = defaultdict(list, tables)  # a step may ask for a table of play
        upgrades.upgrade(tables, version)
    return Pack(
        {name: rows for name, rows in tables.items() if rows}, partial(parts.upload, archive)
    )


def _open(file: IO[bytes]) -> zipfile.ZipFile:
    if file.seek(0, os.SEEK_END) > MAX_PACK_MB * MEGABYTE:
        raise BadFile(f"The file is larger than {MAX_PACK_MB} MB, which is the most for a pack.")
    try:
        archive = zipfile.ZipFile(file)
    except parts.NOT_A_ZIP as error:
        file.seek(0)
        is_cut = file.read(2) == b"PK"
        raise BadFile("The pack is cut short. Get it again." if is_cut else NOT_A_PACK) from error
    if parts.unzipped_size(archive) > MAX_PACK_MB * MEGABYTE:
        raise BadFile(f"The file is larger than {MAX_PACK_MB} MB once unzipped.")
    return archive


def _export_version(archive: zipfile.ZipFile) -> int:
    """Checks the manifest, and says which version of the export the tables are in."""
    manifest = _json(archive, "manifest.json") if parts.find(archive, "manifest.json") else None
    if not isinstance(manifest, dict):
        raise BadFile(NOT_A_PACK)
    found = manifest.get("format")
    if found == parts.EXPORT_FORMAT:
        raise BadFile(
            "This is a whole campaign’s export, not a pack. Import it from the home page, and "
            "then choose “Reuse this set-up” in its GM tools."
        )
    if found != parts.PACK_FORMAT:
        raise BadFile(NOT_A_PACK)
    _version(manifest, "version", 1, VERSION)
    return _version(manifest, "export_version", FIRST_EXPORT_VERSION, upgrades.current_version())


def _version(manifest: dict[str, Any], key: str, first: int, last: int) -> int:
    version = manifest.get(key)
    if type(version) is not int or version < first:
        raise damaged(f"manifest.json has no proper “{key}”")
    if version > last:
        raise BadFile(
            f"This pack comes from a newer Magranax: its {key.replace('_', ' ')} is "
            f"{version!r:.20}, and this site reads up to {last}. Upgrade this site first."
        )
    return version


def _json(archive: zipfile.ZipFile, name: str) -> Any:
    content = parts.read(archive, name, most=MAX_JSON_MB * MEGABYTE)
    try:
        return json.loads(content)
    except UnicodeDecodeError as error:
        raise damaged(f"{name} is not saved as UTF-8") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise damaged(f"{name} is not valid JSON at {place}") from error
