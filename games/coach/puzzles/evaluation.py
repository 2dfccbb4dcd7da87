"""Evaluate a position: play every legal card out in deals that fit what its seat has seen."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots import beginner
from games.bots.network.batch import History
from games.bots.network.bits import CARDS, NUMBERS, Floats, Ints, hands_of
from games.bots.network.policy import network
from games.bots.search.inference import plausible_deals
from games.bots.search.playouts import try_cards
from games.bots.search.sampling import sample_owners
from games.rules import Card, SeatView, Trick, card_points, pair_of, sort_hand, strength, suit_of


@dataclass(frozen=True)
class Evaluation:
    """For each legal card, how the seat's pair finished in each sampled deal."""

    points: dict[Card, Ints]
    results: dict[Card, Floats]

    @property
    def best(self) -> Card:
        """The card with the best mean result. Ties go to more card points, and then to the lower card."""
        return max(
            self.results, key=lambda card: (self.results[card].mean(), self.points[card].mean(), -strength(card))
        )

    def gap(self, card: Card, over: Card) -> tuple[float, float]:
        """What one card gains over another, and the standard error of that."""
        gains = self.results[card] - self.results[over]
        return float(gains.mean()), float(gains.std(ddof=1) / len(gains) ** 0.5)


def with_the_policy(view: SeatView, payoffs: Floats, count: int, random: np.random.Generator) -> Evaluation:
    """The unseen cards lie as the play so far suggests, and the network plays on at every seat."""
    history, equals = History.of(view), _equal_cards(view)
    cards = list(dict.fromkeys(equals.values()))
    deals, back = np.unique(plausible_deals(history, count, random)[0], axis=0, return_inverse=True)
    points, tricks = try_cards(network(), history, deals, np.array([NUMBERS[view.trump][card] for card in cards]))
    return _evaluation(equals, cards, points[:, back.ravel()], tricks[:, back.ravel()], payoffs)


def with_beginners(view: SeatView, payoffs: Floats, count: int, random: np.random.Generator) -> Evaluation:
    """A second opinion without the network: any deal that fits is as likely, and `beginner` plays on."""
    equals = _equal_cards(view)
    cards = list(dict.fromkeys(equals.values()))
    owners, _ = sample_owners(History.of(view), count, random)
    deals, back = np.unique(hands_of(owners), axis=0, return_inverse=True)
    hands = [[_cards_of(holdings, view.trump) for holdings in deal] for deal in deals.tolist()]
    ends: NDArray[np.int64] = np.array([[_play_out(view, deal, card) for deal in hands] for card in cards])
    return _evaluation(equals, cards, ends[:, back.ravel(), 0], ends[:, back.ravel(), 1], payoffs)


def _evaluation(equals: dict[Card, Card], cards: list[Card], points: Ints, tricks: Ints, payoffs: Floats) -> Evaluation:
    rows = {card: cards.index(equal) for card, equal in equals.items()}
    results = payoffs[points, tricks]
    return Evaluation(
        {card: points[row] for card, row in rows.items()}, {card: results[row] for card, row in rows.items()}
    )


def _equal_cards(view: SeatView) -> dict[Card, Card]:
    """Maps each legal card to the one tried for it: the lowest of empty cards that have no live card between them."""
    in_play = (*view.unseen, *view.trick.cards)
    equals = {card: card for card in view.legal}
    for low, high in pairwise(reversed(sort_hand(view.legal))):
        between = (card for card in in_play if strength(low) < strength(card) < strength(high))
        if suit_of(low) == suit_of(high) and not card_points(high) and suit_of(low) not in map(suit_of, between):
            equals[high] = equals[low]
    return equals


def _cards_of(holdings: list[int], trump: str) -> tuple[Card, ...]:
    return sort_hand(card for at, card in enumerate(CARDS[trump]) if holdings[at // 10] >> at % 10 & 1)


def _play_out(view: SeatView, dealt: list[tuple[Card, ...]], card: Card) -> tuple[int, int]:
    """The card points and tricks that the seat's pair ends with."""
    hands, now = list(dealt), view
    while True:
        hands[now.seat] = tuple(other for other in now.hand if other != card)
        tricks, trick = now.tricks, Trick(now.trick.leader, (*now.trick.cards, card), now.trick.trump)
        if trick.is_complete:
            tricks, trick = (*tricks, trick), Trick(trick.winner, (), trick.trump)
        now = SeatView(trick.turn, hands[trick.turn], view.dealer, view.turned, tricks, trick)
        if not now.hand:
            return now.points[pair_of(view.seat)], now.tricks_won[pair_of(view.seat)]
        card = beginner.choose(now)
