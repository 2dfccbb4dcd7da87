"""The ASGI application: pages over HTTP, and rooms over WebSockets."""

import os
import warnings
from typing import Any

import django
from django.core.handlers.asgi import ASGIHandler

from . import data_folder, static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_site.settings")
data_folder.prepare()
django.setup(set_prefix=False)
static_files.collect_once()
# WhiteNoise streams from plain files; ours are small enough to be read whole.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

from games import runtime  # noqa: E402

from .server.gateway import gateway  # noqa: E402
from .urls import socket_patterns  # noqa: E402

_routes = gateway(ASGIHandler(), socket_patterns)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    runtime.start()
    await _routes(scope, receive, send)
