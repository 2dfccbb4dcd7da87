"""What a browser keeps for use with no line."""

import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from games.common.joining import as_served
from lobby.offline import copy

pytestmark = pytest.mark.django_db

SERVED = as_served(settings.ASSETS_DIR / "static")
# Fetched only by a page that has a line, or by the browser itself.
NEEDS_A_LINE = re.compile(r"/js/alerts/|\.png$|\.jpg$")


def saved_pages(client):
    contents = copy.contents()
    for path in contents["pages"]:
        for language in contents["languages"]:
            client.cookies.clear()
            response = client.get(path, {"lang": language}, headers={"Sueca-Copy": "1"})
            assert response.status_code == 200
            yield language, response.content.decode()


def as_sent(address):
    name = address.removeprefix(settings.STATIC_URL)
    return SERVED[name].encode() if name in SERVED else Path(finders.find(name)).read_bytes()


def test_it_has_every_file_that_its_pages_load(client):
    pattern = rf'"({settings.STATIC_URL}[^"#]+|/language/catalog[^"]+)'
    left = {found.replace("&amp;", "&") for _, page in saved_pages(client) for found in re.findall(pattern, page)}
    needed = set()
    while left := {address for address in left - needed if not NEEDS_A_LINE.search(address)}:
        needed |= left
        texts = {address: as_sent(address).decode() for address in left if address.endswith((".js", ".css"))}
        imports = r'(?:from|import\(?|url\()\s*"([^"]+\.(?:js|svg|css))"'
        left = {urljoin(address, name) for address, text in texts.items() for name in re.findall(imports, text)}
    assert len(needed) > 40
    assert needed - copy.contents()["files"].keys() == set()


def test_its_pages_are_in_each_language_and_name_their_release(client):
    for language, page in saved_pages(client):
        assert f'<html lang="{language}" data-release="{copy.release()}">' in page


def test_it_is_a_megabyte_at_most(client):
    files = [
        as_sent(address) if address.startswith(settings.STATIC_URL) else client.get(address).content
        for address in copy.contents()["files"]
    ]
    pages = [page.encode() for _, page in saved_pages(client)]
    assert sum(len(gzip.compress(content)) for content in files + pages) <= 1_000_000
