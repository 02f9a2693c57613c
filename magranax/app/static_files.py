"""Our scripts, styles and fonts. The settings import this, so it cannot use them."""

import hashlib
from importlib import metadata
from pathlib import Path

LIBRARIES = ("django", "django-htmx")  # whose static files are served beside ours


def names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.suffix in (".css", ".js", ".svg", ".woff2"))
    return sorted(path.relative_to(folder).as_posix() for path in files if path.is_file())


def fingerprint(folder: Path) -> str:
    """Changes when any of the files does."""
    digest = hashlib.sha256(repr([metadata.version(name) for name in LIBRARIES]).encode())
    for name in names(folder):
        digest.update(name.encode() + (folder / name).read_bytes())
    return digest.hexdigest()[:10]
