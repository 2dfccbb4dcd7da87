"""The desk's page for dates: a pattern for all rounds, and one round's own day, time and place."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils import timezone
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec import structs

from games.common.zones import zone_choices
from lobby.tournaments.engine import schedule
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import TournamentProgress
from lobby.tournaments.engine.state import Pattern, Stage, State, When
from lobby.tournaments.fields import EditingForm, PlainForm, Text
from lobby.tournaments.overview import Overview
from lobby.tournaments.sheets.dates import days_as_text, read_days

from .changing import DeskRequest, desk_page


class Day(forms.DateField):
    def __init__(self, label: Any, **options: Any) -> None:
        super().__init__(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in schedule.YEARS:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")


def _time() -> forms.TimeField:
    return forms.TimeField(label=_("Time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


class WhenForm(EditingForm):
    """For a round, given by its id, or for one encounter, given by its key."""

    day = Day(_("Day"), required=False)
    time = _time()
    place = Text(_("Where"), required=False)

    def __init__(self, data: Any, state: State, what: int | str) -> None:
        self.what = what
        super().__init__(data, initial=structs.asdict(self._when_in(state)), auto_id="when_%s")
        self.remember_what_is_shown()

    def __call__(self, state: State) -> None:
        when = structs.replace(self._when_in(state), **self.changes())
        if when.day:
            when = structs.replace(when, postponed=False)
        if not schedule.is_dated(state) and when != When():
            state.zone = timezone.get_current_timezone_name()
        if isinstance(self.what, int):
            schedule.date_round(state, self.what, when)
        else:
            schedule.move(state, TournamentProgress(state).encounter(self.what), when)

    def _when_in(self, state: State) -> When:
        if isinstance(self.what, int):
            return state.dates.get(self.what, When())
        encounter = TournamentProgress(state).encounter(self.what)
        when = schedule.when_of(state, encounter)
        usual = state.dates.get(encounter.pairing.round, When())
        return structs.replace(usual, day=None, postponed=True) if when.postponed else when


class PatternForm(PlainForm):
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Days"), choices=WEEKDAYS_ABBR, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    start = Day(_("First day"))
    time = _time()
    place = Text(_("Where"), required=False)
    skip = Text(_("Days to skip"), 1000, required=False)
    first_round = forms.TypedChoiceField(label=_("Starting with"), coerce=int)
    every = forms.IntegerField(label=_("Weeks apart"), min_value=1, max_value=8)
    rounds_a_day = forms.IntegerField(label=_("Rounds a day"), min_value=1, max_value=32)
    zone = forms.ChoiceField(label=_("Time zone"))

    def __init__(self, data: Any, overview: Overview) -> None:
        state = overview.state
        rounds = [
            (id_, title)
            for id_, title in overview.round_titles.items()
            if state.rounds[id_].stage is not Stage.PLAY_OFF
        ]
        zone = state.zone if overview.dated or state.pattern else timezone.get_current_timezone_name()
        initial: dict[str, Any] = {"every": 1, "rounds_a_day": 1, "zone": zone, "first_round": overview.round_ahead}
        if pattern := state.pattern:
            start = state.dates.get(overview.round_ahead or 0, When()).day or pattern.start
            initial |= {**structs.asdict(pattern), "skip": days_as_text(pattern.skip), "start": start}
        super().__init__(data, initial=initial)
        for name, choices in (("first_round", rounds), ("zone", zone_choices(zone))):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
        self.fields["skip"].widget.attrs["placeholder"] = "9/2, 26/3 – 4/4"
        if not rounds:
            del self.fields["first_round"]

    def clean(self) -> None:
        if "start" in self.cleaned_data and "skip" in self.cleaned_data:
            try:
                self.cleaned_data["skip"] = read_days(self.cleaned_data["skip"], self.cleaned_data["start"])
            except TournamentError as error:
                self.add_error("skip", error.message(gettext))

    def __call__(self, state: State) -> None:
        chosen = dict(self.cleaned_data)
        state.zone, first_round = chosen.pop("zone"), chosen.pop("first_round", None)
        chosen["weekdays"] = tuple(sorted(set(chosen["weekdays"]))) or (chosen["start"].weekday(),)
        schedule.follow_pattern(state, Pattern(**chosen), first_round)


@desk_page
def dates(desk: DeskRequest) -> HttpResponse:
    asked = next((id_ for id_ in desk.state.rounds if str(id_) == desk.request.GET.get("round")), None)
    pattern = PatternForm(desk.data_for("pattern"), desk.overview)
    one_round = WhenForm(desk.data_for("round"), desk.state, asked) if asked else None
    desk.next = desk.request.path
    desk.always_show_first = desk.overview.dated and desk.asked != "round"
    context = {"pattern": pattern, "one_round": one_round, "round_title": desk.overview.round_titles.get(asked or 0)}
    return desk.answer(
        "dates", context, pattern=pattern, clear=schedule.clear, **({"round": one_round} if one_round else {})
    )
