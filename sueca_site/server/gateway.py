"""What every connection passes first: who it really comes from, and whether it is worth any work."""

import asyncio
from functools import lru_cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from channels.security.websocket import OriginValidator
from django.conf import settings
from django.http import parse_cookie

from games.players import limits

from .queues import Application, Scope


def gateway(application: Application) -> Application:
    async def route(scope: Scope, receive: Any, send: Any) -> None:
        scope = {**_as_forwarded(scope), "root_path": ""}  # Daphne lets any client set a root path
        if scope["type"] == "websocket":
            welcome = _has_sound_host(scope) and _may_open_another(scope)
            await (application if welcome else _deny)(scope, receive, send)
        else:
            hear = _to_the_end(receive) if scope.get("method") == "POST" else receive
            await (_bad_request if _has_nul(scope) else application)(scope, hear, send)

    return route


def own_origin_only(application: Application) -> Application:
    """Ours is the host that was asked for: a fixed list would refuse friends on a LAN, or let everyone in."""

    async def validate(scope: Scope, receive: Any, send: Any) -> None:
        schemes = ["https"] if scope.get("scheme") == "wss" else ["https", "http"]
        ours = [f"{scheme}://{_header(scope, b'host')}" for scheme in schemes]
        validator: Application = OriginValidator(application, [*ours, *filter(None, [settings.PUBLIC_URL])])
        await validator(scope, receive, send)

    return validate


def _to_the_end(receive: Any) -> Any:
    """Django drops a request whose client hangs up, as a second tap does: the deed done, but its session not saved."""
    whole = False

    async def hear() -> Any:
        nonlocal whole
        if whole:
            await asyncio.Future()  # until Django has answered, and stops listening
        message = await receive()
        whole = message["type"] == "http.request" and not message.get("more_body")
        return message

    return hear


def _header(scope: Scope, name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def _is_proxy(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    return any((getattr(parsed, "ipv4_mapped", None) or parsed) in network for network in settings.TRUSTED_PROXIES)


def _as_forwarded(scope: Scope) -> Scope:
    """Believe forwarded headers from a configured proxy only, and only the part that proxies wrote."""
    if not (scope.get("client") and _is_proxy(scope["client"][0])):
        return scope
    hops = [hop.strip() for hop in _header(scope, b"x-forwarded-for").split(",") if hop.strip()]
    outsiders = [hop for hop in hops if not _is_proxy(hop)]
    if hops:
        scope = {**scope, "client": (outsiders[-1] if outsiders else hops[0], 0)}
    if _header(scope, b"x-forwarded-proto").rpartition(",")[2].strip() == "https":
        scope = {**scope, "scheme": "https" if scope["type"] == "http" else "wss"}
    return scope


def _has_sound_host(scope: Scope) -> bool:
    """No browser sends a host that cannot be parsed, and the origin validator would fail on one."""
    try:
        return urlsplit(f"//{_header(scope, b'host')}").port != 0
    except ValueError:
        return False


def _may_open_another(scope: Scope) -> bool:
    """The browser's own allowance goes first, so that one looping phone does not use up its café's."""
    session = parse_cookie(_header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME, "")[:40]
    if session and not _allowance(session, limits.NEW_SOCKETS_PER_PLAYER).take():
        return False
    return _allowance(limits.address_key((scope.get("client") or [""])[0]), limits.NEW_SOCKETS_PER_ADDRESS).take()


@lru_cache(maxsize=10_000)
def _allowance(_holder: str, size: tuple[int, int]) -> limits.Allowance:
    return limits.Allowance(*size)


def _has_nul(scope: Scope) -> bool:
    """No address of ours has one, and PostgreSQL would fail on it."""
    return "\0" in scope["path"] or b"%00" in scope["query_string"]


async def _bad_request(_scope: Scope, _receive: Any, send: Any) -> None:
    await send({"type": "http.response.start", "status": 400, "headers": [(b"content-type", b"text/plain")]})
    await send({"type": "http.response.body", "body": b"Bad request: the address holds a NUL character."})


async def _deny(_scope: Scope, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
