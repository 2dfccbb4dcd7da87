"""Search on top of the policy: try its best few cards in likely deals, and play each deal out."""

import numpy as np

from games.rules import Card, HouseRules, Score, SeatView, pair_of

from . import club
from .batch import History
from .bits import NUMBERS
from .inference import likely_deals
from .playouts import try_cards
from .sampling import ImpossibleHistoryError
from .stakes import match_stakes

# Effort is counted in cards played out, not in time, so that a seed fixes the choice on any machine.
PLAYOUT_CARDS = 3000
INFERENCE_CARDS = 3000
MOST_DEALS = 250
MOST_CANDIDATES = 3
ENDING_CARDS = 4
LEAST_CHANCE = 0.0001
# With so many cards in hand the playouts are too noisy to improve on the policy.
OPENING_CARDS = 8
# Card points steady a noisy mean, and settle the choice between cards that give the same result.
POINTS_WEIGHT = 0.3
# The policy's opinion counts for more where the playouts are noisier.
PRIOR_WEIGHT, PRIOR_WEIGHT_BY_VARIANCE = 0.007, 0.8


def choose(view: SeatView, rules: HouseRules, score: Score, seed: int | None, deadline: float) -> Card:
    """Raises TimeoutError once `time.monotonic()` passes the deadline."""
    history = History.of(view)
    chances = club.preferences(view, history)
    cards = _candidates(chances, len(view.hand))
    if len(cards) == 1 or len(view.hand) >= OPENING_CARDS:
        return cards[0]

    played = len(history.cards)
    kept = min(PLAYOUT_CARDS // (len(cards) * (40 - played)), MOST_DEALS)
    drawn = min(max(INFERENCE_CARDS // max(played * 3 // 4, 1), kept), MOST_DEALS)
    try:
        deals, weights = likely_deals(history, drawn, kept, np.random.default_rng(seed), deadline)
    except ImpossibleHistoryError:
        return cards[0]
    points, tricks = try_cards(history, deals, np.array([NUMBERS[view.trump][card] for card in cards]), deadline)

    results = match_stakes(rules, score, pair_of(view.seat))[points, tricks] + POINTS_WEIGHT * points / 60
    gains = results - results[0]
    means = gains @ weights
    variances = np.square(gains - means[:, None]) @ np.square(weights)
    priors = np.log([max(chances[card], 1e-9) for card in cards])
    merits = means + (PRIOR_WEIGHT + PRIOR_WEIGHT_BY_VARIANCE * variances) * (priors - priors[0])
    return cards[int(merits.argmax())]


def _candidates(chances: dict[Card, float], held: int) -> list[Card]:
    """The policy knows neither the house rules nor the score, so near the end every card is tried."""
    if held <= ENDING_CARDS:
        return list(chances)
    best = max(chances.values())
    return [card for card, chance in chances.items() if chance >= LEAST_CHANCE * best][:MOST_CANDIDATES]
