"""Starting a tournament from a preset, and its whole regulation as a form and as a sheet."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from msgspec import convert, structs

from games.rules.house import DEALS, RULES, TARGETS
from games.rules.marks import gettext_noop
from lobby.tournaments.engine import entries
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.regulation import MAX_ENTRIES, Contest, Format, Regulation, Venue, preset_for
from lobby.tournaments.engine.standings import DESK_TIEBREAKS, By
from lobby.tournaments.engine.state import State
from lobby.tournaments.fields import EditingForm, PlainForm, Text
from lobby.tournaments.sheets.grid import Cell, Grid
from lobby.tournaments.sheets.standings import rules_in
from lobby.tournaments.store import CHANCE
from lobby.tournaments.wording import FORMATS, VENUES, tiebreak_name

_HOUSE_RULES = ("tie", "sweep", "direction")
_TIEBREAKS = [f"tiebreak_{number}" for number in range(1, 6)]
_CONTESTS = {
    Contest.CARD_POINTS: _("Deals, in card points"),
    Contest.GAME_POINTS: _("Deals, in game points"),
    Contest.MATCH: _("One match"),
    Contest.FIRST_TO: _("A series, until one pair wins enough"),
    Contest.MATCHES: _("A series of fixed length"),
}
_RANKINGS = {By.POINTS: _("Total score"), By.WINS: _("Wins and draws")}
# Each field shows only while another has one of these values.
_SHOWN_WHEN = {
    **dict.fromkeys(("group_size", "qualifiers"), "format groups"),
    **dict.fromkeys(("redraw", "third_place"), "format groups knockout"),
    "legs": "format all_play_all groups",
    "deals": "contest card_points game_points",
    "matches": "contest first_to matches",
    "target": "contest match first_to matches",
    **dict.fromkeys(("tie", "sweep"), "contest game_points match first_to matches"),
    **dict.fromkeys(("win", "draw", "loss", "no_show"), "by wins"),
    **dict.fromkeys(("direction", "rounds_follow"), "venue online duplicate"),
}


def _radios(label: Any, choices: Mapping[Any, Any], **options: Any) -> forms.ChoiceField:
    named = [(str(value), text) for value, text in choices.items()]
    return forms.ChoiceField(label=label, choices=named, widget=forms.RadioSelect, **options)


def _number(label: Any, least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


def _tick(label: Any, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


class NewTournamentForm(PlainForm):
    name = Text(_("Its name"), 80)
    format = _radios(_("Format"), FORMATS, initial=Format.ALL_PLAY_ALL.value)
    venue = _radios(_("How it is played"), VENUES, initial=Venue.HALL.value)

    def regulation(self) -> Regulation:
        return preset_for(Format(self.cleaned_data["format"]), Venue(self.cleaned_data["venue"]))


class RulesForm(NewTournamentForm, EditingForm):
    group_size = _number(_("Pairs in a group"), 2, MAX_ENTRIES)
    qualifiers = _number(_("How many go through"), 1, MAX_ENTRIES // 2)
    legs = forms.TypedChoiceField(label=_("Pairs meet"), choices=[(1, _("Once")), (2, _("Twice"))], coerce=int)
    seeded = _tick(_("Seed in list order"))
    redraw = _tick(_("A new draw each round"))
    third_place = _tick(_("Play for third place"))
    contest = _radios(_("What is played"), _CONTESTS)
    deals = _number(_("Number of deals"), DEALS[0], DEALS[-1])
    matches = _number(_("Number of matches"), 1, 15)
    target = _number(_("Game points that win the match"), TARGETS[0], TARGETS[-1])
    by = _radios(_("Rank by"), _RANKINGS)
    win = _number(_("A win"), 0, 100)
    draw = _number(_("A draw"), 0, 100)
    loss = _number(_("A loss"), -100, 100)
    no_show = _number(_("A no-show"), -100, 100)
    grace = _number(_("Minutes of grace"), 1, 24 * 60)
    walkover = _number(
        _("Walkover score"),
        0,
        9999,
        required=False,
    )
    sign_up = _tick(_("Sign-up link"))
    pairs_report = _tick(_("Results by the table's QR code"))
    rounds_follow = _tick(_("Online rounds open by themselves"))

    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data, initial=_values_of(state))
        for rule in RULES:
            if rule.name in _HOUSE_RULES and isinstance(rule.at_the_table, Mapping):
                choices = {value: gettext(text) for value, text in rule.at_the_table.items()}
                self.fields[rule.name] = _radios(gettext(rule.question), choices)
        tiebreaks = [
            ("", "—"),
            *((tiebreak.value, tiebreak_name(tiebreak, state.regulation)) for tiebreak in DESK_TIEBREAKS),
        ]
        for number, name in enumerate(_TIEBREAKS, 1):
            text = gettext("Tie-break %(number)s") % {"number": number}
            self.fields[name] = forms.ChoiceField(label=text, choices=tiebreaks, required=False)
        self.fields["walkover"].widget.attrs["placeholder"] = structs.replace(
            state.regulation, walkover=None
        ).walkover_score
        self.remember_what_is_shown()

    def sections(self) -> list[tuple[str, str, list[tuple[forms.BoundField, str]]]]:
        """The form's sections: each has a title, a condition for showing it, and fields with their own conditions."""
        parts = [
            ("", "", ["name", "venue", "rounds_follow", "sign_up", "pairs_report"]),
            (
                pgettext("of who meets whom", "Draw"),
                "",
                ["format", "group_size", "qualifiers", "legs", "seeded", "redraw", "third_place"],
            ),
            (gettext("Encounters"), "", ["contest", "deals", "matches", "target", *_HOUSE_RULES, "grace", "walkover"]),
            (gettext("Standings"), "format all_play_all groups", ["by", "win", "draw", "loss", "no_show", *_TIEBREAKS]),
        ]
        return [
            (title, when, [(self[name], _SHOWN_WHEN.get(name, "")) for name in names]) for title, when, names in parts
        ]

    def __call__(self, state: State) -> None:
        chosen = _values_of(state) | self.changes()
        ranking = {**chosen, "tiebreaks": list(dict.fromkeys(filter(None, map(chosen.get, _TIEBREAKS))))}
        entries.regulate(state, chosen["name"], convert({**chosen, "ranking": ranking}, Regulation), CHANCE)


def _values_of(state: State) -> dict[str, Any]:
    ranking = state.regulation.ranking
    order = dict(zip(_TIEBREAKS, ranking.tiebreaks, strict=False))
    return {"name": state.name, **structs.asdict(state.regulation), **structs.asdict(ranking), **order}


def rules_sheet(state: State) -> list[list[Cell]]:
    rows: list[list[Cell]] = [
        [pgettext("column", "Rule"), pgettext("column", "Value"), pgettext("column", "Rule's code")]
    ]
    for field in RulesForm(None, state):
        value = field.initial
        if field.name != "name":
            cell = "x" * value if isinstance(value, bool) else value if isinstance(value, int) else str(value or "")
            rows.append([str(field.label), cell, field.name])
    return rows


def take_in_rules(state: State, grids: Iterable[Grid]) -> None:
    """Apply the `rules_sheet` among the grids, if there is one. Rules that it leaves out do not change."""
    rules = {code: found for code, found in rules_in(grids).items() if not code.startswith("initial-")}
    form = RulesForm({**_values_of(state), **{code: value for code, (value, _row) in rules.items()}}, state)
    if rules and (wrong := next(iter(form.errors), None)):
        text, (value, row) = gettext_noop("The rules cannot have “%(value)s” for “%(rule)s”."), rules[wrong]
        raise TournamentError(text, at=row.at, value=value[:30], rule=form[wrong].label)
    if rules:
        form(state)
