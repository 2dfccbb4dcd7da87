"""Web Push itself: which services we talk to, and handing one message to one of them."""

import logging
import re
import time
from base64 import urlsafe_b64encode
from enum import StrEnum
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import urllib3
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from lobby.models import Device, PushKey

logger = logging.getLogger(__name__)

AT_ONCE = 32  # requests to one service, from one process

# An endpoint comes from a stranger, so anything else could aim our requests at the host's own network.
_SERVICES = {
    "google": r"(fcm\.googleapis|jmt17\.google)\.com",
    "mozilla": r"updates\.push\.services\.mozilla\.com",
    "apple": r"[a-z0-9-]+\.push\.apple\.com",
    "microsoft": r"[a-z0-9-]+\.notify\.windows\.com",
}
_HOUR = 3600

_http = urllib3.PoolManager(num_pools=30, maxsize=AT_ONCE, retries=False, timeout=urllib3.Timeout(connect=5, read=10))


class Outcome(StrEnum):
    SENT = "sent"
    GONE = "gone"  # the subscription has ended for good
    LATER = "later"
    REFUSED = "refused"


class Message(NamedTuple):
    payload: bytes
    topic: str  # while the phone is off, the service keeps only the latest of a topic
    seconds: int  # for how long it keeps it


def service_of(endpoint: str) -> str | None:
    """The name of the known push service that an endpoint is at."""
    origins = {name: f"https://{host}" for name, host in _SERVICES.items()}
    origins |= {origin: re.escape(origin) for origin in settings.TEST_PUSH_SERVICES}
    return next((name for name, origin in origins.items() if re.fullmatch(f"{origin}/[!-~]+", endpoint)), None)


def site_key() -> str:
    """The private key, in PEM. It is made the first time that a device asks for alerts."""
    return (PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_key()})[0]).pem


def public_key(pem: str) -> str:
    point = Vapid.from_pem(pem.encode()).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def send(device: Device, message: Message, pem: str) -> Outcome:
    """It touches no database, so any number of threads may wait here."""
    if not service_of(device.endpoint):
        return Outcome.GONE
    keys = {"dh": bytes(device.public_key), "auth_secret": bytes(device.secret)}
    body = http_ece.encrypt(message.payload, private_key=ec.generate_private_key(ec.SECP256R1()), **keys)
    address = urlsplit(device.endpoint)
    headers = {
        "Authorization": _authorization(pem, f"{address.scheme}://{address.netloc}", int(time.time() // _HOUR)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(message.seconds),
        "Topic": sha256(message.topic.encode()).hexdigest()[:32],
        "Urgency": "high",  # or a dozing phone gets it when the match is over
    }
    try:
        status = _http.request("POST", device.endpoint, body=body, headers=headers, redirect=False).status
    except urllib3.exceptions.HTTPError as error:
        logger.warning("The push service %s did not answer (%s)", device.service, type(error).__name__)
        return Outcome.LATER
    if status < 300:
        return Outcome.SENT
    if status in (404, 410):
        return Outcome.GONE
    logger.warning("The push service %s answered %d", device.service, status)
    return Outcome.LATER if status == 429 or status >= 500 else Outcome.REFUSED


def _new_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


@lru_cache(maxsize=100)
def _authorization(pem: str, audience: str, hour: int) -> str:
    """Signed once an hour, since Apple asks that it be no more often."""
    vapid = Vapid(Vapid.from_pem(pem.encode()).private_key, conf={"no-strict": True})
    contact = f"https://{urlsplit(settings.PUBLIC_URL or '').hostname or 'localhost'}"
    return str(vapid.sign({"aud": audience, "sub": contact, "exp": (hour + 12) * _HOUR})["Authorization"])
