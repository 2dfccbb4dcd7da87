"""Separate browser profiles, each with its own cookies and storage."""

import re

PHONE, TALL_PHONE, LANDSCAPE, TABLET, DESKTOP = (360, 640), (390, 844), (740, 360), (820, 1180), (1280, 800)
PATIENCE_MS = 20_000
# Browsers trust 127.0.0.1 as they trust HTTPS. Under this name for it, they treat the site as one on a LAN.
LAN_NAME = "cafe.test"
# This replaces Playwright's own list. The last two would render a hidden address bar for each profile.
_FEATURES_OFF = "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup"


def launch(playwright, program):
    rules = f"MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = ["no-proxy-server", f"host-resolver-rules={rules}", "disable-gpu", f"disable-features={_FEATURES_OFF}"]
    return playwright.chromium.launch(executable_path=program, args=[f"--{flag}" for flag in flags])


class Profiles:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self._contexts, self._logged, self._allowed = [], [], []

    def open(self, size=PHONE, language="en", *, url=None, plain_http=False, **options):
        """A blank page in a new profile, whose `goto` takes a path. `options` are those of Playwright's contexts."""
        url = url or self.url
        defaults = {
            "base_url": url.replace("127.0.0.1", LAN_NAME) if plain_http else url,
            "viewport": {"width": size[0], "height": size[1]},
            "locale": language,
            "has_touch": size != DESKTOP,
            "reduced_motion": "reduce",
            "service_workers": "block",  # the site must be whole without one
        }
        context = self.browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._note)
        context.on("weberror", lambda failure: self._logged.append(failure.error.stack or failure.error.message))
        self._contexts.append(context)
        return context.new_page()

    def allow(self, pattern):
        """Let through the errors that a test provokes, such as "status of 404"."""
        self._allowed.append(re.compile(pattern))

    @property
    def errors(self):
        return [error for error in self._logged if not any(pattern.search(error) for pattern in self._allowed)]

    def close(self):
        for context in self._contexts:
            context.close()

    def _note(self, message):
        if message.type == "error":
            self._logged.append(f"{message.text} ({message.location['url']})")
