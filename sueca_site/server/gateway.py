"""What every connection passes first: who it really comes from, and whether it is worth any work."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.http import parse_cookie

from games import limits

Application = Callable[..., Awaitable[None]]
Scope = dict[str, Any]

# Django gives each request a thread and a database connection, so a crowd has to queue here. Daphne has read the
# whole request by now, and buffers the answer: a slow client holds no place.
_PAGES_AT_ONCE = 8


def gateway(pages: Application, socket_patterns: list[Any]) -> Application:
    sockets: Any = URLRouter(socket_patterns)
    places = asyncio.Semaphore(_PAGES_AT_ONCE)

    def has_route(path: str) -> bool:
        return any(route.pattern.match(path.removeprefix("/")) for route in socket_patterns)

    async def route(scope: Scope, receive: Any, send: Any) -> None:
        scope = {**_as_forwarded(scope), "root_path": ""}  # Daphne lets any client set a root path
        if (scope["path"], scope["query_string"], scope["type"]) == ("/healthz", b"part=web", "http"):
            await pages(scope, receive, send)  # a load balancer's probe needs no database, and must not queue for one
        elif scope["type"] != "websocket":
            async with places:
                await (_bad_request if _has_nul(scope) else pages)(scope, receive, send)
        elif has_route(scope["path"]) and _is_our_origin(scope) and _may_open_another(scope):
            await sockets(scope, receive, send)
        else:
            await receive()
            await send({"type": "websocket.close"})

    return route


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


def _is_our_origin(scope: Scope) -> bool:
    """Compare Origin with Host: a list of allowed hosts would refuse friends on a LAN, or let everyone in."""
    origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
    plain = scope.get("scheme") != "wss" and origin == f"http://{host}"
    return plain or origin in (f"https://{host}", settings.PUBLIC_URL)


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
