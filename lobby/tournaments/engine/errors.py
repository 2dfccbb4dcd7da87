"""The errors of the engine and the sheets."""

from collections.abc import Callable
from typing import NamedTuple

from games.rules.marks import gettext_noop as _


class Where(NamedTuple):
    """A place in a sheet."""

    row: int  # as a spreadsheet numbers it
    sheet: str = ""  # the worksheet's name, if the file has several


class TournamentError(Exception):
    """A refused change, or something in a sheet that was left out."""

    def __init__(self, text: str, /, *, at: Where | None = None, **params: object) -> None:
        super().__init__(text)
        self.text, self.at, self.params = text, at, params

    def cause(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text) % self.params

    def message(self, translate: Callable[[str], str] = str) -> str:
        if self.at is None:
            return self.cause(translate)
        text = _("Worksheet “%(sheet)s”, row %(row)s: %(cause)s") if self.at.sheet else _("Row %(row)s: %(cause)s")
        return translate(text) % {**self.at._asdict(), "cause": self.cause(translate)}


def gone() -> TournamentError:
    return TournamentError(_("That is no longer part of the tournament. Look at the page again."))
