"""Search on top of the policy: try its best few cards in likely deals, and play each deal out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import Card, HouseRules, Score, SeatView, pair_of

from . import club
from .network.batch import History
from .network.bits import CARDS, NUMBERS, Ints
from .search.inference import likely_deals
from .search.playouts import try_cards
from .search.sampling import ImpossibleHistoryError
from .search.stakes import match_stakes

Values = NDArray[np.floating]

# Effort is counted in cards played out, not in time, so that a seed fixes the choice on any machine.
# A glance settles most positions. Each further look adds to what is known, for the cards still in the running.
EFFORTS = (2000, 5000, 8000, 8000)
CARDS_A_DEAL = 12  # what drawing a deal costs, however few cards are left to play
# To be looked at again, a rival must gain this much when given the benefit of so many standard errors.
WORTH_A_LOOK, STANDARD_ERRORS = 0.01, 2.0
MOST_CANDIDATES = 4
ENDING_CARDS = 4
LEAST_CHANCE = 0.00001
# Card points steady a noisy mean, and settle the choice between cards that give the same result.
POINTS_WEIGHT = 0.3
# The policy's opinion counts for more where the playouts are noisier.
PRIOR_WEIGHT, PRIOR_WEIGHT_BY_VARIANCE = 0.004, 0.8
# With so many cards in hand the playouts are too noisy to improve on the policy.
OPENING_CARDS = 9


class _Trials(NamedTuple):
    """The cards in the running, the policy's favourite first, and how each has done in the deals tried so far."""

    cards: Ints
    priors: Values
    results: Values  # (card, deal)
    weights: Values  # of each deal

    def plus(self, results: Values, weights: Values) -> "_Trials":
        return self._replace(results=np.hstack([self.results, results]), weights=np.hstack([self.weights, weights]))

    def best(self) -> int:
        means, variances = self._gains(0)
        trust = PRIOR_WEIGHT + PRIOR_WEIGHT_BY_VARIANCE * variances
        return int((means + trust * (self.priors - self.priors[0])).argmax())

    def narrowed(self) -> "_Trials":
        """Without the cards that have no hope of beating the best."""
        best = self.best()
        means, variances = self._gains(best)
        hopes = means + STANDARD_ERRORS * np.sqrt(variances) + PRIOR_WEIGHT * (self.priors - self.priors[best])
        kept = hopes >= WORTH_A_LOOK
        kept[best] = True
        return _Trials(self.cards[kept], self.priors[kept], self.results[kept], self.weights)

    def _gains(self, over: int) -> tuple[Values, Values]:
        """What each card gains over one of them, and the variance of that estimate."""
        gains, shares = self.results - self.results[over], self.weights / self.weights.sum()
        means = gains @ shares
        return means, np.square(gains - means[:, None]) @ np.square(shares)


def choose(view: SeatView, rules: HouseRules, score: Score, seed: int | None, deadline: float) -> Card:
    """Raises TimeoutError if `time.monotonic()` passes the deadline before the glance is done."""
    history = History.of(view)
    chances = club.preferences(view, history)
    cards = _candidates(chances, len(view.hand))
    if len(cards) == 1 or len(view.hand) >= OPENING_CARDS:
        return cards[0]

    numbers = np.array([NUMBERS[view.trump][card] for card in cards])
    priors = np.log([max(chances[card], 1e-9) for card in cards])
    trials = _Trials(numbers, priors, np.empty((len(cards), 0)), np.empty(0))
    stakes, random = match_stakes(rules, score, pair_of(view.seat)), np.random.default_rng(seed)
    for look, effort in enumerate(EFFORTS):
        drawn, kept = _deals_for(effort, len(trials.cards), history)
        try:
            deals, weights = likely_deals(history, drawn, kept, random, deadline)
            points, tricks = try_cards(history, deals, trials.cards, deadline)
        except ImpossibleHistoryError:
            return cards[0]
        except TimeoutError:
            if look == 0:
                raise
            break
        trials = trials.plus(stakes[points, tricks] + POINTS_WEIGHT * points / 60, weights * kept).narrowed()
        if len(trials.cards) == 1:
            break
    return CARDS[view.trump][int(trials.cards[trials.best()])]


def _deals_for(effort: int, cards: int, history: History) -> tuple[int, int]:
    """How many deals to draw, and how many of them to play out."""
    played, most = len(history.cards), effort // CARDS_A_DEAL
    kept = min(effort // (cards * (40 - played)), most)
    return min(max(effort // max(played * 3 // 4, 1), kept), most), kept


def _candidates(chances: dict[Card, float], held: int) -> list[Card]:
    """The policy knows little of the house rules and nothing of the score, so near the end every card is tried."""
    if held <= ENDING_CARDS:
        return list(chances)
    best = max(chances.values())
    return [card for card, chance in chances.items() if chance >= LEAST_CHANCE * best][:MOST_CANDIDATES]
