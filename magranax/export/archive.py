"""The export file: a ZIP of `manifest.json`, `campaign.json` and `uploads/`."""

import hashlib
import json
import re
import zipfile
from functools import partial
from typing import IO, Any

from django.db import DataError, IntegrityError

from campaign.chronicle import sentences
from campaign.engine import paces
from campaign.engine.state.board import place_name
from campaign.journal import history, store
from campaign.journal.entries import armies_named, hexes_named
from campaign.lobby.creating import free_slug
from campaign.maps.files.rows import CODE, MAX_HEXES, MAX_WORLDS
from campaign.models import Campaign
from campaign.models.campaign import SAMPLE_SLUGS
from campaign.web.files.raw import MEGABYTE, BadFile

from . import rows, upgrades
from .copying import open_for
from .rows import Tables, damaged
from .tables import TABLES
from .tiles import check_tiles

FORMAT = "magranax-campaign"
MAX_UNZIPPED = 2000 * MEGABYTE
MAX_PART = 50 * MEGABYTE  # each is read into memory
# What values of the wrong shape raise, on their way through the models and the engine.
_DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    DataError,
    IntegrityError,
)


def export_campaign(campaign: Campaign, out: IO[bytes]) -> None:
    """The same campaign always gives the same bytes."""
    tables, uploads = rows.dump(campaign)
    body = json.dumps(tables, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()
    manifest = {
        "format": FORMAT,
        "version": upgrades.current_version(),
        "slug": campaign.slug,
        "sha256": hashlib.sha256(body).hexdigest(),
    }
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(zipfile.ZipInfo("manifest.json"), json.dumps(manifest, indent=1))
        archive.writestr(zipfile.ZipInfo("campaign.json"), body, zipfile.ZIP_DEFLATED)
        for name, upload in uploads.items():
            archive.writestr(zipfile.ZipInfo(f"uploads/{name}"), rows.read_upload(upload))


def import_campaign(file: IO[bytes], gm: Any) -> Campaign:
    """Make the campaign, with that user as a GM, or raise BadFile and leave nothing behind."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        raise BadFile("This is not a campaign's export, or it is cut short.") from error
    if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED:
        raise BadFile(f"The export is larger than {MAX_UNZIPPED // MEGABYTE:,} MB once unzipped.")
    try:
        manifest = _manifest(archive)
        version = upgrades.check_version(manifest.get("version"))
        tables = json.loads(_read(archive, "campaign.json", manifest["sha256"]))
        upgrades.upgrade(tables, version)
        _check_columns(tables)
        _check_storable(tables)
        check_tiles(tables)
        slug = _slug(manifest["slug"], gm)
        with rows.loading(tables, partial(_upload, archive), slug) as campaign:
            _check_play(campaign)
            _check_chronicle(campaign)
            open_for(campaign, gm)
    except _DAMAGE as error:
        raise damaged("its contents do not make a campaign") from error
    return campaign


def _manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    listed = _find(archive, "manifest.json")
    manifest: dict[str, Any] = json.loads(_read(archive, "manifest.json")) if listed else {}
    if manifest.get("format") != FORMAT:
        raise BadFile("This is not a campaign's export. A site's backup is opened with `restore`.")
    return manifest


def _find(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo | None:
    """In any folder: Safari unzips a download, and zipping that again adds one."""
    parts = archive.infolist()
    return next((part for part in parts if f"/{part.filename}".endswith(f"/{name}")), None)


def _read(archive: zipfile.ZipFile, name: str, sha256: str | None = None) -> bytes:
    if (found := _find(archive, name)) is None:
        raise damaged(f"{name:.100} is missing")
    if found.file_size > MAX_PART:
        raise BadFile(f"{name} is larger than {MAX_PART // MEGABYTE} MB once unzipped.")
    try:
        with archive.open(found) as part:
            content = part.read(MAX_PART)
    except Exception as error:  # each way of compressing fails in its own way
        raise damaged(f"{name} cannot be unzipped") from error
    if sha256 is not None and hashlib.sha256(content).hexdigest() != sha256:
        raise damaged(f"{name} is not as it was exported")
    return content


def _upload(archive: zipfile.ZipFile, name: str) -> bytes:
    if not (match := re.fullmatch(r"([0-9a-f]{64})\.\w{1,5}", name)):
        raise damaged("an upload is wrongly named")
    return _read(archive, f"uploads/{name}", match[1])


def _slug(wanted: str, gm: Any) -> str:
    """The old address if it is free. A sample's is for the site's admin alone to give away."""
    may_be_sample = gm is None or gm.is_superuser
    is_free = not Campaign.objects.filter(slug=wanted).exists()
    return wanted if wanted in SAMPLE_SLUGS and may_be_sample and is_free else free_slug(wanted)


def _check_columns(tables: Tables) -> None:
    if odd := sorted(tables.keys() ^ TABLES.keys()):
        raise damaged(f"the table “{odd[0]:.40}” is missing or unknown")
    for name, table in TABLES.items():
        known = {field.name for field in table.fields}
        # An export made before a column was added lacks it, and gets its default.
        needed = {f.name for f in table.fields if not (f.has_default() or f.null or f.blank)}
        for place, row in enumerate(tables[name], 1):
            if missing := needed - row.keys():
                raise damaged(f"in row {place} of {name}, “{min(missing)}” is missing")
            if unknown := row.keys() - known:
                raise BadFile(
                    f"This site knows no column “{min(unknown):.40}” in {name}. If the export "
                    "comes from a newer Magranax, upgrade this site first."
                )
    if len(tables["campaign"]) != 1:
        raise damaged("it must hold exactly one campaign")
    if not 0 < len(tables["hexes"]) <= MAX_HEXES or len(tables["worlds"]) > MAX_WORLDS:
        raise damaged(f"a map has 1 to {MAX_HEXES:,} hexes, on at most {MAX_WORLDS} worlds")


def _check_storable(tables: Tables) -> None:
    """SQLite would take values that could then be neither exported nor moved to PostgreSQL."""
    written = json.dumps(tables, ensure_ascii=False, allow_nan=False).encode()
    if rb"\u0000" in written.replace(rb"\\", b""):
        raise damaged("some text in it has a NUL character")


def _check_chronicle(campaign: Campaign) -> None:
    entries = list(campaign.entries.defer("created", "changes"))
    try:
        sentences.tell(campaign, entries)
        for event in (event for entry in entries for event in entry.events):
            # As the chronicle's search reads it.
            armies = armies_named(event)
            if event["kind"] == "order-rolled":
                armies += [roll["player"] for roll in event["rolls"]]
            hexes = hexes_named(event)
            if not all(isinstance(hex, str) for hex in hexes):
                raise ValueError("a hex is not a name")
            if not all(isinstance(army, int) for army in armies):
                raise ValueError("a player is not a number")
    except _DAMAGE as error:
        raise damaged("an entry has an event that cannot be read") from error


def _check_play(campaign: Campaign) -> None:
    for code, world, *place in campaign.hexes.values_list("code", "world__code", "row", "column"):
        if code != f"{world}-{place_name(*place)}" or not CODE.fullmatch(world):
            raise damaged(f"the name {code} is not that of its place")
    game = store.load(campaign)
    attacks = [store.attack_of(row) for row in campaign.attacks.all()]
    named = {hex.owner for hex in game.board.hexes.values() if hex.owner is not None}
    if named.union(game.queue, *(attack.sides for attack in attacks)) - game.armies.keys():
        raise damaged("it names a player who has no seat")
    if campaign.started and not campaign.ended:
        try:
            paces.of(game).step(game)
        except LookupError as error:
            raise damaged("play is in a step that does not exist") from error
    if mismatches := history.mismatches(campaign):
        raise damaged(f"its history does not add up: {mismatches[0]:.200}")
