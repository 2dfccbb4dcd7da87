"""A volunteer's site, from its first start to its move to another laptop."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.profiles import Profiles
from tests.browser.tables import press
from tests.clients import Visitor
from tests.servers import Server, wait_for

PASSWORD = "sete de copas"


@pytest.fixture
def profiles(browser):
    made = Profiles(browser, "")
    made.allow("net::ERR_|WebSocket connection|status of 400")
    yield made
    made.close()
    assert made.errors == []


def set_up(profiles, site, name):
    link = wait_for(lambda: re.search(r"open (http\S+)", site.log), "the link")[1]
    page = profiles.open(url=site.url)
    page.goto(link)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.fill("[name=operator]", f"<b>{name}</b> da Junta")
    assert_accessible(page)
    press(page, "Make my account")
    expect(page.get_by_text("All is well.")).to_be_visible()
    assert Visitor("").get(link).status == 404
    assert site.log.count(link.rpartition("/")[2]) == 1
    return page


def test_a_site_is_set_up_backed_up_and_restored_on_another_laptop(profiles, tmp_path):
    with Server(tmp_path / "old", "--lan", "--host", "127.0.0.1") as old:
        page, guest = set_up(profiles, old, "Maria"), Visitor(old.url)
        expect(page.locator("#phones")).to_have_text(f"{old.url}/")
        assert_accessible(page)
        assert_fits_width(page)
        table = guest.post("/play/friends/").path
        with page.expect_download() as download:
            press(page, "Download a backup")
        download.value.save_as(file := tmp_path / "backup.zip")
    with zipfile.ZipFile(file, "a") as archive:  # as a Mac would, and large enough to go in pieces
        archive.writestr("__MACOSX/._sueca.sqlite3", bytes(2_000_000))

    with Server(tmp_path / "new") as new:
        page = set_up(profiles, new, "Rui")
        page.get_by_text("Restore a backup").click()
        (cut := tmp_path / "cut.zip").write_bytes(file.read_bytes()[:5000])
        page.set_input_files("#file", cut)
        expect(page.locator("#progress")).to_contain_text("not a whole zip file")
        page.set_input_files("#file", file)
        expect(page.get_by_role("heading", name="Restore this backup?")).to_be_visible()
        press(page, "Restore")
        page.wait_for_url("**/account/login/**", timeout=120_000)
        page.fill("[name=username]", "Maria")
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        expect(page.get_by_text("The backup was restored.")).to_be_visible()
        page.get_by_text("Restore a backup").click()
        expect(page.get_by_text("before a restore")).to_be_visible()
        guest.url = new.url
        assert guest.open_table(table).view["you"]["seat"] == 0
        assert "&lt;b&gt;Maria&lt;/b&gt; da Junta" in guest.get("/privacy/").text
