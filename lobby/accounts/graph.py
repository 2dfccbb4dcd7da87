"""A rating's history, as the coordinates of templates/accounts/graph.html. All are percentages."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil, floor

from games.models import Player

MATCHES_SHOWN = 200
_STEPS = (10, 25, 50, 100, 250, 500)
_MOST_GAPS = 4


@dataclass(frozen=True)
class Graph:
    # Text, so that no language writes a decimal comma into the drawing.
    line: str
    last_y: str
    levels: list[tuple[str, str]]  # each grid line's points and height
    first: int
    last: int
    matches: int
    since: datetime


def rating_graph(player: Player) -> Graph | None:
    latest = player.rating_changes.order_by("-created_at", "-id")[:MATCHES_SHOWN]
    changes = list(latest.values("before", "after", "created_at"))[::-1]
    if not changes:
        return None
    values = [changes[0]["before"], *(change["after"] for change in changes)]
    levels = _levels(min(values), max(values))

    def height(value: int) -> str:
        return f"{100 * (levels[-1] - value) / (levels[-1] - levels[0]):.1f}"

    return Graph(
        line=" ".join(f"{100 * place / len(changes):.1f},{height(value)}" for place, value in enumerate(values)),
        last_y=height(values[-1]),
        levels=[(str(level), height(level)) for level in levels],
        first=values[0],
        last=values[-1],
        matches=len(changes),
        since=changes[0]["created_at"],
    )


def _levels(lowest: int, highest: int) -> range:
    """The grid lines: round numbers, from below the lowest rating to above the highest."""
    step = next((step for step in _STEPS if highest - lowest < step * _MOST_GAPS), _STEPS[-1])
    return range(floor((lowest - 1) / step) * step, ceil((highest + 1) / step) * step + 1, step)
