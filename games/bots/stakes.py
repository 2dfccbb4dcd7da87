"""What each way of finishing a deal is worth, under a table's house rules and at its match score."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from games.rules import DealResult, HouseRules, Score, score_deal

from .bits import Floats

# How deals between equal pairs end, for each pair: (card points, tricks, share of deals).
_WINS = ((75, 6, 0.345), (100, 8, 0.135), (120, 10, 0.01))
_TIES = 1 - 2 * sum(share for _, _, share in _WINS)
_MOST_TIES = 2  # longer runs of ties are too rare to foresee


@lru_cache(maxsize=256)
def match_stakes(rules: HouseRules, score: Score, pair: int) -> Floats:
    """By a pair's card points and tricks, its chance of the match, scaled so that a plain win or loss is ±0.5."""

    def chance(result: DealResult) -> float:
        first = _first_pair_wins(rules, score.after(result))
        return 1 - first if pair else first

    chances = _by_finish(chance, rules, score, pair)
    won, lost = chances[61, 5], chances[59, 5]
    stakes: Floats = (chances - (won + lost) / 2) / max(won - lost, np.float32(1e-6))
    return stakes


@lru_cache(maxsize=256)
def game_points(rules: HouseRules, score: Score, pair: int) -> Floats:
    """By a pair's card points and tricks, its game points less the opponents'. Those past the target do not count."""

    def net(result: DealResult) -> float:
        useful = [min(result.scored[side], rules.target - score.games[side]) for side in (0, 1)]
        return useful[pair] - useful[1 - pair]

    return _by_finish(net, rules, score, pair)


def _by_finish(worth: Callable[[DealResult], float], rules: HouseRules, score: Score, pair: int) -> Floats:
    table = np.empty((121, 11), np.float32)
    for points in range(121):
        table[points] = worth(_result(points, 5, rules, score, pair))
    for points, tricks in ((0, 0), (120, 10)):
        table[points, tricks] = worth(_result(points, tricks, rules, score, pair))
    return table


def _result(points: int, tricks: int, rules: HouseRules, score: Score, pair: int) -> DealResult:
    if pair:
        points, tricks = 120 - points, 10 - tricks
    return score_deal((points, 120 - points), (tricks, 10 - tricks), rules, score.ties)


@cache
def _first_pair_wins(rules: HouseRules, score: Score) -> float:
    if (winner := score.winner(rules)) is not None:
        return 1 - winner
    decided = sum(
        share * _first_pair_wins(rules, score.after(_result(points, tricks, rules, score, pair)))
        for points, tricks, share in _WINS
        for pair in (0, 1)
    )
    if score.ties >= _MOST_TIES:
        return decided / (1 - _TIES)
    return decided + _TIES * _first_pair_wins(rules, Score(score.games, score.ties + 1))
