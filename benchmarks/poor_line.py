"""Opening an invite and sitting down, over HTTP/1.1 on a slow line: `python -m benchmarks.poor_line`."""

import statistics
import tempfile
import time

from playwright.sync_api import Page, sync_playwright

from tests.browser.profiles import Profiles, launch
from tests.clients import Visitor
from tests.line import Line
from tests.programs import require_program
from tests.servers import Server

ROUND_TRIP = 0.4
RUNS = 5

# In the page, so that Playwright's own waiting is not counted.
_SIT = """() => new Promise((seated) => {
  let tapped = false;
  setTimeout(() => seated(Number.NaN), 60000);
  setInterval(() => {
    const seat = document.querySelector('#room [data-seat="1"]');
    if (seat?.textContent.includes("Rui")) seated(performance.now() / 1000);
    if (tapped || !seat?.offsetParent) return;
    tapped = true;
    document.querySelector("#nickname").value = "Rui";
    seat.click();
  }, 5);
})"""


def _visit(page: Page, line: Line, server: Server) -> tuple[float, int]:
    """The round trips and requests until a seat is theirs, at a new table."""
    host = Visitor(server.url).play_friends()
    line.requests.clear()
    page.goto(host.path, wait_until="commit")
    seconds, requests = page.evaluate(_SIT), len(line.requests)
    time.sleep(10 * ROUND_TRIP)  # for whatever is fetched afterwards
    page.goto("about:blank")
    host.close()
    return seconds / ROUND_TRIP, requests


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, Line(server.port) as line:
        line.delay = ROUND_TRIP
        with sync_playwright() as playwright:
            profiles = Profiles(launch(playwright, *require_program("Chromium")), line.url)
            pages = (profiles.open(language="pt-PT", plain_http=True) for _ in range(RUNS))
            runs = [(_visit(page, line, server), _visit(page, line, server)) for page in pages]
    for name, visits in zip(("A first visit", "The next"), zip(*runs, strict=True), strict=True):
        trips, requests = map(statistics.median, zip(*visits, strict=True))
        print(f"{name}: {trips:.1f} round trips, {requests:.0f} requests (median of {RUNS})")


if __name__ == "__main__":
    main()
