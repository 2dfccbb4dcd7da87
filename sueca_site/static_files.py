"""Static files live under a fingerprint of their contents, so that browsers may keep them for ever."""

import re
import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import IO

import django
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe
from filelock import FileLock
from rjsmin import jsmin
from whitenoise.storage import CompressedStaticFilesStorage


class SmallFilesStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Our scripts are sent without their comments and spacing, which are a third of their weight."""

    def save(self, name: str, content: IO[bytes], max_length: int | None = None) -> str:
        ours = Path(name).parts[0] == "js"
        return str(super().save(name, ContentFile(jsmin(content.read())) if ours else content, max_length))


def fingerprint(folder: Path) -> str:
    digest = sha256(django.get_version().encode())  # the admin's files come with Django
    for file in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def collect_once() -> None:
    """Gather and compress this version's files, and drop those of other versions."""
    root = Path(settings.STATIC_ROOT)
    done = root / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        # A power cut may leave files empty. Comparing sizes is much quicker than syncing each file.
        if not done.exists() or done.read_bytes() != _size_of(root):
            shutil.rmtree(root.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            done.write_bytes(_size_of(root))


def _size_of(root: Path) -> bytes:
    return b"%d" % sum(file.stat().st_size for file in root.rglob("[!.]*") if file.is_file())


def without_validators(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Drops ETag and Last-Modified: files cached for ever need neither, and a table's page loads about eighty."""

    def answer(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path.startswith(settings.STATIC_URL):
            del response["ETag"], response["Last-Modified"]
        return response

    return answer


@require_safe
def earlier_picture(_request: HttpRequest, version: str, name: str) -> HttpResponse:
    """Serves pictures to a page left open across an upgrade. If it lacks a script or a style, it reloads instead."""
    if f"/{version}/" in settings.STATIC_URL or not re.fullmatch(r"[\w-]+\.\w+", name):
        raise Http404
    return HttpResponseRedirect(static(f"img/{name}"))
