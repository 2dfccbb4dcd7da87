"""Scoring tables that played the same deals."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from .regulation import DEAL_POINTS

_HALF = DEAL_POINTS // 2


def deal_scores(taken: Mapping[str, int], par: int | None = None) -> dict[str, Fraction]:
    """From the card points that each table's first pair took in one deal.

    A pair scores 60, plus what it took over the average of the others who held its cards, from 0 to 120.
    A table on its own is compared with `par`: what bots take from the same cards.

    >>> [int(score) for score in deal_scores({"one": 100, "two": 90, "three": 80}).values()]
    [75, 60, 45]
    >>> int(deal_scores({"final": 100}, par=95)["final"])
    65
    """
    field = [*taken.values()] if par is None else [*taken.values(), par]
    total, others = sum(field), len(field) - 1
    if not others:  # as 1.1 scored it
        return {table: Fraction(own) for table, own in taken.items()}
    scores = {table: _HALF + own - Fraction(total - own, others) for table, own in taken.items()}
    return {table: max(Fraction(0), min(Fraction(DEAL_POINTS), score)) for table, score in scores.items()}


def encounter_scores(taken: Mapping[str, Sequence[int]], pars: Sequence[int] = ()) -> dict[str, tuple[int, int]]:
    """Both pairs' scores at each table: the sum of `deal_scores` over all deals, rounded once."""
    deals = [
        deal_scores(dict(zip(taken, points, strict=True)), pars[at] if pars else None)
        for at, points in enumerate(zip(*taken.values(), strict=True))
    ]
    firsts = {table: round(sum(deal[table] for deal in deals)) for table in taken}
    return {table: (first, DEAL_POINTS * len(deals) - first) for table, first in firsts.items()}
