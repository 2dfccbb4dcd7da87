"""Channels' middleware for a socket's session and user, made fit for a crowd."""

from typing import Any

from channels.auth import AuthMiddleware
from channels.sessions import SessionMiddlewareStack
from django.contrib.auth import get_user
from django.http import HttpRequest

from games.runtime.threads import behind_cards

from .queues import Application, Scope


def with_session(application: Application) -> Application:
    """A socket only reads its session, so Channels need not look at each message for a reason to save it."""

    async def read_only(scope: Scope, receive: Any, send: Any) -> None:
        inner: Any = lambda scope, receive, _saving: application(scope, receive, send)  # noqa: E731
        stack: Any = SessionMiddlewareStack(inner)
        await stack(scope, receive, send)

    return read_only


class QueuedAuthMiddleware(AuthMiddleware):
    """Channels would read every socket's session on one thread, with a new database connection each time."""

    async def resolve_scope(self, scope: Any) -> None:
        request = HttpRequest()
        request.session = scope["session"]
        scope["user"] = await behind_cards(get_user, request)
