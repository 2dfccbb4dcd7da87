"""A match: finished deals, one after another, until a pair reaches the target or all have been played."""

from dataclasses import dataclass, field

from .deal import Deal
from .house import CLASSIC, HouseRules
from .scoring import DealResult, Score, score_deal
from .seats import next_seat


@dataclass(frozen=True, slots=True)
class Match:
    """Start with ``Match(rules)`` and `add` each finished deal."""

    rules: HouseRules = CLASSIC
    deals: tuple[Deal, ...] = ()
    results: tuple[DealResult, ...] = ()
    score: Score = field(default_factory=Score)

    @property
    def is_over(self) -> bool:
        return self.score.is_over(self.rules)

    @property
    def winner(self) -> int | None:
        """None until the match is over, and when it is drawn."""
        return self.score.winner(self.rules)

    @property
    def next_dealer(self) -> int | None:
        """None before the first deal, whose dealer is drawn by lot."""
        return next_seat(self.deals[-1].dealer) if self.deals else None

    def add(self, deal: Deal) -> "Match":
        if self.winner is not None:
            raise ValueError("the match is already won")
        if self.is_over:
            raise ValueError("the match is already drawn")
        if not deal.is_over:
            raise ValueError("the deal is not finished")
        if self.next_dealer not in (None, deal.dealer):
            raise ValueError("the deal passes to the next seat")
        result = score_deal(deal.points, deal.tricks_won, self.rules, self.score.ties)
        return Match(self.rules, (*self.deals, deal), (*self.results, result), self.score.after(result))
