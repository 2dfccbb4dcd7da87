"""Static files live under a fingerprint of their contents, so that browsers may keep them for ever."""

import re
import shutil
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe
from filelock import FileLock
from whitenoise.storage import CompressedStaticFilesStorage

from games.common.joining import as_served


class SmallFilesStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    """Our scripts and styles are served joined, and smaller than they are written."""

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        for name, text in as_served(settings.ASSETS_DIR / "static").items():
            Path(self.path(name)).write_text(text, "utf-8")
        return super().post_process(paths, dry_run, **options)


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
    """Drops ETag and Last-Modified: files cached for ever need neither."""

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
