"""The desk's small forms. Each is an action: called with the state, it makes its change."""

from collections.abc import Callable, Iterable
from itertools import count, islice
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.bots import Level
from lobby.tournaments.editions import next_name
from lobby.tournaments.engine import drawing, entries
from lobby.tournaments.engine.regulation import MAX_BOT_ENTRIES
from lobby.tournaments.engine.state import MAX_TEXT, Entry, State, label_key
from lobby.tournaments.fields import EditingForm, PlainForm, Text

Admit = Callable[[State, list[Entry]], list[int]]


class PairNamesForm(PlainForm):
    first = Text(_("Player 1"), required=False)
    second = Text(_("Player 2"), required=False)
    name = Text(_("Pair's name (optional)"), 3 * MAX_TEXT, required=False)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data[field] for field in ("first", "second", "name")):
            self.add_error("first", _("A pair needs two players, or a name."))


class NewPairForm(PairNamesForm):
    def __init__(self, data: Any, admit: Admit) -> None:
        super().__init__(data)
        self.admit = admit

    def __call__(self, state: State) -> None:
        first, second, name = (self.cleaned_data[field] for field in ("first", "second", "name"))
        self.admit(state, [Entry((first or second, second if first else ""), name)])


class PairForm(PairNamesForm, EditingForm):
    substitute = Text(pgettext_lazy("column", "Substitute"), required=False)
    in_hall = forms.BooleanField(label=_("Plays in the hall, with real cards"), required=False)

    def __init__(self, data: Any, state: State, entry: int) -> None:
        self.entry = entry
        super().__init__(data, initial=self._values_of(state))
        if not state.regulation.online or state.entries[entry].bot:
            del self.fields["in_hall"]
        self.remember_what_is_shown()

    def __call__(self, state: State) -> None:
        typed = self._values_of(state) | self.changes()
        entries.edit(state, self.entry, players=(typed.pop("first"), typed.pop("second")), **typed)

    def _values_of(self, state: State) -> dict[str, Any]:
        pair = entries.entry_of(state, self.entry)
        players = dict(zip(("first", "second"), pair.players, strict=True))
        return {**players, "name": pair.name, "substitute": pair.substitute, "in_hall": pair.in_hall}


class BotsForm(PlainForm):
    count = forms.IntegerField(label=_("Pairs of bots"), min_value=1, max_value=MAX_BOT_ENTRIES, initial=1)
    level = forms.ChoiceField(
        label=_("Their level"),
        choices=[(Level.BEGINNER.value, _("Beginners")), (Level.CLUB.value, _("Club players"))],
        initial=Level.CLUB.value,
    )

    def __init__(self, data: Any, admit: Admit) -> None:
        super().__init__(data)
        self.admit = admit

    def __call__(self, state: State) -> None:
        taken = {label_key(entry.label) for entry in state.entries.values()}
        names = (gettext("Bots %(number)s") % {"number": number} for number in count(1))
        free = islice((name for name in names if label_key(name) not in taken), self.cleaned_data["count"])
        self.admit(state, [Entry(name=name, bot=self.cleaned_data["level"]) for name in free])


class AdjustmentForm(PlainForm):
    way = forms.ChoiceField(
        label=_("Adjustment"), choices=[("dock", _("Dock points")), ("add", _("Add points"))], initial="dock"
    )
    points = forms.IntegerField(label=_("How many"), min_value=1, max_value=9999)
    reason = Text(_("Reason (public)"), 200)

    def __init__(self, data: Any, entry: int) -> None:
        super().__init__(data)
        self.entry = entry

    def __call__(self, state: State) -> None:
        points = self.cleaned_data["points"] * (-1 if self.cleaned_data["way"] == "dock" else 1)
        entries.adjust(state, self.entry, points, self.cleaned_data["reason"])


class TableNumberForm(PlainForm):
    table = forms.IntegerField(label=_("Table number"), min_value=1, max_value=999)

    def __init__(self, data: Any, key: str, table: int) -> None:
        super().__init__(data, initial={"table": table})
        self.key = key

    def __call__(self, state: State) -> None:
        drawing.move_to_table(state, self.key, self.cleaned_data["table"])


class RearrangeForm(PlainForm):
    one = forms.TypedChoiceField(label=_("This pair"), coerce=int)
    other = forms.TypedChoiceField(label=_("And this one"), coerce=int)
    how = forms.ChoiceField(
        label="",
        choices=[("meet", _("Meet in this round")), ("swap", _("Change places"))],
        initial="meet",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, round_id: int, pairs: Iterable[tuple[int, Entry]]) -> None:
        super().__init__(data)
        self.round_id = round_id
        choices = [("", "—"), *((str(id_), pair.label) for id_, pair in pairs)]
        for field in (self.fields["one"], self.fields["other"]):
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
            field.widget.attrs["translate"] = "no"

    def __call__(self, state: State) -> None:
        rearrange = drawing.swap if self.cleaned_data["how"] == "swap" else drawing.bring_together
        rearrange(state, self.round_id, self.cleaned_data["one"], self.cleaned_data["other"])


class NextEditionForm(PlainForm):
    name = Text(_("Its name"), 80)
    pairs = forms.TypedMultipleChoiceField(
        label=_("Who plays again?"), coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, state: State) -> None:
        stayed = [id_ for id_, entry in state.entries.items() if not entry.withdrawn]
        super().__init__(data, initial={"name": next_name(state.name), "pairs": stayed})
        field = self.fields["pairs"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(id_, entry.label) for id_, entry in state.entries.items()]
