"""The forms of the replay pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.records import MAX_RECORD_BYTES, RecordError
from games.records.lines import read_lines

from .listing import Search
from .reading import CARDS


def _date_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class SearchForm(forms.Form):
    player = forms.CharField(label=_("Player"), required=False, max_length=100)
    who = forms.ChoiceField(
        label=_("Played by"),
        required=False,
        choices=[("", _("Anyone")), ("people", _("People only")), ("bots", _("With bots"))],
    )
    since = _date_field(_("From this day"))
    until = _date_field(_("To this day"))
    sweep = forms.BooleanField(label=_("With a sweep"), required=False)
    mine = forms.BooleanField(label=_("Only mine"), required=False)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day comes before the first."))

    def search(self, reader: Player | None) -> Search | None:
        """The search that the form asks for, or None if it can have no results."""
        if not self.is_valid() or (self.cleaned_data["mine"] and reader is None):
            return None
        asked = self.cleaned_data
        return Search(
            name=asked["player"],
            since=asked["since"],
            until=asked["until"],
            with_bots={"people": False, "bots": True}.get(asked["who"]),
            with_sweep=asked["sweep"],
            player=reader if asked["mine"] else None,
            own=asked["mine"],
        )


def too_large() -> str:
    return gettext("A match record is at most %(limit)d KB, and this is larger.") % {"limit": MAX_RECORD_BYTES // 1024}


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A match record"), required=False, allow_empty_file=True)
    # Stripping the text would shift the line numbers of its errors.
    text = forms.CharField(
        label=_("Or paste or type it here"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", "autocapitalize": "off", "autocorrect": "off"}),
    )

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if (file.size if file is not None else len(text.encode(errors="replace"))) > MAX_RECORD_BYTES:
            raise forms.ValidationError(too_large())
        if file is None and not text.strip() and not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste a record."))
        self.cleaned_data["record"] = text if file is None else file.read()

    def show_record(self) -> list[str]:
        """Put the text that was refused into the box, to be mended there, and return its lines."""
        try:
            lines = read_lines(self.cleaned_data["record"])
        except RecordError:
            return []
        self.data = {"text": "\n".join(lines)}
        return lines

    def refuse(self, error: RecordError) -> str:
        """Show the error, and return the line at fault."""
        self.add_error(None, gettext(error.template) % error.params)
        return "".join(self.show_record()[error.line - 1 : error.line])


class PositionForm(forms.Form):
    """A position in a replay, numbered as in the replay's URL."""

    deal = forms.IntegerField(min_value=1)
    card = forms.IntegerField(min_value=0, max_value=CARDS - 1)
    seat = forms.IntegerField(min_value=1, max_value=4)
