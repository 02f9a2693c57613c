"""Backups: one file with the data, the uploads and the key, from either database into either."""

from magranax.backup.archive import BackupError
from magranax.backup.restoring import restore
from magranax.backup.saving import back_up, back_up_before

__all__ = ["BackupError", "back_up", "back_up_before", "restore"]
