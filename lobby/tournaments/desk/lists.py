"""The desk's page for a list of entries. Each line is shown first, to be mended or unticked.

The list itself is never stored, since it may have telephone numbers in it.
"""

from dataclasses import dataclass, replace
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.refusals import RefusedError
from games.common.text import tidy
from games.players import limits
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.state import State
from lobby.tournaments.sheets.entries import MAX_LINES, LeftOut, Line, entry_of, read_list

from .changing import DeskRequest, desk_page
from .sheets import LARGEST_UPLOAD

_FIELDS = ("first", "second", "name", "substitute", "bots", "hall")
_REASONS = {
    LeftOut.NO_PAIR: _("Not a pair"),
    LeftOut.FREE_PLACE: _("A place with no names"),
    LeftOut.GAVE_UP: _("Crossed out"),
    LeftOut.WAITING: _("On the waiting list"),
    LeftOut.UNCLEAR: _("Check these names"),
    LeftOut.REPEATED: _("Twice in the list"),
    LeftOut.ENTERED: _("Already entered"),
}


@dataclass(frozen=True)
class LineView:
    ticked: bool
    why: str  # the name of a `LeftOut`
    first: str
    second: str
    name: str
    substitute: str
    bots: str
    hall: str

    @classmethod
    def of(cls, line: Line) -> "LineView":
        entry, why = line.entry, line.left_out.name if line.left_out else ""
        return cls(not why, why, *entry.players, entry.name, entry.substitute, entry.bot, "x" * entry.in_hall)

    @classmethod
    def posted(cls, data: Any, number: int) -> "LineView":
        typed = (tidy(data.get(f"{field}-{number}", "")[:1000]) for field in _FIELDS)
        return cls(f"add-{number}" in data, data.get(f"why-{number}", ""), *typed)

    @property
    def reason(self) -> str:
        return next((str(text) for why, text in _REASONS.items() if why.name == self.why), "")

    def read_as(self, way: str) -> "LineView":
        if way == "name_first" and self.name:
            return replace(self, name=self.first, first=self.second, second=self.name)
        if way == "lone_names" and not (self.second or self.name):
            return replace(self, name=self.first, first="")
        return self


@desk_page
def entry_list(desk: DeskRequest) -> HttpResponse:
    posted = desk.request.POST
    numbers = (number for number in range(MAX_LINES) if f"first-{number}" in posted)
    lines = [LineView.posted(posted, number).read_as(posted.get("way", "")) for number in numbers]
    if desk.asked == "read":
        try:
            lines = _read(desk)
        except TournamentError as error:
            return desk.show("list", _context([], posted.get("text", "")), error.message(gettext))
        except RefusedError as refusal:
            return desk.show("list", _context([], posted.get("text", "")), refusal.message, refusal.status)
    if desk.asked != "save":
        return desk.show("list", _context(lines))

    def save(state: State) -> None:
        chosen = (entry_of({**vars(line), "in hall": line.hall}) for line in lines if line.ticked)
        desk.admit(state, [entry for entry in chosen if entry.label])

    desk.next = reverse("desk-pairs", args=[desk.tournament.pk])
    return desk.answer("list", _context(lines), save=save)


def _read(desk: DeskRequest) -> list[LineView]:
    limits.spend(limits.Limit.SHEETS, desk.organiser.player_id)
    file = desk.request.FILES.get("file")
    data = file.read() if file else desk.request.POST.get("text", "").encode("utf-8-sig", errors="replace")
    return [LineView.of(line) for line in read_list(data, desk.state.entries.values())]


def _context(lines: list[LineView], text: str = "") -> dict[str, Any]:
    ticked = [line for line in lines if line.ticked]
    return {
        "lines": lines,
        "text": text,
        "largest": LARGEST_UPLOAD,
        "ticked": len(ticked),
        "named": any(line.name and line.second for line in ticked),
        "alone": any(not (line.name or line.second) for line in ticked),
    }
