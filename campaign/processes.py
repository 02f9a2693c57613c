"""Child processes that never outlive their parent."""

import multiprocessing
import os
import threading


def end_with_parent() -> None:
    """Call it in the child. A parent that is killed gets no chance to end its children."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
