"""The slides of the television view, each short enough to read across a hall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

from django.utils.translation import gettext

from lobby.tournaments.engine.schedule import is_on_another_day
from lobby.tournaments.overview import Overview

_LINES = 8


@dataclass(frozen=True)
class Slide:
    kind: str  # names its part of the template
    title: str
    items: Sequence[Any]
    foot: str = ""


def slides_of(overview: Overview) -> list[Slide]:
    round_id = overview.round_asked("")
    if round_id is None:
        pairs = _paged("pairs", gettext("Pairs"), [pair for _id, pair in overview.pairs])
        title = gettext("Sign up on your phone") if overview.regulation.sign_up else gettext("Follow it on your phone")
        return [Slide("link", title, ()), *pairs]
    slides = [Slide("podium", gettext("The winners"), overview.podium[:_LINES])] if overview.progress.finished else []
    if not overview.progress.finished:
        shown = overview.round(round_id)
        here = [row for row in shown.rows if row.table and not is_on_another_day(overview.state, row.encounter)]
        resting = gettext("Resting: %(names)s") % {"names": ", ".join(shown.resting)} if shown.resting else ""
        slides += _paged("round", shown.title, here, resting)
    if overview.bracket:
        columns = [column for column in overview.bracket if len(column.rows) <= _LINES // 2]
        slides += [Slide("bracket", gettext("Knockout"), columns)] if columns else []
    else:
        for group in overview.groups:
            slides += _paged("standings", group.title or gettext("Standings"), group.standings)
    return [*slides, Slide("link", gettext("Follow it on your phone"), ())]


def _paged(kind: str, title: str, items: Sequence[Any], foot: str = "") -> Iterator[Slide]:
    """Split rows into pages of about equal length."""
    pages = ceil(len(items) / _LINES)
    size = ceil(len(items) / max(pages, 1))
    for page in range(pages):
        numbered = f"{title} ({page + 1}/{pages})" if pages > 1 else title
        yield Slide(kind, numbered, items[page * size : (page + 1) * size], foot)
