"""What every connection passes first: who it really comes from, and whether its origin is ours."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings

Application = Callable[..., Awaitable[None]]


def _header(scope: dict[str, Any], name: bytes) -> str:
    return ",".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def _is_proxy(address: str) -> bool:
    try:
        return any(ip_address(address) in network for network in settings.TRUSTED_PROXIES)
    except ValueError:
        return False


def behind_proxy(application: Application) -> Application:
    """Believe forwarded headers from a configured proxy only, and only the part that proxies wrote."""

    async def forwarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope.get("client") and _is_proxy(scope["client"][0]):
            hops = [hop.strip() for hop in _header(scope, b"x-forwarded-for").split(",") if hop.strip()]
            outsiders = [hop for hop in hops if not _is_proxy(hop)]
            if hops:
                scope = {**scope, "client": (outsiders[-1] if outsiders else hops[0], 0)}
            if _header(scope, b"x-forwarded-proto").rpartition(",")[2].strip() == "https":
                scope = {**scope, "scheme": "https" if scope["type"] == "http" else "wss"}
        await application(scope, receive, send)

    return forwarded


def same_origin_only(application: Application) -> Application:
    """Compare Origin with Host: a list of allowed hosts would refuse friends on a LAN, or let everyone in."""

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> None:
        origin, host = _header(scope, b"origin").lower(), _header(scope, b"host").lower()
        ours = origin in (f"http://{host}", f"https://{host}", settings.PUBLIC_URL)
        await (application if ours else WebsocketDenier.as_asgi())(scope, receive, send)

    return checked
