"""Where each campaign's latest PNG and thumbnail are kept, under its primary key."""

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache


def kept_pictures() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA_DIR / "cache" / "maps"), {"TIMEOUT": 30 * 86400})


def thumbnail_key(campaign: int) -> str:
    return f"{campaign}-thumbnail"


def forget_pictures(campaign: int) -> None:
    kept_pictures().delete_many([str(campaign), thumbnail_key(campaign)])
