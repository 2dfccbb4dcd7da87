"""Logging that names the table, and leaves out cards and secrets."""

import logging
import re
import time
from collections.abc import Callable
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse

from games.codes import ALPHABET

logger = logging.getLogger("sueca_site.access")

_BLANK = "…"
_SECRETS = [
    (re.compile(r"/(j|carry|member|pair|reset|setup)/[^\s\"']+", re.IGNORECASE), rf"/\1/{_BLANK}"),
    # A code at a mistyped address, or in an error's message.
    (re.compile(rf"(?<![a-z0-9])[{ALPHABET}]{{16}}(?![a-z0-9])", re.IGNORECASE), _BLANK),
    (re.compile(r"[a-z0-9]{32,}"), _BLANK),  # session keys, and the secrets of a shuffle
    (re.compile(r"(?<![\w%])[A7KJQ65432][CDHS]\b"), _BLANK),
    (re.compile(r"(?<=://)[^\s/@]*:[^\s/@]+@"), f"{_BLANK}@"),
]


class DiscreetFormatter(logging.Formatter):
    """Blanks whatever looks like a card, a code or a password, whichever library logs it."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for pattern, replacement in _SECRETS:
            text = pattern.sub(replacement, text)
        return text


def access_log(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def log_request(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        if request.path != "/healthz":
            table = getattr(request, "table_id", None)
            logger.info(
                "%s %s %d %.0fms%s",
                quote(request.method or ""),
                quote(request.path),
                response.status_code,
                (time.perf_counter() - started) * 1000,
                f" table={table}" if table else "",
            )
        return response

    return log_request
