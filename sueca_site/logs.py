"""Logs that name the table and give nothing away."""

import logging
import re
import time
from collections.abc import Callable
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("sueca_site.access")

_SECRET_PATH = re.compile(r"/(j|carry|pair|reset)/[^\s\"']+", re.IGNORECASE)


class DiscreetFormatter(logging.Formatter):
    """Blanks the secret part of any link, whichever library logs it."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"/\1/…", super().format(record))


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
