"""How long the phone's bots take over a card in Chromium with its CPU slowed, and what they weigh.

Chromium can slow only a page's own thread, so the worker's scripts run there.
"""

import argparse
import gzip
import statistics
from pathlib import Path

from playwright.sync_api import sync_playwright
from rjsmin import jsmin

from games.bots import CLUB_VERSION
from games.bots.network.policy import WEIGHTS
from tests.browser.profiles import launch
from tests.programs import require_program

SCRIPTS = Path(__file__).parents[1] / "static/js/device"
_READ_WEIGHTS = """(hex) => {
  const file = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16)).buffer;
  globalThis.readWeights = () => {
    const started = performance.now();
    globalThis.layers = readLayers(file);
    return performance.now() - started;
  };
}"""
# One seeded deal with one level at every seat. Gives the milliseconds of each choice that was not forced.
_PLAY = """([level, number]) => {
  let seed = 7919 * (number + 1);
  const left = [..."CDHS"].flatMap((suit) => [..."A7KJQ65432"].map((rank) => rank + suit));
  const pack = range(40).map(() => left.splice((seed = (seed * 48271) % 2147483647) % left.length, 1)[0]);
  const view = { hand: [], dealer: 3, turned: pack[39], played: [] }, times = [];
  while (view.played.length < 40) {
    const { seat } = positionOf(view);
    view.hand = pack.slice(10 * seat, 10 * seat + 10).filter((card) => !view.played.includes(card));
    const started = performance.now(), position = positionOf(view);
    const card = level === "club" ? clubCard(layers, position, number % 2 === 1) : beginnerCard(position);
    if (position.legal.length > 1) times.push(performance.now() - started);
    view.played.push(position.names[card]);
  }
  return times;
}"""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.device", description=__doc__)
    parser.add_argument("--deals", type=int, default=100, help="every other one counts card points")
    parser.add_argument("--slowdown", type=float, default=4)
    arguments = parser.parse_args()
    weights = (WEIGHTS / f"{CLUB_VERSION}.npz").read_bytes()
    scripts = sum(len(gzip.compress(jsmin(script.read_bytes()))) for script in SCRIPTS.rglob("*.js"))
    print(f"As sent: scripts {scripts / 1000:.0f} KB, weights {len(gzip.compress(weights)) / 1000:.0f} KB")
    with sync_playwright() as playwright:
        page = launch(playwright, *require_program("Chromium")).new_page()
        for script in SCRIPTS.glob("worker/*.js"):
            if script.name != "main.js":
                page.add_script_tag(path=script)
        page.evaluate(_READ_WEIGHTS, weights.hex())
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": arguments.slowdown})
        print(f"Reading the weights, once: {page.evaluate('readWeights()'):.0f} ms")
        for level in ("club", "beginner"):
            times = [each for number in range(arguments.deals) for each in page.evaluate(_PLAY, [level, number])]
            percentiles = statistics.quantiles(times, n=100, method="inclusive")
            figures = f"median {percentiles[49]:.1f} ms, p99 {percentiles[98]:.1f} ms, at most {max(times):.1f} ms"
            print(f"{level}, {len(times)} choices: {figures}")


if __name__ == "__main__":
    main()
