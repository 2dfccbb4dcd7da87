"""The errors of the engine and the sheets."""

from collections.abc import Callable

from games.rules.marks import gettext_noop as _


class TournamentError(Exception):
    """A refused change. `row` is the sheet's row, as a spreadsheet numbers it."""

    def __init__(self, text: str, /, *, row: int | None = None, **params: object) -> None:
        super().__init__(text)
        self.text, self.row, self.params = text, row, params

    def cause(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text) % self.params

    def message(self, translate: Callable[[str], str] = str) -> str:
        if self.row is None:
            return self.cause(translate)
        return translate(_("Row %(row)s: %(cause)s")) % {"row": self.row, "cause": self.cause(translate)}


def gone() -> TournamentError:
    return TournamentError(_("That is no longer part of the tournament. Look at the page again."))
