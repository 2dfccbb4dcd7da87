"""From a report to a ban that lands at the live table."""

from playwright.sync_api import expect

from tests.browser import tables
from tests.browser.admin import confirm, open_admin
from tests.browser.checks import assert_accessible, assert_fits_width
from tests.browser.profiles import PHONE


def test_a_report_leads_to_a_ban_that_lands_at_the_live_table(profiles, server):
    profiles.allow("status of 403")
    ana, troll, admin = profiles.open(), profiles.open(), open_admin(profiles, server)
    tables.join(troll, tables.host_table(ana, "Ana"), "Grumpy Troll", 1)
    troll.locator('[data-side="toggle"]').click()
    troll.fill("#chat-text", "you play like a turnip")
    troll.press("#chat-text", "Enter")
    tables.start(ana)

    ana.locator('[data-side="toggle"]').click()
    ana.locator("#chat-log").get_by_role("button", name="Grumpy Troll").click()
    with ana.context.expect_page() as opened:
        ana.get_by_role("link", name="Report to the moderators").click()
    report = opened.value
    expect(report.locator("blockquote")).to_have_text("you play like a turnip")
    assert_accessible(report)
    assert_fits_width(report)
    report.get_by_label("Insults or harassment").check()
    report.get_by_role("button", name="Send the report").click()
    expect(report.get_by_role("heading", name="Report sent")).to_be_visible()

    admin.reload()
    admin.get_by_role("link", name="Grumpy Troll", exact=True).click()
    expect(admin.locator(".transcript")).to_contain_text("you play like a turnip")
    expect(admin.locator(".caution")).to_be_hidden()
    admin.get_by_label("Ban", exact=True).check()
    expect(admin.locator(".caution")).to_contain_text("café")
    assert_accessible(admin)
    admin.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert_fits_width(admin)
    confirm(admin, "Insulting other players")

    expect(troll.locator("#gone-title")).to_contain_text("from now). The reason: Insulting other players")
    expect(ana.get_by_role("group", name="Chico, Club bot")).to_be_visible()  # in the troll's seat

    admin.get_by_role("link", name="Ban", exact=True).click()
    confirm(admin, "Apologised")
    troll.goto("/")
    tables.play_bots(troll)
