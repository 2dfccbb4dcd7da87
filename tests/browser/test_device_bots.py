"""The phone's bots in a real worker, with the scripts and the weights as they are served."""

import random
from contextlib import nullcontext

import pytest

from games.bots import CLUB_VERSION, Level
from games.coach.par.playouts import play_on
from games.rules import CLASSIC, PACK, Deal
from tests.browser.webdriver import open_window

_PLAY_A_DEAL = """async ([pack, levels]) => {
  const folder = new URL("device/", document.querySelector("script[src$='/site.js']").src);
  const { choose } = await import(new URL("bots.js", folder));
  const { positionOf } = await import(new URL("rules.js", folder));
  const deal = { dealer: 0, pack, played: [] };
  for (let now = positionOf(deal); now.turn !== null; now = positionOf(deal)) {
    deal.played.push(await choose(levels[now.turn], now, {}));
  }
  return deal.played;
}"""


@pytest.mark.parametrize("name", ["Chromium", "Firefox", "Firefox 107", "WebKit"])
def test_they_play_a_deal_as_the_servers_do(request, server, tmp_path, name):
    pack, levels = random.Random(1).sample(PACK, len(PACK)), (Level.CLUB, Level.CLUB, Level.BEGINNER, Level.CLUB)
    with nullcontext(request.getfixturevalue("page")) if name == "Chromium" else open_window(name, tmp_path) as window:
        window.goto(f"{server.url}/")
        played = window.evaluate(_PLAY_A_DEAL, [pack, levels])
    assert tuple(played) == play_on(Deal.from_pack(pack, 0), levels, CLASSIC, CLUB_VERSION).played
