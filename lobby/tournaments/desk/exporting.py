"""A tournament as sheets, in the reader's language. `sheets.importing` reads them back."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext, pgettext

from lobby.tournaments.engine import schedule
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import Encounter
from lobby.tournaments.engine.regulation import Format, Regulation
from lobby.tournaments.engine.standings import Result, TieBreak
from lobby.tournaments.engine.state import Stage, State, Withdrawal
from lobby.tournaments.overview import Overview
from lobby.tournaments.sheets.grid import Cell
from lobby.tournaments.sheets.standings import ranking_as_text
from lobby.tournaments.wording import group_title

from .rules_form import rules_sheet

Sheet = list[list[Cell]]
Cells = dict[str, Cell]  # by column


def sheets_of(overview: Overview) -> dict[str, Sheet]:
    sheets = {
        gettext("Results"): results_sheet(overview),
        gettext("Standings"): _standings_sheet(overview),
        gettext("Pairs"): _pairs_sheet(overview),
        pgettext("of a tournament", "Rules"): rules_sheet(overview.state),
    }
    return {title: rows for at, (title, rows) in enumerate(sheets.items()) if not at or len(rows) > 1}


def results_sheet(overview: Overview) -> Sheet:
    """A row for each encounter, and then one for each thing that the desk decided about a pair."""
    header = {
        "round": pgettext("column", "Round"),
        "pair a": pgettext("column", "Pair A"),
        "pair b": pgettext("column", "Pair B"),
        "score a": pgettext("column", "Score A"),
        "score b": pgettext("column", "Score B"),
        "day": pgettext("column", "Date"),
        "time": pgettext("column", "Time"),
        "place": pgettext("column", "Venue"),
        "moved": pgettext("column", "Moved"),
        "leg": pgettext("column", "Leg"),
        "table": pgettext("column", "Table"),
        "stage": pgettext("column", "Stage"),
        "games a": pgettext("column", "Game points A"),
        "games b": pgettext("column", "Game points B"),
        "no-show": pgettext("column", "No-show"),
        "through": pgettext("column", "Goes through"),
        "unusual": pgettext("column", "Unusual score"),
        "void": pgettext("column", "Does not count"),
        "void a": pgettext("column", "Not counted A"),
        "void b": pgettext("column", "Not counted B"),
        "kept": pgettext("column", "Kept as played"),
        "adjustment": gettext("Adjustment"),
        "reason": pgettext("column", "Reason"),
        "withdrew": pgettext("column", "Withdrew"),
        "order": pgettext("column", "Order among level pairs"),
        "ranking": pgettext("column", "Ranking"),
        "zone": gettext("Time zone"),
    }
    rows = [*_encounter_rows(overview), *_notes(overview)]
    if overview.state.rounds_of(Stage.GROUPS) and rows:
        rows[0]["ranking"] = ranking_as_text(overview.regulation.ranking)
    if overview.dated and rows:
        rows[0]["zone"] = overview.state.zone
    return _in_use([list(header.values()), *([row.get(column) for column in header] for row in rows)], always=5)


def _in_use(sheet: Sequence[Sequence[Cell]], *, always: int) -> Sheet:
    """Drop the optional columns that are empty."""
    used = [at for at in range(len(sheet[0])) if at < always or any(row[at] not in (None, "") for row in sheet[1:])]
    return [[row[at] for at in used] for row in sheet]


def _encounter_rows(overview: Overview) -> Iterator[Cells]:
    """Byes and places still open have a row too, so that the bracket keeps its shape."""
    state, progress = overview.state, overview.progress
    groups = {group: group_title(group) for group in progress.groups if len(progress.groups) > 1}
    stages = {Stage.PLAY_OFF: gettext("Play-off"), Stage.KNOCKOUT: gettext("Knockout")}
    for each in progress.in_order:
        round_ = state.rounds[each.pairing.round]
        a, b = (state.entries[entry].label if entry else "" for entry in each.entries)
        yield {
            "round": round_.number if each.stage is Stage.GROUPS else overview.round_titles[each.pairing.round],
            "pair a": a,
            "pair b": b,
            "table": each.pairing.table or None,
            "stage": stages.get(each.stage) or groups.get(state.entries[each.meeting[0]].group),
            "void": "x" if each.void else "",
            "kept": "x" if each.stage is Stage.KNOCKOUT and _was_kept(overview, each) else "",
            "leg": each.leg if each.stage is Stage.GROUPS and progress.legs > 1 else None,
            **(_date_cells(state, each) if overview.dated else {}),
            **(_result_cells(state.regulation, each.result, void=each.void) if each.result else {}),
        }


def _date_cells(state: State, encounter: Encounter) -> Cells:
    when = schedule.when_of(state, encounter)
    day = gettext("Postponed") if when.postponed else when.day
    return {"day": day, "time": when.time, "place": when.place, "moved": "x" if encounter.key in state.moved else ""}


def _was_kept(overview: Overview, encounter: Encounter) -> bool:
    """Whether the desk has fixed who meets here, whatever the earlier results."""
    state, round_ = overview.state, overview.state.rounds[encounter.pairing.round]
    if round_.number == 1 and state.regulation.format is Format.KNOCKOUT:
        return False
    back_in = any(not state.entries[entry].withdrawn for entry in round_.passed_over if entry in state.entries)
    return back_in or any(side and isinstance(side, int) for side in encounter.pairing.sides)


def _result_cells(regulation: Regulation, result: Result, *, void: bool) -> Cells:
    cells: Cells = dict(zip(("void a", "void b") if void else ("score a", "score b"), result.scores, strict=True))
    cells["games a"], cells["games b"] = result.games or (None, None)
    cells["no-show"] = "A" * result.absent[0] + "B" * result.absent[1]
    cells["through"] = "" if result.through is None else "AB"[result.through]
    cells["unusual"] = "x" if _is_unusual(regulation, result) else ""
    return cells


def _notes(overview: Overview) -> Iterator[Cells]:
    entries = overview.state.entries
    for each in overview.state.adjustments.values():
        yield {"pair a": entries[each.entry].label, "adjustment": each.points, "reason": each.reason}
    ways = {
        Withdrawal.RESULTS_STAND: pgettext("column", "Results stand"),
        Withdrawal.STRUCK_OUT: pgettext("column", "Struck out"),
    }
    for entry in entries.values():
        if entry.withdrawn:
            yield {"pair a": entry.label, "withdrew": ways[entry.withdrawn]}
    for standing in (standing for standings in overview.progress.standings.values() for standing in standings):
        for step in (step for step in standing.steps if step.tiebreak is TieBreak.RULING):
            yield {"pair a": entries[standing.entry].label, "order": step.figure}


def _is_unusual(regulation: Regulation, result: Result) -> bool:
    try:
        regulation.require_possible(result.scores)
    except TournamentError:
        return not any(result.absent)
    return False


def _standings_sheet(overview: Overview) -> Sheet:
    rows: Sheet = [
        [
            pgettext("column", "Group"),
            pgettext("column", "Place"),
            pgettext("column", "Pair"),
            pgettext("column", "Played"),
            pgettext("column", "Won"),
            pgettext("column", "Drawn"),
            pgettext("column", "Lost"),
            pgettext("column", "Scored"),
            pgettext("column", "Conceded"),
            pgettext("column", "Points"),
            pgettext("column", "Tie-breaks"),
        ]
    ]
    for group in overview.groups:
        for view in group.standings:
            standing = view.standing
            figures = (
                standing.played,
                standing.won,
                standing.drawn,
                standing.lost,
                standing.scored,
                standing.conceded,
                standing.points,
            )
            rows.append([group.title, standing.place, view.pair.label, *figures, view.why])
    return rows if len(overview.groups) > 1 else [row[1:] for row in rows]


def _pairs_sheet(overview: Overview) -> Sheet:
    header = [
        gettext("Player 1"),
        gettext("Player 2"),
        pgettext("column", "Pair"),
        pgettext("column", "Substitute"),
        pgettext("column", "Level of bots"),
        pgettext("column", "In the hall"),
    ]
    entries = overview.state.entries.values()
    rows = ([*each.players, each.name, each.substitute, each.bot, "x" if each.in_hall else ""] for each in entries)
    return _in_use([header, *rows], always=4)
