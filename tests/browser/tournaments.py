"""Setting up a tournament in a browser."""

from urllib.parse import urlsplit

from tests.browser.tables import press


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def create(page, *choices, name="Festa da Vila"):
    page.goto("/tournaments/")
    page.get_by_label("Its name").fill(name)
    for choice in choices:
        page.get_by_label(choice, exact=True).check()
    press(page, "Create the tournament")
    page.wait_for_url("**/desk/pairs/")
    return urlsplit(page.url).path.removesuffix("desk/pairs/")


def paste(page, lines):
    follow(page, "Paste a list")
    page.get_by_label("one pair on each line").fill("\n".join(lines))
    press(page, "Read the list")
    press(page, "Add those ticked")
    page.wait_for_url("**/desk/pairs/")
