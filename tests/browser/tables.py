"""Getting to a table, and standing between its page and the server."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.cards import PLAYABLE
from tests.browser.profiles import PATIENCE_MS
from tests.clients import Visitor


def play_bots(page):
    """From the home page to your first turn."""
    _press_on_home_page(page, "/play/bots/")
    page.wait_for_selector(PLAYABLE)


def host_table(page, name):
    """Make a table for friends, and return its link."""
    _press_on_home_page(page, "/play/friends/")
    page.fill("#nickname", name)
    page.press("#nickname", "Enter")
    expect(seat(page, 0)).to_contain_text(name)
    return page.url


def join(page, link, name, number):
    page.goto(link)
    page.fill("#nickname", name)
    seat(page, number).click()
    expect(seat(page, number)).to_contain_text(name)


def friend(server, link, name, number):
    """A seated player without a browser."""
    tab = Visitor(server.url).open_table(urlsplit(link).path)
    tab.fair = False
    return tab.sit(number, name)


def start(page):
    page.click("#start")
    page.wait_for_selector(".hand button[data-card]")


def seat(page, number):
    return page.locator(f'#room [data-seat="{number}"]')


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def from_menu(page, name, role="button"):
    press(page, "Menu")
    page.locator("#menu").get_by_role(role, name=name).click()


def eventually(page, condition):
    """The condition's first true value. Playwright passes messages on only while it is being called."""
    for _ in range(PATIENCE_MS // 20):
        if value := condition():
            return value
        page.wait_for_timeout(20)
    raise AssertionError("gave up waiting")


class Wire:
    """The page's socket, which a test may read, silence or rewrite. With `real=False`, the test is the server."""

    def __init__(self, page, *, real=True):
        self.page, self.real = page, real
        self.sent, self.view, self.routes, self.silenced = [], None, [], None
        self.rewrite = lambda view: None
        page.route_web_socket("**/ws/table/**", self._opened)

    def tell(self, type, **fields):
        self.routes[-1].send(json.dumps({**fields, "type": type}))

    def silence(self):
        """This connection carries nothing more, and does not close."""
        self.silenced = self.routes[-1]

    def commands(self, type):
        return [command for command in self.sent if command["type"] == type]

    def _opened(self, route):
        self.routes.append(route)
        server = route.connect_to_server() if self.real else None

        def up(text):
            command = json.loads(text)
            once = command.pop("once", None)
            self.sent.append(command)
            if not server:
                route.send(json.dumps({"type": "done", "once": once} if once else {"type": "pong"}))
            elif route is not self.silenced:
                server.send(text)

        def down(text):
            message = json.loads(text)
            if message["type"] == "view":
                self.rewrite(message)
                self.view = message
            if route is not self.silenced:
                route.send(json.dumps(message))

        route.on_message(up)
        if server:
            server.on_message(down)


def _press_on_home_page(page, action):
    page.goto("/")
    page.locator(f'form[action="{action}"] button:not([formaction]), button[formaction="{action}"]').first.click()
