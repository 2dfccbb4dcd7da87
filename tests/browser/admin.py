"""The admin, in a browser."""

from playwright.sync_api import expect

from tests.browser.profiles import DESKTOP
from tests.moderation.staff import PASSWORD, staff_up


def open_admin(profiles, server, name="judge"):
    staff_up(server)
    page = profiles.open(DESKTOP)
    page.goto("/admin/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    return page


def confirm(page, reason):
    page.locator("#id_reason").fill(reason)
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".messagelist .success")).to_be_visible()
