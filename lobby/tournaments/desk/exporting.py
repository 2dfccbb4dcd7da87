"""A tournament as sheets, in the reader's language. `sheets.importing` reads them back."""

from django.utils.translation import gettext, pgettext

from lobby.tournaments.engine.course import Encounter
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.regulation import Regulation
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import Stage, Withdrawal
from lobby.tournaments.overview import Overview
from lobby.tournaments.sheets.grid import Cell
from lobby.tournaments.wording import group_title

Sheet = list[list[Cell]]


def sheets_of(overview: Overview) -> dict[str, Sheet]:
    sheets = {
        gettext("Results"): results_sheet(overview),
        gettext("Standings"): _standings_sheet(overview),
        gettext("Pairs"): _pairs_sheet(overview),
        gettext("Adjustments"): _adjustments_sheet(overview),
    }
    return {title: rows for at, (title, rows) in enumerate(sheets.items()) if not at or len(rows) > 1}


def results_sheet(overview: Overview) -> Sheet:
    """Of the columns after the scores, only those in use."""
    header: list[Cell] = [
        pgettext("column", "Round"),
        pgettext("column", "Pair A"),
        pgettext("column", "Pair B"),
        pgettext("column", "Score A"),
        pgettext("column", "Score B"),
        pgettext("column", "Table"),
        pgettext("column", "Stage"),
        pgettext("column", "Game points A"),
        pgettext("column", "Game points B"),
        pgettext("column", "No-show"),
        pgettext("column", "Goes through"),
        pgettext("column", "Unusual score"),
    ]
    rows = [_result_row(overview, each) for each in overview.course.encounters.values() if each.key and not each.void]
    used = [at for at in range(len(header)) if at < 5 or any(row[at] not in (None, "") for row in rows)]
    return [[row[at] for at in used] for row in (header, *rows)]


def _result_row(overview: Overview, encounter: Encounter) -> list[Cell]:
    state, result, pairing = overview.state, encounter.result, encounter.pairing
    in_groups = encounter.stage is Stage.GROUPS
    group = group_title(state.entries[encounter.meeting[0]].group) if len(overview.course.groups) > 1 else ""
    stages = {Stage.GROUPS: group, Stage.PLAY_OFF: gettext("Play-off"), Stage.KNOCKOUT: gettext("Knockout")}
    return [
        state.rounds[pairing.round].number if in_groups else overview.round_titles[pairing.round],
        *(state.entries[entry].label for entry in encounter.meeting),
        *(result.scores if result else (None, None)),
        pairing.table,
        stages[encounter.stage],
        *(result.games if result and result.games else (None, None)),
        "".join(side for side, absent in zip("AB", result.absent, strict=True) if absent) if result else "",
        "AB"[result.through] if result and result.through is not None else "",
        "x" if result and _is_unusual(state.regulation, result) else "",
    ]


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
        for standing in group.standings:
            line = standing.line
            figures = (line.played, line.won, line.drawn, line.lost, line.scored, line.conceded, line.points)
            rows.append([group.title, line.place, standing.pair.label, *figures, standing.why])
    return rows if len(overview.groups) > 1 else [row[1:] for row in rows]


def _pairs_sheet(overview: Overview) -> Sheet:
    header: list[Cell] = [
        gettext("Player 1"),
        gettext("Player 2"),
        pgettext("column", "Pair"),
        pgettext("column", "Substitute"),
    ]
    counted = (each for each in overview.state.entries.values() if each.withdrawn is not Withdrawal.STRUCK_OUT)
    rows: Sheet = [[*each.players, each.name, each.substitute] for each in counted]
    return [header, *rows]


def _adjustments_sheet(overview: Overview) -> Sheet:
    entries = overview.state.entries
    header: list[Cell] = [pgettext("column", "Pair"), gettext("Adjustment"), pgettext("column", "Reason")]
    counted = (
        each
        for each in overview.state.adjustments.values()
        if entries[each.entry].withdrawn is not Withdrawal.STRUCK_OUT
    )
    rows: Sheet = [[entries[each.entry].label, each.points, each.reason] for each in counted]
    return [header, *rows]
