"""Dropping connections whose other end has gone, such as a phone that left the Wi-Fi mid-upload.

Until it is dropped, such an upload holds one of the server's few threads.
"""

import os
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

IDLE_SECONDS = 30
PROBE_SECONDS = 10
PROBES = 3


def probe_silent_peers(port: int) -> None:
    """Granian has no option for it, but connections inherit it from the socket that listens."""
    if sys.platform == "linux":
        while not (listener := _listener(port)):
            time.sleep(0.1)
        with listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, IDLE_SECONDS)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, PROBE_SECONDS)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, PROBES)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)


def _listener(port: int) -> socket.socket | None:
    for file in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            if not file.is_socket():
                continue
            found = socket.socket(fileno=os.dup(int(file.name)))
            listens = found.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN)
            if listens and found.getsockname()[1:2] == (port,):
                return found
            found.close()
    return None
