"""A player's form over time, as the coordinates of templates/par/graph.html. All are percentages."""

from dataclasses import dataclass
from math import ceil

from .comparison import signed
from .form import Form

_STEPS = (2, 5, 10, 20, 30, 40, 60)
_SETTLING = 0.25  # the first deals, as a share, which swing widely and are left out when the scale is chosen


@dataclass(frozen=True)
class Graph:
    # Text, so that no language writes a decimal comma into the drawing.
    line: str
    band: str  # the outline of the margin
    last_y: str
    levels: list[tuple[str, str]]  # each grid line's label and height
    deals: int


def graph_of(form: Form) -> Graph | None:
    """The graph is centred on par. None with fewer than two deals."""
    count = len(form.counted)
    if count < 2:
        return None
    course = [form.after(deals) for deals in range(1, count + 1)]
    reach = max(
        course[-1].margin + abs(course[-1].average), *(abs(e.average) for e in course[int(count * _SETTLING) :])
    )
    step = next((step for step in _STEPS if 2 * step >= ceil(reach)), _STEPS[-1])

    def height(figure: float) -> str:
        return f"{min(max(50 - 25 * figure / step, 0), 100):.1f}"

    def points(margins: int) -> list[str]:
        return [
            f"{100 * place / (count - 1):.1f},{height(each.average + margins * each.margin)}"
            for place, each in enumerate(course)
        ]

    return Graph(
        line=" ".join(points(0)),
        band=" ".join([*points(1), *reversed(points(-1))]),
        last_y=height(course[-1].average),
        levels=[(signed(step * rule), height(step * rule)) for rule in range(-2, 3)],
        deals=count,
    )
