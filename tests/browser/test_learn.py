"""The pages that greet a newcomer, and the preferences."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits_width


@pytest.mark.parametrize("path", ["/", "/learn/", "/no-such-page/"])
def test_a_page_is_accessible_and_fits_a_phone_even_with_large_text(profiles, page, path):
    profiles.allow("status of 404.*no-such-page")
    page.goto(path)
    assert_accessible(page)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert_fits_width(page)


@pytest.mark.parametrize("language", ["en", "pt-PT", "pt-BR"])
def test_the_three_ways_to_play_need_no_scrolling_on_a_small_phone(profiles, language):
    page = profiles.open(language=language)
    page.goto("/")
    expect(page.locator(".way")).to_have_count(3)
    expect(page.locator(".ways")).to_be_in_viewport(ratio=1)


def test_the_theme_and_the_deck_are_remembered(page):
    page.goto("/")
    page.get_by_role("button", name="Preferences").click()
    page.get_by_label("Dark").check()
    page.get_by_label("Four colours").check()
    assert_accessible(page)
    page.goto("/learn/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    colours = page.locator(".card-face[data-suit]").evaluate_all(
        "cards => cards.map(card => getComputedStyle(card).color)"
    )
    assert len(set(colours)) == 4


def test_preferences_old_and_new_outlast_the_browsers_storage(page):
    page.goto("/")
    page.evaluate("""localStorage.setItem('sueca.prefs', '{"theme": "dark"}')""")
    with page.expect_response("**/account/preferences/"):
        page.locator("form[action='/play/friends/'] button").first.click()
    page.goto("/learn/")
    page.get_by_role("button", name="Preferences").click()
    with page.expect_response("**/account/preferences/"):
        page.get_by_label("Four colours").check()
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#preferences [name=deck][value=four]")).to_be_checked()


def test_mangled_preferences_fall_back_to_the_defaults(page):
    page.goto("/")
    for mangled in ("{", "null", '{"theme": 7, "sound": "loud"}'):
        page.evaluate("text => localStorage.setItem('sueca.prefs', text)", mangled)
        page.reload()
        expect(page.locator("#preferences [name=sound][value=on]")).to_be_checked()


def test_the_site_can_be_installed(page):
    page.goto("/")
    manifest = page.request.get(page.locator("link[rel=manifest]").get_attribute("href")).json()
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    assert all(page.request.get(icon["src"]).ok for icon in manifest["icons"])
