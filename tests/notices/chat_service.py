"""A stand-in for Discord on loopback."""

import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, png = self.rfile.read(int(self.headers["Content-Length"])), None
        kind = self.headers["Content-Type"]
        if kind.startswith("multipart/form-data"):
            form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
            parts = {
                part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
                for part in form.get_payload()
            }
            body, png = parts["payload_json"], parts["files[0]"]
        self.server.posts.append(
            SimpleNamespace(path=self.path, headers=self.headers, png=png, **json.loads(body))
        )
        status, answer = self.server.answers.pop(0) if self.server.answers else (200, {})
        self.send_response(status)
        self.send_header("Location", "/hooks/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *args):
        pass


class ChatService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts, self.answers = [], []
        self.prefix = f"http://127.0.0.1:{self.server_port}/hooks/"
        self.address = f"{self.prefix}1/s3cret-token"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
