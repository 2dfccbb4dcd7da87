import re

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, broken_words

NEXT_MOVE = '#coach-next:visible, .hinted[aria-disabled="false"], .summary:visible'


def test_the_guided_deal_teaches_each_lesson_and_ends_in_a_win(page):
    page.clock.install()
    page.goto("/learn/tutorial/")
    titles = []
    while not page.locator(".summary").is_visible():
        if page.locator(NEXT_MOVE).count():
            titles.append(page.locator("#coach-words h2").inner_text())
            page.locator(NEXT_MOVE).dispatch_event("click")
        page.clock.run_for(2000)
    assert {"The ranks", "Follow suit", "Guard your seven", "Trump it", "Load your partner’s trick"} < set(titles)
    expect(page.locator(".summary")).to_contain_text("We win the deal!")
    expect(page.locator(".summary").get_by_role("button", name="Play with bots")).to_be_visible()


def test_a_legal_card_that_spoils_the_lesson_comes_back_with_advice(page):
    page.goto("/learn/tutorial/")
    for title in ("Welcome to the table", "Trumps", "The ranks", "The points"):
        expect(page.locator("#coach-words h2")).to_have_text(title)
        page.get_by_role("button", name="Next").press("Enter")
    page.locator('[data-card="7D"]').click()
    expect(page.locator(".status-note")).to_have_text("That card is allowed, but here play the ace of hearts.")
    expect(page.locator('[data-card="7D"]')).to_be_visible()
    expect(page.locator(".hinted")).to_have_attribute("data-card", "AH")
    assert_accessible(page)


def test_with_large_text_the_lesson_keeps_its_words_whole_and_the_table_upright(profiles):
    page = profiles.open(language="pt-PT")
    page.goto("/learn/tutorial/")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("#coach-next")).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-fit", re.compile("upright.*large-print"))
    assert broken_words(page, "#coach-words") == []


def test_it_remembers_its_step_and_goes_back(page):
    page.goto("/learn/tutorial/")
    title = page.locator("#coach-words h2")
    for shown in ("Welcome to the table", "Trumps"):
        expect(title).to_have_text(shown)
        page.get_by_role("button", name="Next").press("Enter")
    expect(title).to_have_text("The ranks")
    page.reload()
    expect(title).to_have_text("The ranks")
    page.get_by_role("button", name="Back").press("Enter")
    expect(title).to_have_text("Trumps")
