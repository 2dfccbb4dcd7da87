"""The host's form for a table's name, pinned line and time."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.text import tidy
from games.common.zones import zone_choices
from games.players import limits
from lobby.models import Noticeboard

from . import evenings

FURTHEST = timedelta(days=365)  # a table that nobody uses is kept no longer


class _Words(forms.CharField):
    def __init__(self, length: int, example: Any, **options: Any) -> None:
        too_long = _("That is %(show_value)d characters, and there is room for %(limit_value)d.")
        widget = forms.TextInput({"placeholder": example, "autocomplete": "off"})
        super().__init__(
            max_length=length, required=False, widget=widget, error_messages={"max_length": too_long}, **options
        )

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NoticeboardForm(forms.Form):
    name = _Words(limits.TABLE_NAME_LENGTH, _("The Silvas' table"), label=_("The table's name"))
    pinned = _Words(limits.PINNED_LENGTH, _("Fridays at nine, after dinner"), label=_("A line for everyone to see"))
    day = forms.DateField(label=_("Day"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label=_("Time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    weekly = forms.BooleanField(label=_("Every week"), required=False)
    zone = forms.ChoiceField(
        label=_("Time zone"), required=False, help_text=_("Everyone sees the time by their own clock.")
    )

    def __init__(self, board: Noticeboard, data: Any) -> None:
        self._evening = evenings.next_evening(board)
        zone = board.zone if self._evening else str(timezone.get_current_timezone())
        initial: dict[str, Any] = {"name": board.name, "pinned": board.pinned, "zone": zone}
        if self._evening:
            day = self._evening.astimezone(ZoneInfo(zone)).date()
            initial |= {"day": day, "time": board.time, "weekly": board.weekly}
        super().__init__(data, initial=initial, label_suffix="")
        field = self.fields["zone"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = zone_choices(zone)
        field.widget.attrs["translate"] = "no"

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if self.errors.keys() & {"day", "time", "zone"}:
            return fields
        fields["zone"] = fields["zone"] or self.initial["zone"]
        if fields["day"] and fields["time"]:
            self._check(datetime.combine(fields["day"], fields["time"], ZoneInfo(fields["zone"])))
        elif fields["day"] or fields["time"]:
            self.add_error("time" if fields["day"] else "day", _("Give both a day and a time, or neither."))
        else:
            fields["weekly"] = False
        return fields

    def _check(self, start: datetime) -> None:
        """An evening that is under way may stay as it is."""
        now = timezone.now()
        if start > now + FURTHEST:
            self.add_error("day", _("Choose a day within a year from now."))
        elif start < now and not (self._evening and start - self._evening == timedelta(0)):
            self.add_error("day", _("That time has already passed. Choose one that is still to come."))
