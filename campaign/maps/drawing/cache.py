"""Where each campaign's latest PNG and thumbnail are kept, under its primary key."""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache


def _pictures() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA_DIR / "cache" / "maps"), {"TIMEOUT": 30 * 86400})


def kept_picture(key: str, etag: str, drawing: Lock, draw: Callable[[], bytes]) -> bytes:
    """The picture with that tag. If it is not kept yet, one thread draws it and the rest wait."""
    cache = _pictures()
    kept: tuple[str, bytes] = cache.get(key, ("", b""))
    if kept[0] != etag:
        with drawing:
            kept = cache.get(key, kept)
            if kept[0] != etag:
                kept = etag, draw()
                with suppress(OSError):  # a full disk
                    cache.set(key, kept)
    return kept[1]


def thumbnail_key(campaign: int) -> str:
    return f"{campaign}-thumbnail"


def forget_pictures(campaign: int) -> None:
    _pictures().delete_many([str(campaign), thumbnail_key(campaign)])
