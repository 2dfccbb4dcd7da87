"""The coach's review of a deal: how the chances swung, and which cards were costly."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.bots import club, master
from games.bots.network.batch import Batch, History
from games.bots.network.bits import NUMBERS, Floats, holdings_of
from games.bots.network.policy import Network, Style, mimic, network
from games.bots.search.inference import plausible_deals
from games.bots.search.playouts import next_cards, try_cards
from games.bots.search.stakes import game_points
from games.rules import Card, Deal, HouseRules, Score, SeatView, pair_of

CHANCE_PLAYOUTS = 160
# How a real table is taken to play. benchmarks/strength/calibration.py checks these figures.
CHANCE_TEMPERATURE, SHARE_BY_RULE = 1.0, 0.3
# The mimic tries the rival cards, then the best one again, and clears most cards. `club`'s network judges the rest.
SCREENING_DEALS, RECHECKING_DEALS, JUDGING_DEALS = 64, 120, 400
LEAST_LOSS = 0.1  # game points
# A deal has some thirty choices, so the usual two standard errors would often flag a good card.
STANDARD_ERRORS = 3.0


@dataclass(frozen=True, slots=True)
class Mistake:
    index: int  # of the card in `Deal.played`
    seat: int
    played: Card
    better: Card
    loss: float  # in game points, the pair's own less the opponents'
    margin: float  # the sampling noise, which `loss` exceeds


@dataclass(frozen=True, slots=True)
class DealReview:
    # Before any card and after each: (pair 0, pair 1), all hands known. What is left over is the chance of 60-60.
    chances: tuple[tuple[float, float], ...]
    mistakes: tuple[Mistake, ...]


def review_deal(
    deal: Deal, rules: HouseRules, score: Score, seed: int, progress: Callable[[], None] | None = None
) -> DealReview:
    """Review the cards played in a deal that began at `score`. `progress` is called after each card."""
    position = deal.rewind(0)
    chances = [winning_chances(position, seed)]
    mistakes = []
    for card in deal.played:
        seat = position.trick.turn
        if mistake := judge(position.view(seat), card, rules, score, seed):
            mistakes.append(mistake)
        position = position.play(seat, card)
        chances.append(winning_chances(position, seed))
        if progress:
            progress()
    return DealReview(tuple(chances), tuple(mistakes))


def winning_chances(deal: Deal, seed: int) -> tuple[float, float]:
    """Each pair's chance to win from here, with the cards where they really are."""
    while len(deal.legal) == 1:  # a forced card changes nothing
        deal = deal.play_all(deal.legal)
    return _winning_chances(deal, seed)


@lru_cache(maxsize=16)
def _winning_chances(deal: Deal, seed: int) -> tuple[float, float]:
    points = np.array([deal.points])
    if max(deal.points) <= 60 and not deal.is_over:
        hands = [holdings_of(deal.hand(seat), deal.trump) for seat in range(4)]
        history = History.of(deal.view(deal.trick.turn))
        batch = Batch(np.tile(hands, (CHANCE_PLAYOUTS, 1, 1)), history.now(CHANCE_PLAYOUTS))
        random = np.random.default_rng([abs(seed), batch.count])
        styles = np.where(random.random((CHANCE_PLAYOUTS, 4)) < SHARE_BY_RULE, Style.BY_RULE, Style.EXPERT)
        while batch.count < 40:
            batch.play(next_cards(mimic(), batch, styles, random, CHANCE_TEMPERATURE))
        points = batch.public.points
    first, second = (points > 60).mean(axis=0).tolist()
    return math.floor(1000 * first) / 1000, math.floor(1000 * second) / 1000


def judge(view: SeatView, played: Card, rules: HouseRules, score: Score, seed: int) -> Mistake | None:
    """Whether a card was a mistake, judged on what its player could see."""
    if len(view.legal) == 1:
        return None
    history = History.of(view)
    rivals = [card for card in master.candidates(club.preferences(view, history), len(view.hand)) if card != played]
    if not rivals:
        return None
    worth = game_points(rules, score, pair_of(view.seat))
    random = np.random.default_rng([abs(seed), len(history.cards), 1])

    def gains(player: Network, cards: list[Card], count: int) -> Floats:
        deals, _ = plausible_deals(history, count, random)
        different, back = np.unique(deals, axis=0, return_inverse=True)
        numbers = np.array([NUMBERS[view.trump][card] for card in (played, *cards)])
        results: Floats = worth[try_cards(player, history, different, numbers)][:, back.ravel()]
        return results[1:] - results[:1]

    screened = gains(mimic(), rivals, SCREENING_DEALS).mean(axis=1)
    if screened.max() < 0.7 * LEAST_LOSS:
        return None
    # The best of several noisy means is biased upwards, so it is measured again on fresh deals.
    better = rivals[int(screened.argmax())]
    if gains(mimic(), [better], RECHECKING_DEALS).mean() < 0.7 * LEAST_LOSS:
        return None
    [gain] = gains(network(), [better], JUDGING_DEALS)
    loss = round(float(gain.mean()), 2)
    margin = round(STANDARD_ERRORS * float(gain.std(ddof=1)) / math.sqrt(JUDGING_DEALS), 2)
    if loss < LEAST_LOSS or loss <= margin:
        return None
    return Mistake(len(history.cards), view.seat, played, better, loss, margin)
