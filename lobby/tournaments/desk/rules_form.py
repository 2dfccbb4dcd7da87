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
from lobby.tournaments.wording import FORMATS, TIEBREAKS, VENUES

_HOUSE_RULES = ("tie", "sweep", "direction")
_TIEBREAKS = [f"tiebreak_{number}" for number in range(1, 6)]
_CONTESTS = {
    Contest.CARD_POINTS: _("So many deals, counted in card points"),
    Contest.GAME_POINTS: _("So many deals, counted in game points"),
    Contest.MATCH: _("One match to a target"),
    Contest.FIRST_TO: _("A series: the first to win so many matches"),
    Contest.MATCHES: _("A series: exactly so many matches"),
}
_RANKINGS = {By.POINTS: _("The sum of their scores"), By.WINS: _("So much for a win, a draw and a loss")}
# Each field shows only while another has one of these values.
_SHOWN_WHEN = {
    **dict.fromkeys(("group_size", "qualifiers"), "format groups"),
    **dict.fromkeys(("redraw", "third_place"), "format groups knockout"),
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
    name = Text(_("The tournament's name"), 80)
    format = _radios(_("Format"), FORMATS, initial=Format.ALL_PLAY_ALL.value)
    venue = _radios(_("How it is played"), VENUES, initial=Venue.HALL.value)

    def regulation(self) -> Regulation:
        return preset_for(Format(self.cleaned_data["format"]), Venue(self.cleaned_data["venue"]))


class RulesForm(NewTournamentForm, EditingForm):
    group_size = _number(
        _("Pairs in a group, about"), 2, MAX_ENTRIES, help_text=_("For a single group, give the number of pairs.")
    )
    qualifiers = _number(_("Pairs that go through from each group"), 1, MAX_ENTRIES // 2)
    seeded = _tick(_("Seed the pairs in the order of the list, instead of by lot"))
    redraw = _tick(_("Draw the knockout again for each round"))
    third_place = _tick(_("Play for third place"))
    contest = _radios(_("An encounter is"), _CONTESTS)
    deals = _number(_("Number of deals"), DEALS[0], DEALS[-1])
    matches = _number(_("Number of matches"), 1, 15)
    target = _number(_("Game points that win the match"), TARGETS[0], TARGETS[-1])
    by = _radios(_("Pairs are ranked by"), _RANKINGS)
    win = _number(_("A win"), 0, 100)
    draw = _number(_("A draw"), 0, 100)
    loss = _number(_("A loss"), -100, 100)
    no_show = _number(_("A no-show"), -100, 100)
    grace = _number(_("Minutes of grace before a no-show"), 1, 24 * 60)
    walkover = _number(
        _("Score of a pair whose opponents do not come"),
        0,
        9999,
        required=False,
        help_text=_("Leave it empty for the least that wins."),
    )
    sign_up = _tick(_("Pairs can sign up by link, for the desk to accept"))
    pairs_report = _tick(_("Pairs can report their results from the table's QR code"))
    rounds_follow = _tick(_("Call each online round as soon as the last has ended"))

    def __init__(self, data: Any, state: State) -> None:
        super().__init__(data, initial=_values_of(state))
        for rule in RULES:
            if rule.name in _HOUSE_RULES and isinstance(rule.at_the_table, Mapping):
                choices = {value: gettext(text) for value, text in rule.at_the_table.items()}
                self.fields[rule.name] = _radios(gettext(rule.question), choices)
        tiebreaks = [("", "—"), *((tiebreak.value, TIEBREAKS[tiebreak]) for tiebreak in DESK_TIEBREAKS)]
        for number, name in enumerate(_TIEBREAKS, 1):
            text = gettext("Tie-break %(number)s") % {"number": number}
            self.fields[name] = forms.ChoiceField(label=text, choices=tiebreaks, required=False)
        self.fields[_TIEBREAKS[0]].help_text = gettext("In a series, what is scored and conceded is matches.")
        self.remember_what_is_shown()

    def sections(self) -> list[tuple[str, str, list[tuple[forms.BoundField, str]]]]:
        """The form's sections: each has a title, a condition for showing it, and fields with their own conditions."""
        parts = [
            (gettext("The tournament"), "", ["name", "venue", "rounds_follow", "sign_up", "pairs_report"]),
            (gettext("The draw"), "", ["format", "group_size", "qualifiers", "seeded", "redraw", "third_place"]),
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
