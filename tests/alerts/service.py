"""A push service on loopback. It checks each request as a real one would, and decrypts it as the browser would.

The checks are written from RFC 8291 and RFC 8292, without the libraries that the site sends with.
"""

import json
import os
import re
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.servers import wait_for


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "===")


def noon_zone():
    """A zone in which it is now the middle of the day, when alerts do not wait."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"


def _point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _derive(salt, secret, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Received(NamedTuple):
    payload: dict
    headers: dict
    at: float


class Phone:
    """One subscription. `answers` are the statuses to give next, before the usual 201."""

    def __init__(self, service, site_key):
        self.site_key, self.received, self.answers = site_key, [], []
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path = f"/push/{encoded(os.urandom(12))}"
        self.fields = {
            "endpoint": service.url + self.path,
            "p256dh": encoded(self._public),
            "auth": encoded(self._secret),
        }

    @property
    def messages(self):
        return [each.payload["message"] for each in self.received]

    def wait(self, count=1, seconds=60):
        wait_for(lambda: len(self.received) >= count, "a push", seconds)
        return self.received[count - 1].payload

    def decrypt(self, body):
        salt, theirs, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _point(theirs))
        material = _derive(self._secret, shared, b"WebPush: info\0" + self._public + theirs, 32)
        key = _derive(salt, material, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(salt, material, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        service, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        service.requests[self.path] += 1
        service.open.wait(60)
        time.sleep(service.delay)
        phone = service.phones.get(self.path)
        status = (phone.answers.pop(0) if phone.answers else 201) if phone else 404
        if status == 201:
            try:
                self._check(phone, body)
                phone.received.append(Received(phone.decrypt(body), dict(self.headers), time.perf_counter()))
            except Exception as error:
                service.faults.append(repr(error))
                status = 400
        self.send_response(status)
        self.send_header("Location", f"{service.url}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _check(self, phone, body):
        token, key = re.fullmatch(r"vapid t=([^,]+), ?k=(.+)", self.headers["Authorization"]).groups()
        assert key == phone.site_key
        signed, _dot, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
        _point(decoded(key)).verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.server.url
        assert claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert self.headers["Content-Encoding"] == "aes128gcm"
        assert int(self.headers["TTL"]) >= 0
        assert re.fullmatch(r"[\w-]{1,32}", self.headers["Topic"])
        assert len(body) < 3000

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    """Clear `open` to make it hang."""

    request_queue_size = 128

    def __init__(self, delay=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.delay = f"http://127.0.0.1:{self.server_port}", delay
        self.phones, self.faults, self.requests, self.open = {}, [], defaultdict(int), threading.Event()
        self.open.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []

    def handle_error(self, *_):
        """A site that was killed has hung up."""

    def phone(self, site_key):
        phone = Phone(self, site_key)
        self.phones[phone.path] = phone
        return phone

    def subscribe(self, visitor):
        """As a browser does, for a `Visitor` of a real server."""
        visitor.keep_cookie("zone", noon_zone())
        phone = self.phone(visitor.post("/alerts/key/").json()["key"])
        assert visitor.post("/alerts/on/", **phone.fields).status == 200
        return phone
