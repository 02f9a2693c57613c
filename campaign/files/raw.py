"""A file's bytes: their size, their encoding, unzipping them, and the error for a bad file."""

import codecs
import io
import zipfile

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE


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
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile("This is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise BadFile("The file's text is damaged. Save it again as UTF-8.") from error
        text = data.decode("cp1252", "replace")
        if notes is not None:
            notes.append(
                "The file is not UTF-8, so it was read as Western European (Windows-1252). "
                "If a name looks wrong, save the file as UTF-8."
            )
    text = text.rstrip("\0\x1a").replace("\ufeff", "")
    if "\0" in text:
        raise BadFile("This is not a text file or an .xlsx spreadsheet.")
    return text


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    start = data[:200]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return "utf-8"
