"""Form fields that the desk and the hall share."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from msgspec import Struct

from games.common.text import tidy

from .engine.errors import TournamentError
from .engine.regulation import Regulation
from .engine.state import MAX_TEXT
from .sheets.results import read_scores, whole_number


class Text(forms.CharField):
    def __init__(self, label: Any, max_length: int = MAX_TEXT, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "translate": "no"})
        super().__init__(label=label, max_length=max_length, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return tidy((super().to_python(value) or "")[:1000])


class PlainForm(forms.Form):
    do_not_call_in_templates = True  # the desk's forms are callable

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)


class EditingForm(PlainForm):
    """It saves only the fields that were changed on the page, so an old page undoes nobody else's work."""

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def remember_what_is_shown(self) -> None:
        """Call it once the form has all its fields."""
        if not self.is_bound or any(name.startswith("initial-") for name in self.data):
            for field in self.fields.values():
                field.show_hidden_initial = True


class TypedScore(Struct):
    """The score fields of one encounter, as they were filled in."""

    scores: tuple[str, str] = ("", "")
    games: tuple[str, str] = ("", "")
    error: str = ""
    unusual: bool = False  # the scores are numbers, but impossible under the regulation

    @classmethod
    def posted(cls, data: Any, key: str, first: int) -> "TypedScore":
        """With that entry's figures first. A correction may have changed the sides since the page was made."""
        a, b, games_a, games_b = (data.get(f"{box}-{key}", "").strip()[:30] for box in ("a", "b", "ga", "gb"))
        if data.get(f"first-{key}", str(first)) != str(first):
            return cls((b, a), (games_b, games_a))
        return cls((a, b), (games_a, games_b))

    def read(
        self, regulation: Regulation, *, as_it_is: bool = False
    ) -> tuple[tuple[int, int] | None, tuple[int, int] | None]:
        """The scores and a series' game points. If they are not valid, `error` says why."""
        try:
            scores, games = read_scores(*self._completed(regulation.total)), read_scores(*self.games)
            self.unusual = scores is not None
            if scores and not as_it_is:
                regulation.require_possible(scores)
        except TournamentError as error:
            self.error = error.message(gettext)
            return None, None
        self.unusual = as_it_is
        return scores, games if regulation.series else None

    def _completed(self, total: int | None) -> tuple[str, str]:
        """If the two scores have a fixed total and one is blank, fill it in."""
        a, b = self.scores
        if total is None or bool(a) == bool(b):
            return a, b
        other = str(max(total - whole_number(a or b), 0))
        return a or other, b or other
