"""The strongest bot: it tries `club`'s best few cards in likely deals, and has the mimic play each deal out."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import Card, HouseRules, Score, SeatView, pair_of

from . import club
from .network.batch import History
from .network.bits import CARDS, NUMBERS, Ints
from .network.policy import mimic
from .search.inference import likely_deals
from .search.playouts import try_cards
from .search.sampling import ImpossibleHistoryError
from .search.stakes import match_stakes

Values = NDArray[np.floating]

# The search goes in rounds, each for the cards that may still be best. The first settles most positions.
# A round's effort is counted in cards played out, not in time, so that a seed fixes the choice.
EFFORTS = (2000, 4000, 7000)
CARDS_A_DEAL = 12  # what drawing a deal costs, however few cards are left to play
# A card stays in the search if it would gain this much over the best, given the benefit of so many standard errors.
LEAST_HOPE, STANDARD_ERRORS = 0.01, 2.0
MOST_CANDIDATES = 4
# By the cards in hand: how likely a card must be to be tried, as a share of the policy's chance for its favourite.
# Early playouts are noisy and seldom overturn a sure choice. With more cards than these they improve on nothing.
LEAST_CHANCE = {8: 0.003, 7: 0.002, 6: 0.0002, 5: 0.0001, 4: 0.0, 3: 0.0, 2: 0.0}
# Card points steady a noisy mean, and settle the choice between cards that give the same result.
POINTS_WEIGHT = 0.3
# The policy's opinion counts for more where the playouts are noisier.
PRIOR_WEIGHT, PRIOR_WEIGHT_BY_VARIANCE = 0.004, 1.6


class _Trials(NamedTuple):
    """The cards still in the search, the policy's favourite first, and how each has done in the deals tried so far."""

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
        kept = hopes >= LEAST_HOPE
        kept[best] = True
        return _Trials(self.cards[kept], self.priors[kept], self.results[kept], self.weights)

    def _gains(self, over: int) -> tuple[Values, Values]:
        """What each card gains over one of them, and the variance of that estimate."""
        gains, shares = self.results - self.results[over], self.weights / self.weights.sum()
        means = gains @ shares
        return means, np.square(gains - means[:, None]) @ np.square(shares)


def choose(view: SeatView, rules: HouseRules, score: Score, seed: int | None, deadline: float) -> Card:
    """Raises TimeoutError if `time.monotonic()` passes the deadline before the first round is done."""
    history = History.of(view)
    chances = club.preferences(view, history)
    cards = candidates(chances, len(view.hand))
    if len(cards) == 1:
        return cards[0]

    numbers = np.array([NUMBERS[view.trump][card] for card in cards])
    priors = np.log([max(chances[card], 1e-9) for card in cards])
    trials = _Trials(numbers, priors, np.empty((len(cards), 0)), np.empty(0))
    stakes, random = match_stakes(rules, score, pair_of(view.seat)), np.random.default_rng(seed)
    for round_, effort in enumerate(EFFORTS):
        drawn, kept = _deals_for(effort, len(trials.cards), history)
        try:
            deals, styles, weights = likely_deals(history, drawn, kept, random, deadline)
            points, tricks = try_cards(mimic(), history, deals, trials.cards, styles, deadline)
        except ImpossibleHistoryError:
            return cards[0]
        except TimeoutError:
            if round_ == 0:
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


def candidates(chances: dict[Card, float], held: int) -> list[Card]:
    """The cards worth trying, of `club.preferences`. Near the end all are: the policy does not know the match score."""
    least = LEAST_CHANCE.get(held, 1) * max(chances.values())
    return [card for card, chance in chances.items() if chance >= least][:MOST_CANDIDATES]
