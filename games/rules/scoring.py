"""From card points to game points."""

from dataclasses import dataclass

from .house import HouseRules, Sweep, Tie


@dataclass(frozen=True, slots=True)
class DealResult:
    """Each figure is (pair 0, pair 1)."""

    points: tuple[int, int]
    tricks: tuple[int, int]
    scored: tuple[int, int]
    sweep: bool

    @property
    def winner(self) -> int | None:
        return None if self.points[0] == 60 else int(self.points[1] > 60)


@dataclass(frozen=True, slots=True)
class Score:
    """A match's score between deals."""

    games: tuple[int, int] = (0, 0)
    ties: int = 0  # 60-60 deals in a row since the last decided one
    deals: int = 0
    points: tuple[int, int] = (0, 0)  # card points, over all the deals

    def after(self, result: DealResult) -> "Score":
        games = (self.games[0] + result.scored[0], self.games[1] + result.scored[1])
        points = (self.points[0] + result.points[0], self.points[1] + result.points[1])
        return Score(games, self.ties + 1 if result.winner is None else 0, self.deals + 1, points)

    def counted(self, rules: HouseRules) -> tuple[int, int]:
        """What decides the match: game points, or card points."""
        return self.points if rules.counts_card_points else self.games

    def is_over(self, rules: HouseRules) -> bool:
        return max(self.games) >= rules.target if rules.deals is None else self.deals >= rules.deals

    def winner(self, rules: HouseRules) -> int | None:
        """None until the match is over, and when it is drawn."""
        first, second = self.counted(rules)
        return int(second > first) if self.is_over(rules) and first != second else None


@dataclass(frozen=True, slots=True)
class Stake:
    """How earlier 60-60 deals raise the game points of the next deal that is won."""

    times: int = 1
    plus: int = 0


def stake_after(ties: int, rules: HouseRules) -> Stake:
    if rules.tie is Tie.CARRY:
        return Stake(plus=ties)
    return Stake(times=2**ties) if rules.tie is Tie.DOUBLE else Stake()


def score_deal(points: tuple[int, int], tricks: tuple[int, int], rules: HouseRules, ties: int = 0) -> DealResult:
    """Score a finished deal that follows `ties` 60-60 deals in a row.

    >>> score_deal((29, 91), (3, 7), HouseRules()).scored
    (0, 2)
    >>> score_deal((61, 59), (5, 5), HouseRules(tie=Tie.CARRY), ties=1).scored
    (2, 0)
    """
    if points[0] == 60:
        return DealResult(points, tricks, (0, 0), sweep=False)
    pair = int(points[1] > 60)
    sweep = tricks[pair] == 10 if rules.sweep is Sweep.TRICKS else points[pair] == 120
    worth = 4 if sweep else 2 if points[pair] >= 91 else 1
    stake = stake_after(ties, rules)
    worth = worth * stake.times + stake.plus
    return DealResult(points, tricks, (0, worth) if pair else (worth, 0), sweep)
