"""Whatever is sent twice under one key is done once: a second tap, or a second try after a lost answer."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db import Error, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from msgspec import Struct, msgpack

from games.models import Receipt

KEPT = timedelta(minutes=10)
_GIVEN_UP = timedelta(seconds=20)  # a first try that has not answered by now died with its process
_LOOK_AGAIN_SECONDS = 0.05
_LARGEST_ANSWER = 64 * 1024
_TOKEN = "csrfmiddlewaretoken"

View = Callable[[HttpRequest], HttpResponse]


class _Answer(Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes


def receipt_key(*parts: object) -> str:
    """Keyed, since a form's fields may hold a password."""
    return salted_hmac("sueca.receipt", repr(parts), algorithm="sha256").hexdigest()


def answer_repeats(get_response: View) -> View:
    """Gives a repeated POST the answer of the first, cookies and all. It must wrap the middleware that sets them."""

    def answer(request: HttpRequest) -> HttpResponse:
        key = _key_of(request) if request.method == "POST" else None
        if key is None:
            return get_response(request)
        if earlier := _take_or_await(key):
            return _as_response(earlier)
        response = get_response(request)
        with suppress(Error):  # the deed is done, and its answer matters more than its receipt
            _keep(key, response)
        return response

    return answer


def _key_of(request: HttpRequest) -> str | None:
    """The CSRF cookie is part of it, so that an answer only ever goes to the browser that passed the check."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    once = browser and (request.headers.get("Idempotency-Key") or request.POST.get("once") or _page_of(request))
    if not once:
        return None
    fields = [(name, values) for name, values in request.POST.lists() if name != _TOKEN]
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, sha256(upload.read()).digest()))
            upload.seek(0)
    return receipt_key(browser, once, request.get_full_path(), fields, files)


def _page_of(request: HttpRequest) -> str | None:
    """A browser without scripts sends no key, but Django masks the token anew for each page."""
    return request.POST.get(_TOKEN) if "text/html" in request.headers.get("Accept", "") else None


def _take_or_await(key: str) -> _Answer | None:
    """None if this request is the one to do the work."""
    while True:
        receipt, now = Receipt.objects.filter(key=key).first(), timezone.now()
        if receipt is None:
            with suppress(IntegrityError), transaction.atomic():
                Receipt.objects.create(key=key, taken_at=now)
                return None
        elif receipt.answer is not None:
            return msgpack.decode(receipt.answer, type=_Answer)
        elif Receipt.objects.filter(key=key, answer=None, taken_at__lt=now - _GIVEN_UP).exists():
            if Receipt.objects.filter(key=key, taken_at=receipt.taken_at).update(taken_at=now):
                return None
        else:
            time.sleep(_LOOK_AGAIN_SECONDS)


def _keep(key: str, response: HttpResponse) -> None:
    """A refusal changed nothing and may be tried again. Nor does a download, which is not ours to keep."""
    download = response.streaming or response.has_header("Content-Disposition")
    if response.status_code >= 400 or download or len(response.content) > _LARGEST_ANSWER:
        Receipt.objects.filter(key=key).delete()
        return
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    answer = _Answer(response.status_code, dict(response.headers), cookies, response.content)
    Receipt.objects.filter(key=key).update(answer=msgpack.encode(answer))


def _as_response(answer: _Answer) -> HttpResponse:
    response = HttpResponse(answer.body, status=answer.status, headers=answer.headers)
    for cookie in answer.cookies:
        response.cookies.load(cookie)
    return response
