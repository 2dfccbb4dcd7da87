"""Taking a results sheet's days, times and places into a tournament."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from zoneinfo import available_timezones

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine import schedule
from lobby.tournaments.engine.errors import TournamentError, Where
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.state import MAX_TEXT, State, When

from .dates import read_when
from .results import ResultsSheet, SheetRow

_MONTH_FIRST = re.compile(r"(0?[1-9]|1[0-2])[/.-](1[3-9]|2[0-9]|3[01])(?![0-9])")


def take_in_dates(
    state: State, sheet: ResultsSheet, drawn: Sequence[tuple[SheetRow, int]], today: date, zone: str
) -> list[TournamentError]:
    """`drawn` has each row with its pairing. Returns what could not be read, which costs no result.

    A round gets the date of most of its encounters, and the others are moved.
    """
    written, unread = _read(sheet.rows, today)
    if written and not schedule.is_dated(state):
        own = sheet.setting("zone")
        state.zone = own[0] if own and own[0] in available_timezones() else zone
    progress = TournamentProgress(state)
    rounds: dict[int, dict[int, When]] = defaultdict(dict)
    for row, pairing in drawn:
        if when := written.get(row.at):
            encounter = progress.encounters[pairing]
            rounds[encounter.pairing.round][pairing] = _filled_in(when, schedule.when_of(state, encounter))
    marked = {pairing for row, pairing in drawn if "moved" in row.details}
    for round_id, wanted in rounds.items():
        usual = state.dates.get(round_id)
        voters = (each for each in progress.rounds[round_id] if each.id not in marked and not each.bye)
        votes = Counter(when for each in voters if (when := wanted.get(each.id, usual)) and not when.postponed)
        if votes:
            best = min(votes, key=lambda when: (-votes[when], when != usual, when.day or date.max))
            schedule.date_round(state, round_id, best)
        for pairing, when in wanted.items():
            if (encounter := progress.encounters[pairing]).key and schedule.when_of(state, encounter) != when:
                schedule.move(state, encounter, when)
    return unread


def _read(rows: Sequence[SheetRow], near: date) -> tuple[dict[Where, When], list[TournamentError]]:
    """People write a round's date once, or merge its cells, so it holds for the rows below in that round."""
    written, unread, above = {}, [], dict[str, When]()
    for row in rows:
        day, at_time, place = (row.details.get(column, "") for column in ("day", "time", "place"))
        place = "" if re.fullmatch(r"[0-9.ºª° ]+", place) else place  # a place in some standings beside the results
        try:
            when = read_when(day, at_time, place[:MAX_TEXT], near, row.at) if day or at_time or place else When()
        except TournamentError as error:
            if _MONTH_FIRST.match(day):  # so the days that could be read were misread
                return {}, [
                    TournamentError(
                        _("Left out: every date, since “%(text)s” has the month first."), at=row.at, text=day[:30]
                    )
                ]
            text = _("Left out: the day or time “%(text)s”. Write them as 31/01/2027 and 21:30.")
            unread.append(TournamentError(text, at=row.at, text=error.params["text"]))
            continue
        near = when.day or near
        if "moved" not in row.details and not when.postponed:
            when = _filled_in(when, above.get(row.round, When()))
            if when != When():
                above.setdefault(row.round, when)
        if when != When():
            written[row.at] = when
    return written, unread


def _filled_in(when: When, known: When) -> When:
    if when.postponed:
        return when
    return replace(when, day=when.day or known.day, time=when.time or known.time, place=when.place or known.place)
