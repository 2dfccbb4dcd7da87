"""The copy of the site that a browser keeps for use with no line. js/service/offline.js fetches and serves it."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse

from games.bots import CLUB_VERSION
from games.common.joining import as_served

# The routes of the pages that work with no line. They are fetched without cookies, so they name nobody.
PAGES = ("home", "learn", "tutorial", "device-table", "pad", "no-line")
# All that those pages load, as patterns under static/. tests/offline/test_copy.py names any file that is missing.
FILES = (
    "css/site.css", "css/stage-page.css", "css/coach.css", "css/home.css", "css/learn.css", "css/par.css",
    "css/pad.css", "css/table.css", "css/tutorial.css",
    "js/site.js", "js/board/*.js", "js/device/**/*.js", "js/lib/*.js", "js/offline/*.js", "js/table/*.js",
    "js/coach/count.js", "js/coach/table.js", "js/par/comparison.js", "js/par/table.js", "js/tutorial/*.js",
    "js/pad/*.js",
    "img/*.svg", "vendor/*/*.js",
)  # fmt: skip


def is_for_copy(request: HttpRequest) -> bool:
    return "Sueca-Copy" in request.headers


@cache
def release() -> str:
    """A name that changes with anything that could change a page."""
    code = [path for app in ("games", "lobby") for path in Path(apps.get_app_config(app).path).rglob("*.py")]
    assets = [*settings.ASSETS_DIR.glob("templates/**/*.*"), *settings.ASSETS_DIR.glob("locale/**/*.mo")]
    return _hash(settings.STATIC_URL.encode(), *(path.read_bytes() for path in sorted(code) + sorted(assets)))


def catalogue_address(language: str) -> str:
    return f"{reverse('javascript-catalog')}?lang={language}&release={release()}"


@cache
def contents() -> dict[str, Any]:
    """Each file comes with a hash, so that a new release fetches only those that have changed."""
    folder, languages = settings.ASSETS_DIR / "static", [code for code, _name in settings.LANGUAGES]
    names = [path.relative_to(folder).as_posix() for pattern in FILES for path in sorted(folder.glob(pattern))]
    texts = as_served(folder)
    files = {static(name): _hash(texts[name].encode()) for name in names if name in texts}
    others = [name for name in names if not name.startswith("js/") and name not in texts]
    for name in (*others, f"weights/{CLUB_VERSION}.npz"):
        files[static(name)] = _hash(Path(str(finders.find(name))).read_bytes())
    files |= {catalogue_address(language): f"{language} {release()}" for language in languages}
    return {"release": release(), "languages": languages, "pages": [reverse(name) for name in PAGES], "files": files}


def _hash(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:12]
