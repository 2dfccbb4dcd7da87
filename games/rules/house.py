"""The rules on which tables differ."""

from dataclasses import dataclass
from enum import StrEnum

TARGETS = range(1, 11)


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
    """Only how the table is drawn."""

    COUNTERCLOCKWISE = "counterclockwise"
    CLOCKWISE = "clockwise"


@dataclass(frozen=True, slots=True)
class HouseRules:
    tie: Tie = Tie.VOID
    sweep: Sweep = Sweep.POINTS
    target: int = 4
    direction: Direction = Direction.COUNTERCLOCKWISE

    def __post_init__(self) -> None:
        if self.target not in TARGETS:
            raise ValueError("the target is 1 to 10 game points")

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules are, if any."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)


CLASSIC = HouseRules()
PRESETS = {
    "classic": CLASSIC,
    "bandeira": HouseRules(Tie.CARRY, Sweep.TRICKS),
    "brazil": HouseRules(Tie.CARRY, Sweep.TRICKS, direction=Direction.CLOCKWISE),
}
