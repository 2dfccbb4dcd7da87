"""One Chromium for these tests. Any console error or uncaught exception fails the test that caused it."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.profiles import PATIENCE_MS, Profiles, launch
from tests.line import Line
from tests.programs import require_program

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    """Closed when the tests leave this folder: Django refuses queries while Playwright's event loop runs."""
    [program] = require_program("Chromium")
    with sync_playwright() as playwright:
        chromium = launch(playwright, program)
        yield chromium
        chromium.close()


@pytest.fixture
def profiles(browser, server):
    made = Profiles(browser, server.url)
    yield made
    made.close()
    assert made.errors == []


@pytest.fixture
def page(profiles):
    """A phone, in English."""
    return profiles.open()


@pytest.fixture
def line(server, profiles):
    """Open a profile with `url=line.url`. What a browser logs of a failing line is no error here."""
    profiles.allow("net::ERR_|WebSocket connection to .* failed")
    with Line(server.port) as laid:
        yield laid
