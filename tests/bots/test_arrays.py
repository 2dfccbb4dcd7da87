"""The arrays that the network works on must be the same game as games.rules."""

import random
from collections import Counter

import numpy as np
import pytest

from benchmarks.strength import baseline
from benchmarks.strength.playout import play_out, voids_of
from games.bots import beginner, club
from games.bots.network.batch import Batch, History
from games.bots.network.bits import CARDS, LENGTH, NUMBERS, holdings_of
from games.bots.network.flags import PAST_BITS, Past
from games.bots.network.options import OPTIONS, OPTIONS_A_SUIT, Options
from games.bots.network.policy import Network, Style, mimic
from games.bots.search.inference import _thin, likelihoods, likely_deals
from games.bots.search.playouts import next_cards
from games.bots.search.sampling import ImpossibleHistoryError, sample_owners
from games.rules import SUITS, Deal, card_points, suit_of
from tests.bots.positions import random_positions, view_after
from tests.playing import shuffled_deal


def hands_in(deal):
    return np.array([holdings_of(deal.hand(seat), deal.trump) for seat in range(4)])


def test_a_batch_and_a_history_follow_the_rules_card_for_card():
    rng = random.Random(1)
    deals = [shuffled_deal(rng, number % 4) for number in range(30)]
    batch = Batch.dealt(
        np.array([hands_in(deal) for deal in deals]),
        np.array([deal.dealer for deal in deals]),
        np.array([NUMBERS[deal.trump][deal.turned] for deal in deals]),
    )
    for _ in range(40):
        for row, deal in enumerate(deals):
            assert batch.public.turn[row] == deal.turn
            for from_view, from_play in zip(History.of(deal.view(deal.turn)).now(), batch.public, strict=True):
                assert from_view[0].tolist() == from_play[row].tolist()
        deals = [deal.play(deal.turn, rng.choice(deal.legal)) for deal in deals]
        batch.play(np.array([NUMBERS[deal.trump][deal.played[-1]] for deal in deals]))
        assert batch.public.points.tolist() == [list(deal.points) for deal in deals]
        assert batch.public.tricks.tolist() == [list(deal.tricks_won) for deal in deals]


def test_the_past_tells_what_each_seat_played_in_each_suit():
    view = view_after("2C AC 3H 4C / 3S 4S AS 2S / 5C 6D", "6H 5S KS 7D 4D 3D AH 5H")
    past = History.of(view).now().past[0]

    def flags(seat, suit):
        return past[NUMBERS["H"]["A" + suit] // 10] >> PAST_BITS * seat & (1 << PAST_BITS) - 1

    ace = 1 << 4
    assert flags(0, "C") == Past.ONE_EMPTY | Past.TWO_EMPTY | Past.LATEST_CARD | Past.LATEST_LEAD
    assert (flags(0, "S"), flags(1, "C")) == (ace, ace)
    assert flags(1, "D") == Past.ONE_EMPTY | Past.LATEST_CARD | Past.LATEST_DISCARD
    assert (flags(2, "C"), flags(2, "H"), flags(3, "D")) == (Past.TRUMPED, Past.ONE_EMPTY, 0)


def test_the_options_are_legal_and_leave_out_only_spare_empty_cards():
    for deal in random_positions(300):
        history = History.of(deal.view(deal.turn))
        options = Options(history.hand[None], history.now())
        offered = np.flatnonzero(options.open[0])
        cards = [CARDS[deal.trump][card] for card in options.cards(offered, np.zeros_like(offered))]
        assert len(set(cards)) == len(cards)
        assert {card for card in deal.legal if card_points(card)} <= set(cards) <= set(deal.legal)

        def effect(card, trick=deal.trick):
            return suit_of(card), card_points(card), trick.would_win(card)

        assert set(map(effect, cards)) == set(map(effect, deal.legal))


def test_every_sampled_deal_could_have_been_played_this_way():
    for deal in random_positions(40):
        view = deal.view(deal.turn)
        owners, _ = sample_owners(History.of(view), 3, np.random.default_rng(1))
        for sample in owners:
            hands = [[CARDS[deal.trump][card] for card in np.flatnonzero(sample == seat)] for seat in range(4)]
            for trick in (*deal.tricks, deal.trick):
                for seat, card in trick.plays:
                    hands[seat].append(card)
            assert Deal.from_hands(hands, deal.dealer, deal.turned).play_all(deal.played).view(view.seat) == view


def test_sampling_favours_no_deal_that_fits():
    for deal in random_positions(10, first=30, last=33):
        owners, _ = sample_owners(History.of(deal.view(deal.turn)), 6000, np.random.default_rng(1))
        counts = np.array(list(Counter(map(bytes, owners)).values()))
        assert abs(counts - counts.mean()).max() <= 5 * counts.mean() ** 0.5


def test_a_history_that_no_deal_fits_is_refused():
    nobody_has_clubs = view_after("AC 2D 3D 4D", "7C KC AS 7S KS JS QS 6S 5S")
    with pytest.raises(ImpossibleHistoryError):
        sample_owners(History.of(nobody_has_clubs), 1, np.random.default_rng(1))


def test_thinning_keeps_every_weight_on_average():
    weights, total, rng = np.array([8, 0.5, 3, 1, 0.5, 1, 0.1]), np.zeros(7), np.random.default_rng(1)
    for _ in range(2000):
        rows, kept = _thin(weights, 3, rng)
        assert len(rows) == 3
        total[rows] += kept
    assert total / 2000 == pytest.approx(weights, abs=0.12)


def test_a_seat_that_did_not_trump_a_fat_trick_is_thought_to_be_short_of_trumps(monkeypatch, no_opinions):
    def fond_of_trumps(self, hand, public, is_open):
        return np.where(is_open, 5.0 * (np.arange(OPTIONS) < OPTIONS_A_SUIT), -np.inf)[:, None].repeat(
            len(Style), axis=1
        )

    monkeypatch.setattr(Network, "logits", fond_of_trumps)
    history = History.of(view_after("AC 2D 7C", "KC 3C 7S 6S KD 4D 3D 5H 4H 2H"))
    hands = [holdings_of(f"{card} KS JS 3S 2S AD 6D 5D JD".split(), "H") for card in ("6H", "QS")]
    with_a_trump, without = likelihoods(history, 1, np.array(hands)).sum(axis=0)
    assert with_a_trump < without
    deals, _, weights = likely_deals(history, 2000, 200, np.random.default_rng(1), np.inf)
    chance_of_no_trump = weights @ (LENGTH[deals[:, 1, 0]] == 0)
    assert chance_of_no_trump > 2 * 0.007  # its chance in a deal of which nothing is known


def played_by(bots, seed, cards):
    """A deal with so many cards played, from which seat 0 is the next to play."""
    deal = shuffled_deal(random.Random(seed), seed % 4)
    while len(deal.played) < cards or deal.turn != 0:
        deal = deal.play(deal.turn, bots[deal.turn].choose(deal.view(deal.turn)))
    return deal


def test_each_seat_is_mostly_taken_for_the_kind_of_player_that_it_is():
    by_rule = []
    for seed in range(20):
        history = History.of(played_by([club, beginner, club, beginner], seed, 24).view(0))
        _, styles, chances = likely_deals(history, 200, 50, np.random.default_rng(1), np.inf)
        by_rule.append(chances @ (styles == Style.BY_RULE))
    own, right, partner, left = np.mean(by_rule, axis=0)
    assert own == 0 < partner < 0.25
    assert min(right, left) > 0.5


@pytest.mark.parametrize(("style", "bot"), [(Style.EXPERT, club), (Style.BY_RULE, beginner)])
def test_the_mimic_mostly_foresees_a_bots_card(style, bot):
    def kind(card):
        return suit_of(card), card_points(card)

    hits = []
    for deal in random_positions(200, last=27):
        view = deal.view(deal.turn)
        batch = Batch(hands_in(deal)[None], History.of(view).now())
        [card] = next_cards(mimic(), batch, np.full((1, 4), style))
        hits.append(kind(CARDS[deal.trump][card]) == kind(bot.choose(view)))
    assert np.mean(hits) > 0.85


def test_the_baseline_plays_out_exactly_as_beginner_would():
    rng = random.Random(2)
    for deal in random_positions(150, last=20):
        now, first = History.of(deal.view(deal.turn)).now(), rng.choice(deal.legal)
        state, number = np.concatenate(now[:6]), NUMBERS[deal.trump][first]
        taken = play_out(hands_in(deal), voids_of(now.marks)[0], state, number, SUITS.index(deal.trump))
        finished = deal.play(deal.turn, first)
        while not finished.is_over:
            finished = finished.play(finished.turn, beginner.choose(finished.view(finished.turn)))
        assert deal.points[0] + taken == finished.points[0]


@pytest.mark.parametrize("played", ["7C", "2C 7C"])
def test_the_baseline_plays_for_its_own_pair(played):
    assert baseline.choose(view_after(played, "AC 3C AS 5S 4S KD 4D 3D 5H 4H"), seed=1) == "AC"
