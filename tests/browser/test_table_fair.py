"""The browser's check of the shuffle. The test plays the server, honest or not, on plain HTTP."""

from copy import deepcopy
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from games.records import hash_of, pack_from
from games.rules import Deal
from tests.browser.checks import assert_accessible
from tests.browser.profiles import Profiles
from tests.browser.tables import Wire, eventually, play_bots, press

DEALER, SERVERS, OTHER = 3, "0" * 64, "1" * 64


class Dealer:
    """Takes one page through shuffles, a step at a time. It sits at seat 0."""

    def __init__(self, page):
        self.page, self.wire, self.number = page, Wire(page), 0
        play_bots(page)
        self.template, self.wire.real = self.wire.view, False
        self.reload()

    def reload(self):
        opened = len(self.wire.routes)
        self.page.reload()
        eventually(self.page, lambda: len(self.wire.routes) > opened)

    def show(self, match, **you):
        view = deepcopy(self.template)
        view["match"] |= {"id": "scripted", "phase": "shuffling", "deal": None, "shuffle": None} | match
        view["you"] |= {"hand": [], "legal": [], "shuffle": None} | you
        self.wire.tell(**view)

    def ask(self, step, hashes=None, dealer=DEALER):
        """What the page answers, if anything."""
        before = len(self.wire.commands(step))
        shuffle = {"number": self.number, "dealer": dealer, "server_hash": hash_of(SERVERS), "hashes": hashes}
        self.show({"shuffle": shuffle}, shuffle=step)
        self.wire.tell("notice", message="over")
        self.page.locator("#warnings .banner", has_text="over").get_by_role("button").click()
        answers = self.wire.commands(step)[before:]
        return answers[0] if answers else None

    def seal(self):
        self.number += 1
        self.hashes = [hash_of(SERVERS), self.ask("commit")["hash"], None, None, None]

    def shuffle(self):
        """All the secrets, gathered honestly."""
        self.seal()
        return [SERVERS, self.ask("reveal", self.hashes)["secret"], None, None, None]

    def deal(self, secrets, *, hashes=None, pack=None, dealer=DEALER):
        """Show the finished deal, and return what the page found."""
        deal = Deal.from_pack(pack or pack_from(secrets), dealer)
        while not deal.is_over:
            deal = deal.play_all(deal.view(deal.turn).legal[:1])
        tricks = [{"leader": each.leader, "cards": each.cards, "winner": each.winner} for each in deal.tricks]
        shown = {"number": self.number, "dealer": dealer, "turned": deal.turned, "tricks": tricks, "turn": None}
        shown |= {"trick": {"leader": 0, "cards": []}, "points": deal.points}
        shown["proof"] = {"hashes": hashes or self.hashes, "secrets": secrets}
        result = {"points": deal.points, "tricks": deal.tricks_won, "scored": [1, 0], "sweep": False}
        self.show({"phase": "between", "deal": shown, "results": [result]})
        expect(self.page.locator(".finding")).to_contain_text(f"Deal {self.number}:")
        return self.page.get_attribute("#fair-mark", "data-finding")


@pytest.fixture(scope="module")
def dealer(browser, server):
    profiles = Profiles(browser, server.url)
    yield Dealer(profiles.open(plain_http=True))
    profiles.close()
    assert profiles.errors == []


def test_the_pages_sha256_agrees_with_pythons_at_every_length_around_a_block(dealer):
    texts = ["Sueca é ♥"[: length % 9] + "x" * length for length in range(400)]
    hashed = dealer.page.evaluate(
        """async texts => {
          const { sha256 } = await import(document.querySelector("[href$='sha256.js']").href);
          return texts.map(sha256);
        }""",
        texts,
    )
    assert hashed == [sha256(text.encode()).hexdigest() for text in texts]


def test_an_honest_deal_is_proved_across_reloads_and_the_next_one_can_be_asked_for(dealer):
    dealer.seal()
    dealer.reload()
    secret = dealer.ask("reveal", dealer.hashes)["secret"]
    dealer.reload()

    assert dealer.deal([SERVERS, secret, None, None, None]) == "proved"
    expect(dealer.page.get_by_role("button", name="Fair deal: proved")).to_be_visible()
    assert_accessible(dealer.page)
    press(dealer.page, "Next deal")
    eventually(dealer.page, lambda: dealer.wire.commands("ready"))


def test_a_changed_card_is_caught_and_the_warning_stays(dealer):
    secrets = dealer.shuffle()
    pack = list(pack_from(secrets))
    pack[0], pack[10] = pack[10], pack[0]

    assert dealer.deal(secrets, pack=pack) == "cards"
    expect(dealer.page.get_by_role("button", name="Fair deal: FAILED")).to_be_visible()
    assert_accessible(dealer.page)
    dealer.show({})
    expect(dealer.page.locator("#warnings")).to_contain_text("not the ones that the shuffle gave")


def test_a_hand_that_was_shown_but_is_not_in_the_story_told_afterwards_is_caught(dealer):
    secrets = dealer.shuffle()
    pack = pack_from(secrets)
    begun = {"number": dealer.number, "dealer": DEALER, "turned": pack[-1], "tricks": [], "turn": 0, "points": [0, 0]}
    dealer.show({"phase": "playing", "deal": begun | {"trick": {"leader": 0, "cards": []}}}, hand=pack[1:11])
    assert dealer.deal(secrets) == "cards"


def test_a_changed_dealer_is_caught(dealer):
    assert dealer.deal(dealer.shuffle(), dealer=0) == "cards"


def test_a_changed_secret_is_caught(dealer):
    assert dealer.deal([OTHER, *dealer.shuffle()[1:]]) == "secret"


@pytest.mark.parametrize("place", [0, 3])
def test_a_secret_swapped_in_late_with_its_hash_is_caught(dealer, place):
    secrets, hashes = dealer.shuffle(), list(dealer.hashes)
    secrets[place], hashes[place] = OTHER, hash_of(OTHER)
    assert dealer.deal(secrets, hashes=hashes) == "hashes"


def test_a_shuffle_sealed_again_after_the_secret_was_revealed_is_caught_and_gets_no_secret(dealer):
    secrets = dealer.shuffle()
    dealer.reload()
    secrets[2], dealer.hashes[2] = OTHER, hash_of(OTHER)

    assert dealer.ask("reveal", dealer.hashes) is None
    assert dealer.deal(secrets) == "restarted"


def test_a_revealed_secret_that_is_left_out_is_noticed(dealer):
    dealer.shuffle()
    assert dealer.deal([SERVERS, None, None, None, None]) == "left-out"
    expect(dealer.page.get_by_role("button", name="Fair deal: unproved for you")).to_be_visible()


def test_no_secret_is_revealed_before_the_seal_or_without_its_hash_in_it(dealer):
    dealer.seal()
    assert dealer.ask("reveal") is None
    dealer.hashes[1] = None
    assert dealer.ask("reveal", dealer.hashes) is None
    assert dealer.deal([SERVERS, None, None, None, None]) == "absent"


def test_a_secret_from_an_earlier_deal_proves_nothing(dealer):
    secrets, hashes = dealer.shuffle(), dealer.hashes
    dealer.seal()
    assert dealer.ask("reveal", hashes) is None
    assert dealer.deal(secrets, hashes=hashes) == "absent"
