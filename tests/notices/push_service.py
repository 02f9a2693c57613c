"""A push service on loopback, and the browsers behind it, written from RFC 8291 and RFC 8292."""

import hmac
import json
import os
import re
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


class Browser:
    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": endpoint,
            "p256dh": encoded(self.public),
            "auth": encoded(self.auth),
        }
        self.pushes, self.answers = [], []

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        assert body[20] == 65 and len(body) <= 4096
        shared = self.key.exchange(ec.ECDH(), point(sender))
        secret = hkdf(self.auth, shared, b"WebPush: info\0" + self.public + sender, 32)
        key = hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
        plain = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])

    @property
    def titles(self):
        return [push.title for push in self.pushes]


def signer_of(authorization):
    """The key that signed the request, and what it claims."""
    signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+), k=(.+)", authorization).groups()
    halves = (int.from_bytes(decoded(signature)[start : start + 32]) for start in (0, 32))
    point(decoded(key)).verify(
        encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    return {"key": key, "claims": json.loads(decoded(signed.split(".")[1]))}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        browser = self.server.browsers[self.path]
        status = browser.answers.pop(0) if browser.answers else 201
        if status == 201:
            said = browser.decrypt(body) | signer_of(self.headers["Authorization"])
            browser.pushes.append(SimpleNamespace(headers=self.headers, **said))
        self.send_response(status)
        self.send_header("Location", self.path)
        if status == 429:
            self.send_header("Retry-After", "120")
        self.end_headers()

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.browsers, self.prefix = {}, f"http://127.0.0.1:{self.server_port}/push/"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def new_browser(self):
        number = len(self.browsers)
        browser = self.browsers[f"/push/{number}"] = Browser(f"{self.prefix}{number}")
        return browser

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
