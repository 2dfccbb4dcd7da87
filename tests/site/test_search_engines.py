"""What a crawler finds, and what it is kept from."""

import re
from functools import cache
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from games.coach.puzzles.puzzle import shipped
from lobby.search_engines import PAGES
from tests.hardening.routes import ROUTES, Site

LANGUAGES = ("en", "pt-pt", "pt-br")


def tag(page, pattern):
    return unescape(re.search(pattern, page.text)[1])


@cache
def sitemap():
    return Client().get("/sitemap.xml").text


@pytest.mark.parametrize("name", [*PAGES, "puzzle"])
def test_a_public_page_is_in_the_sitemap_and_describes_itself_in_each_language(world, client, name):
    path = reverse(name, args=[next(iter(shipped()))] if name == "puzzle" else [])
    listed, descriptions = sitemap(), set()
    for language in LANGUAGES:
        client.cookies.clear()
        address = f"http://testserver{path}?lang={language}"
        page = client.get(address)
        assert f"<loc>{address}</loc>" in listed
        assert (tag(page, '<html lang="(.*?)"'), tag(page, 'rel="canonical" href="(.*?)"')) == (language, address)
        assert re.findall('hreflang="(.*?)"', page.text) == [*LANGUAGES, "x-default"]
        assert "noindex" not in page.text + page.headers.get("X-Robots-Tag", "")
        assert "Sueca" in tag(page, "<title[^>]*>(.*?)</title>")
        descriptions.add(tag(page, 'name="description" content="(.*?)"'))
    assert len(descriptions) > 1


def test_someone_who_came_in_one_language_goes_on_in_it_but_their_own_choice_comes_first(world, client):
    client.get("/learn/?lang=pt-br")
    assert '<html lang="pt-br"' in client.get("/").text
    client.post("/language/", {"language": "en", "next": "/learn/?lang=pt-br"})
    assert '<html lang="en"' in client.get("/learn/?lang=pt-br").text


def test_every_other_page_is_kept_out(world):
    site = Site(world)
    pages = {name: site.ask("host", site.filled(route)[0], None) for name, route in ROUTES.items()}
    indexed = {name for name, page in pages.items() if "noindex" not in page.headers.get("X-Robots-Tag", "")}
    assert indexed <= {*PAGES, "puzzle", "lobby", "leaderboard", "replays", "replay", "robots"}
    assert "Sitemap: http://testserver/sitemap.xml" in pages["robots"].text
