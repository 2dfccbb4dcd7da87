"""The end of a match among strangers, as each of its players reads it."""

import pytest
from playwright.sync_api import expect

from tests.browser.cards import play_until
from tests.browser.tables import Wire, play_bots


@pytest.mark.parametrize(
    ("forfeited", "after", "headline", "rating"),
    [
        (False, 1539, "We win the match!", "Your rating: 1539 +39"),
        (True, 1461, "You were away at the end, so it counts as a loss.", "Your rating: 1461 −39"),
    ],
)
def test_a_player_reads_their_own_result_and_their_new_rating(page, forfeited, after, headline, rating):
    def won_among_strangers(view):
        view["table"]["leaving_counts"] = True
        if view["match"] and view["match"]["results"] and not wire.silenced:
            view["match"].update(phase="over", ending="won", winner=0, score=[4, 1])
            wire.silence()
            wire.tell(**view)

    wire = Wire(page)
    wire.rewrite = won_among_strangers
    outcome = {"forfeited": forfeited, "rating": {"before": 1500, "after": after}}
    page.route("**/outcome/**", lambda route: route.fulfill(json=outcome))
    play_bots(page)
    play_until([page])
    expect(page.locator("#rating-change")).to_have_text(rating)
    expect(page.locator("#summary-title")).to_have_text(headline)
    expect(page.locator(".summary .comb b")).to_have_text(["4", "1"])
    expect(page.locator(".summary .points")).to_have_count(0)
