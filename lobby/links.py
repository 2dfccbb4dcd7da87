"""Secret links: finding what one leads to, not losing whoever used one up, and showing one to be shared."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

import segno
from django.conf import settings
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from games.codes import new_secret
from games.common.pages import site_url
from games.models import Player
from games.players import limits
from games.players.identity import GUEST_KEY, address_of, player_of
from games.runtime.idempotency import receipt_key

M = TypeVar("M", bound=Model)

_ARRIVAL, _ARRIVAL_KEPT = "arrival", timedelta(days=1)


def find_by_code(request: HttpRequest, rows: QuerySet[M], pasted: str) -> M | None:
    """Find the row with a secret code, which chat apps may have mangled. Wrong guesses are limited by address."""
    limits.require_left(limits.Limit.CODE_GUESSES, address_of(request))
    code = re.match(r"[a-z0-9]{0,32}", pasted.lower())
    found = rows.filter(code=code[0] if code else "").first()
    if found is None:
        limits.spend(limits.Limit.CODE_GUESSES, address_of(request))
    return found


def keeps_its_guest(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a link that is used up by a POST, whose answer may be lost with the new guest's session in it.

    The page before it leaves a cookie by which that guest is known when the browser comes back to the link.
    """

    @wraps(view)
    def answer(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated or player_of(request):
            return view(request, **kwargs)
        secret = request.COOKIES.get(_ARRIVAL) or new_secret()
        key = receipt_key(_ARRIVAL, secret)
        if guest := Player.objects.filter(arrival=key, user=None).first():
            request.session[GUEST_KEY] = guest.pk
        response = view(request, **kwargs)
        if request.method == "POST" and GUEST_KEY in request.session:
            Player.objects.filter(pk=request.session[GUEST_KEY]).update(arrival=key)
        elif _ARRIVAL not in request.COOKIES:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(_ARRIVAL, secret, _ARRIVAL_KEPT, secure=secure, httponly=True, samesite="Lax")
        return response

    return answer


def shareable(request: HttpRequest, path: str) -> dict[str, str]:
    url = site_url(request) + path
    return {"url": url, "qr": segno.make_qr(url, error="m").svg_data_uri(scale=8, light="#fff")}
