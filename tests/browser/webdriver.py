"""Firefox and WebKit, which Playwright drives only in builds of its own, over plain WebDriver."""

import base64
import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.programs import require_program
from tests.runs import starting_a_service
from tests.servers import wait_for

PATIENCE = 120
ENTER = "\ue007"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_TIMEOUTS = {"timeouts": {"script": PATIENCE * 1000}}
# Mesa's software renderer can crash WebKit's compositor while another thread paints with it.
_GRAPHICS = {"LIBGL_ALWAYS_SOFTWARE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
_FIREFOX_PREFS = {"network.proxy.type": 0, "network.dns.disabled": True, "intl.accept_languages": "en"}


class Window:
    def __init__(self, url):
        self._url, self._opener = url, build_opener(ProxyHandler({}))

    def call(self, path, fields=None, method=None):
        body = None if fields is None else json.dumps(fields).encode()
        request = Request(self._url + path, body, {"Content-Type": "application/json"}, method=method)
        try:
            with self._opener.open(request, timeout=PATIENCE) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            raise AssertionError(error.read().decode()) from None

    def goto(self, url):
        self.call("/url", {"url": url})

    def resize(self, width, height):
        self.call("/window/rect", {"width": width, "height": height})
        wait_for(lambda: abs(self.evaluate("() => innerWidth") - width) < 50, "the window's new size", PATIENCE)

    def evaluate(self, function, argument=None):
        return self.call("/execute/sync", {"script": f"return ({function})(arguments[0])", "args": [argument]})

    def wait_for_selector(self, selector):
        shown = "(selector) => [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length)"
        return wait_for(lambda: self.evaluate(shown, selector), selector, PATIENCE)

    def click(self, selector):
        self.call(f"/element/{self.wait_for_selector(selector)[_ELEMENT]}/click", {})

    def type(self, selector, text):
        self.call(f"/element/{self.wait_for_selector(selector)[_ELEMENT]}/value", {"text": text})

    def screenshot(self, file):
        self.evaluate("() => document.getAnimations().forEach((animation) => animation.finish())")
        file.write_bytes(base64.b64decode(self.call("/screenshot")))


@contextmanager
def open_window(browser, folder):
    """`browser` is a name in tests/programs.py. Its profile and its log go in the folder."""
    starting_a_service()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    [program] = require_program(browser)
    if browser == "WebKit":
        command = [*require_program("Xvfb"), "-a", program, f"--port={port}"]
        [mini_browser] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")  # comes with the driver
        options = {"webkitgtk:browserOptions": {"binary": str(mini_browser), "args": ["--automation"]}}
    else:
        command = [*require_program("geckodriver"), f"--port={port}", "--websocket-port=0"]
        options = {"moz:firefoxOptions": {"binary": program, "args": ["-headless"], "prefs": _FIREFOX_PREFS}}
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", **_GRAPHICS}
    with (folder / "driver.log").open("w") as log:
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        wait_for(lambda: _listens(port), f"{browser}'s driver", PATIENCE)
        sessions = f"http://127.0.0.1:{port}/session"
        session = Window(sessions).call("", {"capabilities": {"alwaysMatch": options | _TIMEOUTS}})
        window = Window(f"{sessions}/{session['sessionId']}")
        try:
            yield window
        finally:
            with suppress(AssertionError, OSError):
                window.call("", method="DELETE")
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
