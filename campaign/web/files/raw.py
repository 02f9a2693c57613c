"""A file's bytes: their size, their encoding, unzipping them, and the error for a bad file."""

import io
import re
import zipfile

import chardet

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class BadFile(Exception):
    """A file that cannot be used, with everything that is wrong with it."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


def check_size(data: bytes, limit: int = MAX_BYTES) -> None:
    if len(data) > limit:
        raise BadFile(f"The file is larger than {limit // MEGABYTE} MB.")
    if not data.strip():
        raise BadFile("The file is empty.")


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def open_zip(data: bytes, limit: int = MAX_BYTES) -> zipfile.ZipFile:
    """zipfile never unpacks more than an entry declares, so the declared sizes are a true bound."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise BadFile("The file is damaged or cut short: it cannot be unzipped.") from error
    if sum(entry.file_size for entry in archive.infolist()) > limit:
        raise BadFile(f"The file is larger than {limit // MEGABYTE} MB once unzipped.")
    return archive


def decode(data: bytes, notes: list[str] | None = None) -> str:
    """The file's text. `notes` is told when the encoding is a guess."""
    unpadded = data.rstrip(b"\0\x1a")  # old programs end a file with these
    encoding = chardet.detect(
        unpadded, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )["encoding"]
    if encoding is None:
        raise BadFile(
            "This is not a text file or an .xlsx spreadsheet. "
            "If it is an old or password-protected Excel file, save it as .xlsx or CSV."
        )
    if encoding == "cp1252" and notes is not None:
        notes.append(
            "The file is not UTF-8, so it was read as Western European (Windows-1252). "
            "If a name looks wrong, save the file as UTF-8."
        )
    try:
        text = data.decode(encoding, "replace" if encoding == "cp1252" else "strict")
    except UnicodeDecodeError as error:
        raise BadFile("Some of the file's text cannot be read. Save it again as UTF-8.") from error
    return re.sub("[\0\x1a\ufeff]", "", text)
