"""What every page is held to."""

from tests.programs import require_node_module

BOXES = """selector => [...document.querySelectorAll(selector)].filter(each => each.offsetParent).map(each => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  return { name: `${each.className} ${each.textContent}`, left, right, top, bottom };
})"""
_RUN_AXE = """async () => {
  const root = document.documentElement, before = root.dataset.theme, found = [];
  const wcag = { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] };
  // Only colours differ between the themes.
  const colours = { type: "rule", values: ["color-contrast", "link-in-text-block"] };
  for (const [theme, runOnly] of [["light", wcag], ["dark", colours]]) {
    root.dataset.theme = theme;
    for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    for (const { id, nodes } of violations)
      for (const node of nodes) found.push(`${theme}: ${id} at ${node.target}: ${node.failureSummary}`);
  }
  root.dataset.theme = before;
  return found;
}"""
_BROKEN_WORDS = """root => {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
  while (texts.nextNode())
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  return broken;
}"""


def assert_accessible(page):
    """axe-core finds no WCAG 2.2 AA violation in the page as it stands, in either theme."""
    axe = require_node_module("axe-core/axe.min.js")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {axe.read_text()} }}")
    violations = page.evaluate(_RUN_AXE)
    assert not violations, "\n".join(violations)


def overlap(one, other):
    width = min(one["right"], other["right"]) - max(one["left"], other["left"])
    height = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return width > 1 and height > 1


def assert_fits_width(page):
    excess = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert excess <= 0, f"the page is {excess} px too wide"


def broken_words(page, selector):
    """The words in it that run over two lines."""
    return page.locator(selector).evaluate(_BROKEN_WORDS)
