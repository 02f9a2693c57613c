"""The ZIP that an export and a pack both are: `manifest.json`, `campaign.json` and `uploads/`."""

import hashlib
import json
import re
import zipfile
from typing import IO, Any

from campaign.web.files.raw import MEGABYTE, BadFile

from .rows import Uploads, damaged, read_upload

EXPORT_FORMAT, PACK_FORMAT = "magranax-campaign", "magranax-pack"
MAX_PART = 50 * MEGABYTE  # each is read into memory
NOT_A_ZIP = (zipfile.BadZipFile, NotImplementedError, ValueError, OSError)


def write(out: IO[bytes], manifest: dict[str, Any], body: bytes, uploads: Uploads) -> None:
    """The same contents always give the same bytes."""
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(zipfile.ZipInfo("manifest.json"), json.dumps(manifest, indent=1))
        archive.writestr(zipfile.ZipInfo("campaign.json"), body, zipfile.ZIP_DEFLATED)
        for name, upload in uploads.items():
            archive.writestr(zipfile.ZipInfo(f"uploads/{name}"), read_upload(upload))


def unzipped_size(archive: zipfile.ZipFile) -> int:
    return sum(part.file_size for part in archive.infolist())


def find(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo | None:
    """In any folder: Safari unzips a download, and zipping that again adds one."""
    parts = archive.infolist()
    return next((part for part in parts if f"/{part.filename}".endswith(f"/{name}")), None)


def read(
    archive: zipfile.ZipFile, name: str, sha256: str | None = None, most: int = MAX_PART
) -> bytes:
    if (found := find(archive, name)) is None:
        raise damaged(f"{name:.100} is missing")
    if found.file_size > most:
        raise BadFile(f"{name} is larger than {most // MEGABYTE} MB once unzipped.")
    try:
        with archive.open(found) as part:
            content = part.read(most)
    except Exception as error:  # each way of compressing fails in its own way
        raise damaged(f"{name} cannot be unzipped") from error
    if sha256 is not None and hashlib.sha256(content).hexdigest() != sha256:
        raise damaged(f"{name} is not as it was exported")
    return content


def upload(archive: zipfile.ZipFile, name: str) -> bytes:
    if not (match := re.fullmatch(r"([0-9a-f]{64})\.\w{1,5}", name)):
        raise damaged("an upload is wrongly named")
    return read(archive, f"uploads/{name}", match[1])
