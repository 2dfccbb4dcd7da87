"""The settings that come from the environment, parsed strictly. An empty variable is an unset one."""

import os
import warnings
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

T = TypeVar("T")


def _read(name: str, parse: Callable[[str], T], expected: str) -> T | None:
    text = os.environ.get(name, "").strip()
    try:
        return parse(text) if text else None
    except (ValueError, ImproperlyConfigured):
        # The value is left out: it may hold a password.
        raise ImproperlyConfigured(f"{name} must be {expected}.") from None


def _url(text: str, *schemes: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in schemes or parts.port == 0:
        raise ValueError(text)
    return text


def _database(text: str) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):
        database = dict(Env.db_url_config(_url(text, "postgres", "postgresql")))
    if not database.get("NAME"):
        raise ValueError(text)
    return database


def _origin(text: str) -> str:
    parts = urlsplit(_url(text, "http", "https"))
    if not parts.hostname or parts.path not in ("", "/") or parts.query or parts.username:
        raise ValueError(text)
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _secret(text: str) -> str:
    if len(text) < 50 or len(set(text)) < 5:
        raise ValueError(text)
    return text


def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(part.strip(), strict=False) for part in text.split(",")]


def _mail(text: str) -> dict[str, Any]:
    return dict(Env.email_url_config(_url(text, "smtp", "smtp+tls", "smtp+ssl")))


def _log_level(text: str) -> str:
    if text.upper() not in ("INFO", "WARNING", "ERROR"):
        raise ValueError(text)
    return text.upper()


def _address(text: str) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not (parts.hostname and parts.port) or parts.netloc != text:
        raise ValueError(text)
    return parts.hostname, parts.port


def _loopback_origin(text: str) -> str:
    if urlsplit(origin := _origin(text)).hostname != "127.0.0.1":
        raise ValueError(text)
    return origin


def _scale(text: str) -> float:
    if not 0 <= float(text) <= 10:
        raise ValueError(text)
    return float(text)


DATABASE = _read("DATABASE_URL", _database, "like postgres://user:password@host:5432/name")
REDIS_URL = _read("REDIS_URL", lambda text: _url(text, "redis", "rediss"), "like redis://host:6379/0")
SECRET_KEY = _read("SUECA_SECRET_KEY", _secret, "at least 50 random characters; try `openssl rand -hex 32`")
PUBLIC_URL = _read("SUECA_PUBLIC_URL", _origin, "an address with no path, like https://sueca.example.org")
TRUSTED_PROXIES = _read("SUECA_TRUSTED_PROXIES", _networks, "addresses or networks, like 127.0.0.1,172.16.0.0/12")
MAIL = _read("SUECA_EMAIL_URL", _mail, "like smtp+tls://user:password@host:587")
MAIL_FROM = _read("SUECA_EMAIL_FROM", str, "an e-mail address")
LOG_LEVEL = _read("SUECA_LOG_LEVEL", _log_level, "INFO, WARNING or ERROR")
METRICS_ADDRESS = _read("SUECA_METRICS_ADDRESS", _address, "an address and a port, like 127.0.0.1:9100")
PAUSE_SCALE = _read("SUECA_PAUSE_SCALE", _scale, "a number from 0 to 10")
TEST_PUSH_SERVICES = _read(
    "SUECA_TEST_PUSH_SERVICES", lambda text: [_loopback_origin(each) for each in text.split(",")], "on 127.0.0.1"
)

if bool(DATABASE) != bool(REDIS_URL):
    given, missing = ("DATABASE_URL", "REDIS_URL") if DATABASE else ("REDIS_URL", "DATABASE_URL")
    raise ImproperlyConfigured(f"{given} is set but {missing} is not. Set both for a cluster, or neither.")
if DATABASE and not SECRET_KEY:
    raise ImproperlyConfigured(
        "a cluster needs one SUECA_SECRET_KEY for all its processes; try `openssl rand -hex 32`."
    )
if MAIL and not PUBLIC_URL:
    raise ImproperlyConfigured("SUECA_EMAIL_URL needs SUECA_PUBLIC_URL, for the links in its messages.")
if PUBLIC_URL and PUBLIC_URL.startswith("https:") and not TRUSTED_PROXIES:
    raise ImproperlyConfigured("an https SUECA_PUBLIC_URL needs SUECA_TRUSTED_PROXIES: the proxy that serves HTTPS.")
