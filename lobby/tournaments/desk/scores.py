"""A round's results, as one form."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from lobby.tournaments.engine import results
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import State
from lobby.tournaments.fields import TypedScore
from lobby.tournaments.overview import Row


@dataclass
class ScoreRow:
    row: Row
    typed: TypedScore
    was: str  # what is saved, so that a row left alone overwrites nothing
    as_it_is: bool = False


class ScoresForm:
    do_not_call_in_templates = True

    def __init__(self, rows: list[Row], data: Any) -> None:
        self.data = data
        self.rows = [self._score_row(row) for row in rows]

    def __call__(self, state: State) -> None:
        """Enter the posted results by their keys, since the draw may have changed after the form was shown."""
        progress, shown = TournamentProgress(state), {each.row.encounter.key: each for each in self.rows}
        entered: dict[str, Result | None] = {}
        wrong = False
        for key in (name.removeprefix("was-") for name in self.data if name.startswith("was-")):
            if not self._changed(key) or self.data.get(f"whose-{key}") == "theirs":
                continue
            if key in shown:
                meeting, typed = shown[key].row.encounter.meeting, shown[key].typed
            else:
                meeting = progress.encounter(key).meeting
                typed = TypedScore.posted(self.data, key, meeting[0])
            scores, games = typed.read(state.regulation, as_it_is=f"right-{key}" in self.data)
            entered[key] = Result(meeting, scores, games) if scores else None
            wrong |= bool(typed.error)
        if wrong:
            raise TournamentError(gettext("Nothing was saved. Please look at what is marked below."))
        results.enter(state, entered)

    def _changed(self, key: str) -> bool:
        """`was` has the boxes in the order of the page that was posted."""
        if self.data is None or f"was-{key}" not in self.data:
            return False
        boxes = (self.data.get(f"{box}-{key}", "").strip() for box in ("a", "b", "ga", "gb"))
        return bool(self.data[f"was-{key}"] != ",".join(boxes))

    def _score_row(self, row: Row) -> ScoreRow:
        key, result = row.encounter.key, row.encounter.result
        saved = TypedScore(_boxes(result.scores), _boxes(result.games)) if result else TypedScore()
        was = ",".join((*saved.scores, *saved.games))
        if key and self._changed(key):
            typed = TypedScore.posted(self.data, key, row.encounter.meeting[0])
            return ScoreRow(row, typed, was, f"right-{key}" in self.data)
        return ScoreRow(row, saved, was)


def _boxes(figures: tuple[int, int] | None) -> tuple[str, str]:
    return (str(figures[0]), str(figures[1])) if figures else ("", "")
