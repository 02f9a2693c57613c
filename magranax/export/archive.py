"""The export file: a ZIP of `manifest.json`, `campaign.json` and `uploads/`."""

import hashlib
import json
import zipfile
from functools import partial
from typing import IO, Any

from campaign.lobby.creating import free_slug
from campaign.models import Campaign
from campaign.models.campaign import SAMPLE_SLUGS
from campaign.web.files.raw import MEGABYTE, BadFile

from . import parts, rows, upgrades
from .checks import DAMAGE, check_chronicle, check_play, check_tables
from .copying import open_for
from .loading import loading
from .rows import damaged

MAX_UNZIPPED = 2000 * MEGABYTE


def export_campaign(campaign: Campaign, out: IO[bytes]) -> None:
    """The same campaign always gives the same bytes."""
    tables, uploads = rows.dump(campaign)
    body = json.dumps(tables, ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode()
    manifest = {
        "format": parts.EXPORT_FORMAT,
        "version": upgrades.current_version(),
        "slug": campaign.slug,
        "sha256": hashlib.sha256(body).hexdigest(),
    }
    parts.write(out, manifest, body, uploads)


def import_campaign(file: IO[bytes], gm: Any) -> Campaign:
    """Make the campaign, with that user as a GM, or raise BadFile and leave nothing behind."""
    try:
        archive = zipfile.ZipFile(file)
    except parts.NOT_A_ZIP as error:
        raise BadFile("This is not a campaign's export, or it is cut short.") from error
    if parts.unzipped_size(archive) > MAX_UNZIPPED:
        raise BadFile(f"The export is larger than {MAX_UNZIPPED // MEGABYTE:,} MB once unzipped.")
    try:
        manifest = _manifest(archive)
        version = upgrades.check_version(manifest.get("version"))
        tables = json.loads(parts.read(archive, "campaign.json", manifest["sha256"]))
        upgrades.upgrade(tables, version)
        check_tables(tables)
        slug = _slug(manifest["slug"], gm)
        read = partial(parts.upload, archive)
        with loading(tables, read, slug, check_play, check_chronicle) as campaign:
            open_for(campaign, gm)
    except DAMAGE as error:
        raise damaged("its contents do not make a campaign") from error
    return campaign


def _manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    listed = parts.find(archive, "manifest.json")
    manifest: dict[str, Any] = json.loads(parts.read(archive, "manifest.json")) if listed else {}
    if manifest.get("format") == parts.PACK_FORMAT:
        raise BadFile(
            "This is a pack. To use it, start a campaign and choose “A pack from a file”."
        )
    if manifest.get("format") != parts.EXPORT_FORMAT:
        raise BadFile("This is not a campaign's export. A site's backup is opened with `restore`.")
    return manifest


def _slug(wanted: str, gm: Any) -> str:
    """The old address if it is free. A sample's is for the site's admin alone to give away."""
    may_be_sample = gm is None or gm.is_superuser
    is_free = not Campaign.objects.filter(slug=wanted).exists()
    return wanted if wanted in SAMPLE_SLUGS and may_be_sample and is_free else free_slug(wanted)
