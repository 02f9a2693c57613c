"""The backup file: a ZIP whose manifest lists every other member with its SHA-256."""

import errno
import hashlib
import json
import lzma
import shutil
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import IO

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

FORMAT = "magranax-backup"
VERSION = 1
MANIFEST = "manifest.json"
DATABASE = "database.sqlite3"
KEY = "secret-key"
UPLOADS = "uploads"

# What zipfile raises depends on which bytes are wrong.
UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class BackupError(CommandError):
    """A refusal, worded for the host."""


def write(target: IO[bytes], files: Iterable[tuple[str, Path]]) -> None:
    sums = {}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, path in files:
            try:
                source = path.open("rb")
            except FileNotFoundError:
                if name in (DATABASE, KEY):
                    raise
                continue  # Its owner has just deleted it.
            with source, archive.open(name, "w", force_zip64=True) as member:
                sums[name] = copy(source, member)
        made = timezone.now().isoformat(timespec="seconds")
        manifest = {"format": FORMAT, "version": VERSION, "made": made, "files": sums}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))


def unpack(source: IO[bytes], folder: Path) -> None:
    try:
        with zipfile.ZipFile(source) as archive:
            files = read_manifest(archive)
            if missing := sorted({DATABASE, KEY, *files} - (set(archive.namelist()) & set(files))):
                raise BackupError(f"The backup is damaged: {missing[0]} is missing.")
            size = sum(archive.getinfo(name).file_size for name in files)
            if size > shutil.disk_usage(folder).free:
                raise BackupError(
                    f"The backup needs {size // 2**20} MB free in {settings.DATA_DIR}."
                )
            for name, expected in files.items():
                path = place(folder, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(name) as member, path.open("wb") as target:
                    if copy(member, target) != expected:
                        raise BackupError(f"The backup is damaged: {name} has changed.")
    except (OSError, *UNREADABLE) as error:
        # A bad bzip2 stream or offset is an OSError too. Any other is the disk's fault.
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
            raise
        raise BackupError(f"The file is damaged, or is not a Magranax backup: {error}.") from error


def is_a_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return bool(read_manifest(archive))
    except (BackupError, OSError, *UNREADABLE):
        return False


def read_manifest(archive: zipfile.ZipFile) -> dict[str, str]:
    manifest = json.loads(archive.read(MANIFEST)) if MANIFEST in archive.namelist() else None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise BackupError(
            "The file is not a Magranax backup. A campaign's export goes to import_campaign."
        )
    if manifest.get("version") not in range(1, VERSION + 1):
        raise BackupError(
            f"The backup is in format {manifest.get('version')!r}, and this Magranax reads up "
            f"to format {VERSION}. Upgrade Magranax first."
        )
    files = manifest.get("files")
    if not isinstance(files, dict):
        raise BackupError("The backup is damaged: its manifest lists no files.")
    return files


def place(folder: Path, name: str) -> Path:
    path = folder.joinpath(*PurePosixPath(name).parts).resolve()
    if name not in (DATABASE, KEY) and (folder / UPLOADS).resolve() not in path.parents:
        raise BackupError(f"The backup is damaged: {name} does not belong in one.")
    return path


def copy(source: IO[bytes], target: IO[bytes]) -> str:
    digest = hashlib.sha256()
    while chunk := source.read(2**20):
        digest.update(chunk)
        target.write(chunk)
    return digest.hexdigest()
