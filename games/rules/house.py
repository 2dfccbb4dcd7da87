"""The rules on which tables differ.

A house rule is a field of `HouseRules` and its entry in `RULES`. The host's form, the socket's `configure`, stored
matches and records all follow from those.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from .marks import Plural, gettext_noop, ngettext_lazy

TARGETS = range(1, 21)
DEALS = range(1, 21)


class Tie(StrEnum):
    """What a 60-60 deal does to the next decided one."""

    VOID = "void"
    CARRY = "carry"
    DOUBLE = "double"


class Sweep(StrEnum):
    """What a pair must take to score 4."""

    POINTS = "points"
    TRICKS = "tricks"


class Direction(StrEnum):
    """The direction of play. It changes only how the table is drawn."""

    COUNTERCLOCKWISE = "counterclockwise"
    CLOCKWISE = "clockwise"


class Count(StrEnum):
    """What decides a match with a fixed number of deals."""

    GAMES = "games"
    POINTS = "points"


@dataclass(frozen=True, slots=True)
class HouseRules:
    tie: Tie = Tie.VOID
    sweep: Sweep = Sweep.POINTS
    target: int = 4
    direction: Direction = Direction.COUNTERCLOCKWISE
    deals: int | None = None  # the match is this many deals, and the target is not used
    count: Count = Count.GAMES  # only with `deals`

    def __post_init__(self) -> None:
        if self.target not in TARGETS:
            raise ValueError("the target is 1 to 20 game points")
        if self.deals is not None and self.deals not in DEALS:
            raise ValueError("a match is 1 to 20 deals")

    @property
    def counts_card_points(self) -> bool:
        return self.deals is not None and self.count == Count.POINTS

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules are, if any."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)


# A sentence for each value of a rule. A numeric rule has one sentence, with %(count)s.
Wording = Mapping[Any, str] | Plural


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    name: str  # the field of `HouseRules`, which has its default
    values: Sequence[Any]  # a range for a number
    with_deals: bool | None = None  # True: only with a fixed number of deals. False: only with a target.
    of_game_points: bool = False  # means nothing where card points are counted
    tag: str  # in a record
    always_recorded: bool = True  # or only when it is not the default
    question: str
    at_the_table: Wording
    in_lists: Wording | None = None  # shown in lists of tables and replays; None if the score is not affected
    unset: str = ""  # the label for None, if the rule is an optional number

    def holds_in(self, rules: HouseRules) -> bool:
        if self.of_game_points and rules.counts_card_points:
            return False
        return self.with_deals in (None, rules.deals is not None)


_SO_MANY_DEALS = ngettext_lazy("The match is %(count)s deal.", "The match is %(count)s deals.")
_WHAT_COUNTS = {
    Count.GAMES: gettext_noop("The pair with more game points wins."),
    Count.POINTS: gettext_noop("The pair with more card points wins."),
}

RULES = (
    Rule(
        name="tie",
        values=tuple(Tie),
        of_game_points=True,
        tag="Tie",
        question=gettext_noop("When a deal ends 60 to 60"),
        at_the_table={
            Tie.VOID: gettext_noop("A tie scores nothing."),
            Tie.CARRY: gettext_noop("A tie adds 1 game point to the next deal that is won."),
            Tie.DOUBLE: gettext_noop("A tie doubles the next deal that is won."),
        },
        in_lists={
            Tie.VOID: gettext_noop("A 60–60 tie scores nothing."),
            Tie.CARRY: gettext_noop("A 60–60 tie adds a game point to the next deal."),
            Tie.DOUBLE: gettext_noop("A 60–60 tie doubles the next deal."),
        },
    ),
    Rule(
        name="sweep",
        values=tuple(Sweep),
        of_game_points=True,
        tag="Sweep",
        question=gettext_noop("What scores 4 game points"),
        at_the_table={
            Sweep.POINTS: gettext_noop("Taking all 120 card points scores 4 (capote)."),
            Sweep.TRICKS: gettext_noop("Only taking all ten tricks scores 4 (bandeira)."),
        },
        in_lists={
            Sweep.POINTS: gettext_noop("All 120 card points score 4 game points."),
            Sweep.TRICKS: gettext_noop("All ten tricks score 4 game points."),
        },
    ),
    Rule(
        name="target",
        values=TARGETS,
        with_deals=False,
        tag="Target",
        question=gettext_noop("Game points that win the match"),
        at_the_table=ngettext_lazy(
            "The first pair to score %(count)s game point wins.", "The first pair to score %(count)s game points wins."
        ),
        in_lists=ngettext_lazy(
            "The first pair to %(count)s game point wins.", "The first pair to %(count)s game points wins."
        ),
    ),
    Rule(
        name="direction",
        values=tuple(Direction),
        tag="Direction",
        always_recorded=False,
        question=gettext_noop("Direction of play"),
        at_the_table={
            Direction.COUNTERCLOCKWISE: gettext_noop("Play goes to the right (counter-clockwise)."),
            Direction.CLOCKWISE: gettext_noop("Play goes to the left (clockwise)."),
        },
    ),
    Rule(
        name="deals",
        values=DEALS,
        with_deals=True,
        tag="Deals",
        question=gettext_noop("Deals in a match"),
        unset=gettext_noop("As many as it takes"),
        at_the_table=_SO_MANY_DEALS,
        in_lists=_SO_MANY_DEALS,
    ),
    Rule(
        name="count",
        values=tuple(Count),
        with_deals=True,
        tag="Count",
        question=gettext_noop("What is added up"),
        at_the_table=_WHAT_COUNTS,
        in_lists=_WHAT_COUNTS,
    ),
)

CLASSIC = HouseRules()
PRESETS = {
    "classic": CLASSIC,
    "bandeira": HouseRules(Tie.CARRY, Sweep.TRICKS),
    "brazil": HouseRules(Tie.CARRY, Sweep.TRICKS, direction=Direction.CLOCKWISE),
}
