"""What every command does before it uses the site: take its lock, and tidy up after a kill."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

from magranax.backup import replacing

from . import data_folder, locks, uploads


@contextmanager
def open_site(*, alone: bool = False) -> Iterator[bool]:
    """Yields whether a restore that had been cut short was finished just now."""
    with ExitStack() as held:
        with locks.in_turn():
            if locks.is_idle():
                remove_scratch_folders()
                uploads.abandon_unsaved()
            held.enter_context(locks.alone() if alone else locks.with_others())
            if finished := replacing.is_unfinished():
                print("Finishing a restore that was cut short...", file=sys.stderr)
                replacing.finish()
            # Here, or two servers that start together would each make a key.
            data_folder.secret_key(settings.DATA_DIR)
        yield finished


def remove_scratch_folders() -> None:
    for pattern in ("tmp-restore-*", "tmp-backup-*"):
        for folder in settings.DATA_DIR.glob(pattern):
            shutil.rmtree(folder, ignore_errors=True)
