"""A relay between a phone and the site, on loopback, whose connections can be cut or left hanging.

Playwright's own offline mode does not hold across pages that a service worker serves.
"""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 3\r\nConnection: close\r\n\r\n502"


def _copy(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


class _Relay(BaseRequestHandler):
    def handle(self):
        self.server.connections.append(self.request)
        if self.server.state == "hanging":
            with suppress(OSError):
                while self.request.recv(65536):
                    pass
        elif self.server.state == "site down":
            with suppress(OSError):
                self.request.recv(65536)
                self.request.sendall(BAD_GATEWAY)
        elif self.server.state == "good":
            with socket.create_connection(("127.0.0.1", self.server.site_port)) as site:
                threading.Thread(target=_copy, args=[site, self.request], daemon=True).start()
                _copy(self.request, site)


class Reception(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site_port, self.state, self.connections = site_port, "good", []
        self.url = f"http://localhost:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def becomes(self, state):
        """One of good, cut, hanging and site down, in which a proxy answers for the site."""
        self.state = state
        while self.connections:
            _hang_up(self.connections.pop())

    def __exit__(self, *error):
        self.becomes("cut")
        self.shutdown()
        self.server_close()
