"""Backups: one file with the data, the uploads and the key, from either database into either."""

from .archive import BackupError
from .restoring import restore
from .saving import back_up, back_up_before

__all__ = ["BackupError", "back_up", "back_up_before", "restore"]
