"""The baseline: flat Monte Carlo over 100 sampled deals, with rule-based playouts. Frozen.

It deals the unseen cards at random, respecting known voids and the turned card, tries each legal
card in every sampled deal, finishes by rule, and plays the card with the best mean result.
"""

import numpy as np

from games.bots.network.batch import History
from games.bots.network.bits import NUMBERS, Ints, hands_of
from games.bots.search.sampling import sample_owners
from games.rules import SUITS, Card, SeatView

from .playout import compiled, play_out, voids_of

SAMPLES = 100


@compiled
def _results(deals: Ints, voids: int, state: Ints, cards: Ints, trump: int) -> Ints:
    points = np.zeros((len(cards), len(deals)), np.int64)
    for choice in range(len(cards)):
        for sample in range(len(deals)):
            points[choice, sample] = play_out(deals[sample].copy(), voids, state, cards[choice], trump)
    return points


def choose(view: SeatView, seed: int) -> Card:
    if len(view.legal) == 1:
        return view.legal[0]
    history = History.of(view)
    now = history.now()
    owners, _ = sample_owners(history, SAMPLES, np.random.default_rng(seed))
    cards = np.array([NUMBERS[view.trump][card] for card in view.legal])
    state = np.concatenate(now[:6])
    points = now.points[0, 0] + _results(
        hands_of(owners), voids_of(now.marks)[0], state, cards, SUITS.index(view.trump)
    )
    lead = points - 60 if view.seat % 2 == 0 else 60 - points
    game_points = np.sign(lead) * (1 + (abs(lead) > 30) + 2 * (abs(lead) == 60))
    return view.legal[int((game_points / 2 + lead / 60).mean(axis=1).argmax())]
