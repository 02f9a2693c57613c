import json
import ssl
import subprocess
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user_model

from campaign.notices import chat_sender


@pytest.fixture
def mailed(war, settings, mailoutbox):
    """The mailbox of a site with a mail server, where everyone has given an address."""
    settings.MAIL_CONFIGURED = True
    for user in get_user_model().objects.all():
        user.email = f"{user.username}@club.test"
        user.save()
    war.campaign.waiting.update(to_mail=False)
    return mailoutbox


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """A self-signed one for loopback: its file, and the context with which a server shows it."""
    folder = tmp_path_factory.mktemp("certificate")
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
        "-subj /CN=club -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return SimpleNamespace(file=str(folder / "cert.pem"), context=context)


class Chat(BaseHTTPRequestHandler):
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


@pytest.fixture
def chat(war, time, settings):
    """A stand-in for Discord on loopback, connected to the campaign."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Chat)
    server.posts, server.answers = [], []
    settings.WEBHOOK_PREFIXES = [f"http://127.0.0.1:{server.server_port}/hooks/"]
    server.address = f"{settings.WEBHOOK_PREFIXES[0]}1/s3cret-token"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    chat_sender.connect(war.campaign, server.address)
    time.passes()
    server.posts.clear()
    yield server
    server.shutdown()
    server.server_close()
