"""Secret links: finding what one leads to, and showing one to be shared."""

import re
from typing import TypeVar

import segno
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from games.players import limits
from games.players.identity import address_of
from games.web import site_url

M = TypeVar("M", bound=Model)


def find_by_code(request: HttpRequest, rows: QuerySet[M], pasted: str) -> M | None:
    """Chat apps change case and tack punctuation on. Wrong guesses are limited for each address."""
    limits.require_left(limits.Limit.CODE_GUESSES, address_of(request))
    code = re.match(r"[a-z0-9]{0,32}", pasted.lower())
    found = rows.filter(code=code[0] if code else "").first()
    if found is None:
        limits.spend(limits.Limit.CODE_GUESSES, address_of(request))
    return found


def shareable(request: HttpRequest, path: str) -> dict[str, str]:
    url = site_url(request) + path
    return {"url": url, "qr": segno.make_qr(url, error="m").svg_data_uri(scale=8, light="#fff")}
