"""Playing cards in a browser."""

PLAYABLE = '.hand button[data-card]:not([aria-disabled="true"])'
DEAL_OVER, MATCH_OVER = ".summary:not([hidden])", ".summary:not([hidden]) #match-actions:not([hidden])"
MATCH_MS = 180_000

# The board holds each finished trick for a second or two, for people to read. Here nobody is reading.
_AUTOPLAY = """([playable, until]) => {
  const wait = setTimeout;
  window.setTimeout = (action, ms, ...rest) => wait(action, ms >= 1000 && ms < 2000 ? 20 : ms, ...rest);
  const timer = setInterval(() => {
    if (!document.querySelector(until)) return document.querySelector(playable)?.click();
    clearInterval(timer);
    window.setTimeout = wait;
  }, 40);
}"""

# Cards overlap, so the middle of one may lie under the next.
_IN_SIGHT = """card => {
  const box = card.getBoundingClientRect(), points = [];
  for (let y = 4; y < box.height; y += 7)
    for (let x = 4; x < box.width; x += 7)
      if (card.contains(document.elementFromPoint(box.x + x, box.y + y))) points.push({ x, y });
  const mean = axis => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const [x, y] = [mean("x"), mean("y")];
  return points.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y))[0];
}"""


def hand(page):
    return page.locator(".hand button[data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def point_in_sight(target):
    return target.evaluate(_IN_SIGHT)


def play_card(page):
    """Wait for the turn, tap the first legal card, and return it."""
    card = page.locator(PLAYABLE).first.get_attribute("data-card")
    button = page.locator(f'.hand button[data-card="{card}"]')
    button.click(position=point_in_sight(button))
    return card


def autoplay(page, selector=MATCH_OVER):
    """The page goes on by itself, while the test does something else."""
    page.evaluate(_AUTOPLAY, [PLAYABLE, selector])


def play_until(pages, selector=MATCH_OVER):
    """Each page presses its first legal card whenever it has one, until all of them show the selector."""
    for page in pages:
        autoplay(page, selector)
    for page in pages:
        page.wait_for_selector(selector, timeout=MATCH_MS)
