"""Where each campaign's latest PNG is kept, under its primary key."""

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache


def kept_pictures() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA_DIR / "cache" / "maps"), {"TIMEOUT": 30 * 86400})
