"""Search on top of the policy: try its best few cards in likely deals, and play each deal out."""

import numpy as np
from numpy.typing import NDArray

from games.rules import Card, HouseRules, Score, SeatView, pair_of

from . import club
from .batch import History
from .bits import NUMBERS
from .inference import likely_deals
from .playouts import try_cards
from .sampling import ImpossibleHistoryError
from .stakes import match_stakes

Values = NDArray[np.floating]

# Effort is counted in cards played out, not in time, so that a seed fixes the choice on any machine.
# A glance settles most positions. The rest get a long look.
EFFORTS = (2000, 15_000)
CARDS_A_DEAL = 12  # what drawing a deal costs, however few cards are left to play
# To be looked at again, a rival must gain this much when given the benefit of so many standard errors.
WORTH_A_LOOK, STANDARD_ERRORS = 0.01, 2.0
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
    """Raises TimeoutError if `time.monotonic()` passes the deadline before the glance is done."""
    history = History.of(view, rules.counts_card_points)
    chances = club.preferences(view, history)
    cards = _candidates(chances, len(view.hand))
    if len(cards) == 1 or len(view.hand) >= OPENING_CARDS:
        return cards[0]

    numbers = np.array([NUMBERS[view.trump][card] for card in cards])
    priors = np.log([max(chances[card], 1e-9) for card in cards])
    stakes, random = match_stakes(rules, score, pair_of(view.seat)), np.random.default_rng(seed)
    best = 0
    for look, effort in enumerate(EFFORTS):
        try:
            deals, weights = likely_deals(history, *_deals_for(effort, len(cards), history), random, deadline)
            points, tricks = try_cards(history, deals, numbers, deadline)
        except ImpossibleHistoryError:
            break
        except TimeoutError:
            if look == 0:
                raise
            break
        results = stakes[points, tricks] + POINTS_WEIGHT * points / 60
        means, variances = _gains(results, 0, weights)
        best = int((means + (PRIOR_WEIGHT + PRIOR_WEIGHT_BY_VARIANCE * variances) * (priors - priors[0])).argmax())
        means, variances = _gains(results, best, weights)
        if (means + STANDARD_ERRORS * np.sqrt(variances) + PRIOR_WEIGHT * (priors - priors[best])).max() < WORTH_A_LOOK:
            break
    return cards[best]


def _deals_for(effort: int, cards: int, history: History) -> tuple[int, int]:
    """How many deals to draw, and how many of them to play out."""
    played, most = len(history.cards), effort // CARDS_A_DEAL
    kept = min(effort // (cards * (40 - played)), most)
    return min(max(effort // max(played * 3 // 4, 1), kept), most), kept


def _gains(results: Values, over: int, weights: Values) -> tuple[Values, Values]:
    """What each card gains over one of them, and the variance of that estimate."""
    gains = results - results[over]
    means = gains @ weights
    return means, np.square(gains - means[:, None]) @ np.square(weights)


def _candidates(chances: dict[Card, float], held: int) -> list[Card]:
    """The policy knows little of the house rules and nothing of the score, so near the end every card is tried."""
    if held <= ENDING_CARDS:
        return list(chances)
    best = max(chances.values())
    return [card for card, chance in chances.items() if chance >= LEAST_CHANCE * best][:MOST_CANDIDATES]
