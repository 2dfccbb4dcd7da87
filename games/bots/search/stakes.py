"""What each way of finishing a deal is worth, under a table's house rules and at its match score."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from games.bots.network.bits import Floats
from games.rules import DealResult, HouseRules, Score, score_deal

# How deals between equal pairs end, for each pair: (card points, tricks, share of deals).
_WINS = ((75, 6, 0.345), (100, 8, 0.135), (120, 10, 0.01))
_TIES = 1 - 2 * sum(share for _, _, share in _WINS)
_MOST_TIES = 2  # longer runs of ties are too rare to foresee
# The standard deviation of what one such deal does to a pair's lead.
_GAMES_SPREAD, _POINTS_SPREAD = 1.45, 54.0
POINTS_A_GAME = 30  # where card points are counted, a review takes so many for a game point


def match_stakes(rules: HouseRules, score: Score, pair: int) -> Floats:
    """By a pair's card points and tricks, its chance of the match, scaled so that a plain win or loss is ±0.5."""
    if rules.deals is None:
        return _stakes_to_a_target(rules, _games_and_ties(score), pair)
    counted = score.counted(rules)
    return _stakes_over_deals(rules, counted[pair] - counted[1 - pair], score.ties, rules.deals - score.deals - 1)


@lru_cache(maxsize=256)
def _stakes_over_deals(rules: HouseRules, lead: int, ties: int, later_deals: int) -> Floats:
    """For a match of a fixed number of deals. What later deals add is taken as normal, and a draw as half a win."""
    spread = (_POINTS_SPREAD if rules.counts_card_points else _GAMES_SPREAD) * math.sqrt(2 * max(later_deals, 0))

    def chance(result: DealResult) -> float:
        ours, theirs = Score().after(result).counted(rules)
        return (1 + math.erf((lead + ours - theirs) / max(spread, 1e-6))) / 2

    chances = _payoff_table(chance, rules, Score(ties=ties), 0)
    # 61 may decide nothing here, so the whole range sets the scale.
    scale = max(chances[61, 5] - chances[59, 5], np.ptp(chances) / 3, np.float32(1e-6))
    stakes: Floats = (chances - chances[60, 5]) / scale
    return stakes


@lru_cache(maxsize=256)
def _stakes_to_a_target(rules: HouseRules, score: Score, pair: int) -> Floats:
    def chance(result: DealResult) -> float:
        first = _first_pair_wins(rules, _games_and_ties(score.after(result)))
        return 1 - first if pair else first

    chances = _payoff_table(chance, rules, score, pair)
    won, lost = chances[61, 5], chances[59, 5]
    stakes: Floats = (chances - (won + lost) / 2) / max(won - lost, np.float32(1e-6))
    return stakes


def game_points(rules: HouseRules, score: Score, pair: int) -> Floats:
    """By a pair's card points and tricks, its game points less the opponents'. Those past the target do not count."""
    return _game_points(rules, _games_and_ties(score), pair)


@lru_cache(maxsize=256)
def _game_points(rules: HouseRules, score: Score, pair: int) -> Floats:
    def net(result: DealResult) -> float:
        if rules.counts_card_points:
            return (result.points[pair] - 60) / POINTS_A_GAME
        if rules.deals:
            return result.scored[pair] - result.scored[1 - pair]
        useful = [min(result.scored[side], rules.target - score.games[side]) for side in (0, 1)]
        return useful[pair] - useful[1 - pair]

    return _payoff_table(net, rules, score, pair)


def _payoff_table(worth: Callable[[DealResult], float], rules: HouseRules, score: Score, pair: int) -> Floats:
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


def _games_and_ties(score: Score) -> Score:
    """Only these matter in a match to a target. With card points in their keys, the caches would seldom hit."""
    return Score(score.games, score.ties)


@cache
def _first_pair_wins(rules: HouseRules, score: Score) -> float:
    if (winner := score.winner(rules)) is not None:
        return 1 - winner
    decided = sum(
        share * _first_pair_wins(rules, _games_and_ties(score.after(_result(points, tricks, rules, score, pair))))
        for points, tricks, share in _WINS
        for pair in (0, 1)
    )
    if score.ties >= _MOST_TIES:
        return decided / (1 - _TIES)
    return decided + _TIES * _first_pair_wins(rules, Score(score.games, score.ties + 1))
