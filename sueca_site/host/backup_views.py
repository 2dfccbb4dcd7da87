"""Downloading a backup, bringing one back, and restoring one."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import IO

from asgiref.sync import sync_to_async
from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.common.pages import get_or_post
from games.common.refusals import RefusedError
from sueca_site import backups
from sueca_site.backups import Backup, archives
from sueca_site.data_folder import DataError

from . import restarting
from .views import for_the_host

_PIECE_BYTES = 1024 * 1024


class PieceForm(forms.Form):
    """A file comes in pieces, since the site takes no request of more than a megabyte from anyone."""

    piece = forms.FileField(allow_empty_file=True)
    at = forms.IntegerField(min_value=0)
    size = forms.IntegerField(min_value=0)


@require_POST
@for_the_host
def download(request: HttpRequest, name: str = "") -> StreamingHttpResponse:
    """With no name, a new backup is made."""
    with _explained(gettext("The backup could not be made.")):
        backup = _named(name) if name else backups.make()
    response = StreamingHttpResponse(_pieces(archives.zipped(backup)), content_type="application/zip")
    response["Content-Disposition"] = f'attachment; filename="sueca-{backup.name}.zip"'
    return response


@require_POST
@for_the_host
def upload(request: HttpRequest) -> HttpResponse:
    form, file = PieceForm(request.POST, request.FILES), settings.DATA_DIR / "upload.zip"
    if settings.CLUSTER or not form.is_valid():
        raise Http404
    piece, at, size = (form.cleaned_data[name] for name in ("piece", "at", "size"))
    with _explained(gettext("That file cannot be used. Choose a zip file that was downloaded from this page.")):
        if size > archives.LARGEST_BYTES:
            raise DataError("it is over 4 GB.")
        with file.open("ab" if at else "wb") as target:
            if target.tell() != at:
                raise DataError("a piece of it was lost; try again.")
            target.write(piece.read())
        if at + piece.size < size:
            return JsonResponse({"next": None})
        try:
            return JsonResponse({"next": reverse("host-restore", args=[archives.add(file).name])})
        finally:
            file.unlink()


@get_or_post
@never_cache
@for_the_host
def restore(request: HttpRequest, name: str) -> HttpResponse:
    backup = _named(name)
    if settings.CLUSTER:
        raise Http404
    if request.method != "POST":
        return render(request, "host/restore.html", {"backup": backup})
    with _explained(gettext("The backup could not be restored, so nothing has changed.")):
        backups.check(backup.folder)
    restarting.restart_to_restore(backup.folder)
    return render(request, "host/restoring.html")


def _named(name: str) -> Backup:
    for backup in backups.stored():
        if backup.name == name:
            return backup
    raise Http404


@contextmanager
def _explained(sentence: str) -> Iterator[None]:
    try:
        yield
    except (DataError, OSError) as error:
        raise RefusedError("backup", f"{sentence} ({error})") from None


async def _pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        while piece := await sync_to_async(file.read, thread_sensitive=False)(_PIECE_BYTES):
            yield piece
