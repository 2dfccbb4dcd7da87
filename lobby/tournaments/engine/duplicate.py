"""Scoring tables that played the same deals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from .regulation import DEAL_POINTS

_HALF = DEAL_POINTS // 2


def deal_scores(taken: Mapping[str, int]) -> dict[str, Fraction]:
    """From the card points that each table's first pair took in one deal.

    A pair scores 60, plus what it took over the average of the others who held its cards, from 0 to 120.
    With nobody to compare with, it scores what it took.

    >>> [int(score) for score in deal_scores({"one": 100, "two": 90, "three": 80}).values()]
    [75, 60, 45]
    """
    total, others = sum(taken.values()), len(taken) - 1
    if not others:
        return {table: Fraction(own) for table, own in taken.items()}
    scores = {table: _HALF + own - Fraction(total - own, others) for table, own in taken.items()}
    return {table: max(Fraction(0), min(Fraction(DEAL_POINTS), score)) for table, score in scores.items()}


def encounter_scores(taken: Mapping[str, Sequence[int]]) -> dict[str, tuple[int, int]]:
    """Both pairs' scores at each table: the sum of `deal_scores` over all deals, rounded once."""
    deals = [deal_scores(dict(zip(taken, points, strict=True))) for points in zip(*taken.values(), strict=True)]
    firsts = {table: round(sum(deal[table] for deal in deals)) for table in taken}
    return {table: (first, DEAL_POINTS * len(deals) - first) for table, first in firsts.items()}
