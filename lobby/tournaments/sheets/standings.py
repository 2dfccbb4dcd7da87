"""The standings that a results sheet gives by itself. For the desk's export, they are the desk's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.standings import DESK_TIEBREAKS, By, Ranking, Result, Standing, TieBreak, rank
from lobby.tournaments.engine.state import Stage, Withdrawal, label_key

from .grid import Grid, Row, cells_under, likeliest_header
from .results import ResultsSheet, SheetRow, whole_number

_RULES_COLUMNS = {"code": {"rulescode", "codigodaregra"}, "value": {"value", "valor"}}
_PLACES_COLUMNS = {"place": {"place", "lugar", "posicao", "pos"}, "pair": {"pair", "team", "equipa", "equipe", "dupla"}}
_WORTH = ("win", "draw", "loss", "no_show")
_RANKING = re.compile(r"(?:points|wins ((?:-?[0-9]{1,3}/){3}-?[0-9]{1,3}))((?: [a-z_]+){0,7})")

Table = list[tuple[str, Standing]]


def standings_of(sheet: ResultsSheet, ranking: Ranking) -> dict[str, Table]:
    """By group, whose name is blank if there is only one. A knockout is ranked only if the sheet has nothing else.

    Pairs that share a place are in alphabetical order, so that the order of the rows changes nothing.
    """
    stages: dict[Stage, list[SheetRow]] = defaultdict(list)
    notes: list[SheetRow] = []
    for row in sheet.rows:
        (stages[row.stage if row.details else Stage.GROUPS] if all(row.pairs) else notes).append(row)
    ranked = stages[Stage.GROUPS] or stages[Stage.KNOCKOUT]
    names = sorted({name for row in ranked for name in row.pairs}, key=label_key)
    ids, by_key = {name: at for at, name in enumerate(names)}, {label_key(name): at for at, name in enumerate(names)}
    adjustments, order, struck_out = Counter[int](), {}, set()
    for row in (row for row in notes if row.details.keys() & {"adjustment", "order", "withdrew"}):
        if (entry := by_key.get(label_key(row.pairs[0]))) is None:
            raise TournamentError(_("No pair is called “%(name)s”."), at=row.at, name=row.pairs[0])
        adjustments[entry] += row.adjustment
        if "order" in row.details:
            order[entry] = whole_number(row.details["order"], row.at)
        if row.withdrawal is Withdrawal.STRUCK_OUT:
            struck_out.add(entry)

    def results(rows: Iterable[SheetRow]) -> list[Result]:
        found = (row.result((ids[row.pairs[0]], ids[row.pairs[1]])) for row in rows if row.scores)
        return [result for result in found if result and not (struck_out and struck_out.intersection(result.entries))]

    play_offs = results(row for row in stages[Stage.PLAY_OFF] if ids.keys() >= set(row.pairs))
    rulings, tables = [sorted(order, key=order.__getitem__)], {}
    for group, rows in _groups(ranked).items():
        theirs = names if rows is ranked else {name for row in rows for name in row.pairs}
        members = sorted({ids[name] for name in theirs} - struck_out)
        standings = rank(members, results(rows), ranking, adjustments=adjustments, play_offs=play_offs, rulings=rulings)
        tables[group] = [(names[standing.entry], standing) for standing in standings]
    return tables


def ranking_as_text(ranking: Ranking) -> str:
    """
    >>> ranking_as_text(Ranking(By.WINS, no_show=-1))
    'wins 3/1/0/-1 head_to_head wins best'
    """
    worth = ["/".join(str(getattr(ranking, name)) for name in _WORTH)] if ranking.by is By.WINS else []
    return " ".join([ranking.by, *worth, *ranking.tiebreaks])


def ranking_in(sheet: ResultsSheet) -> Ranking | None:
    """How the sheet says that it is ranked: in its Ranking column, or else in its worksheet of rules."""
    rules = {code: value for code, (value, _row) in rules_in(sheet.unread).items()}
    if written := sheet.setting("ranking"):
        text = written[0]
    else:
        worth = "/".join(rules.get(name, "") for name in _WORTH) if rules.get("by") == By.WINS else ""
        tiebreaks = (value for code, value in sorted(rules.items()) if code.startswith("tiebreak_"))
        text = " ".join(filter(None, (rules.get("by"), worth, *tiebreaks)))
    if not (found := _RANKING.fullmatch(text)) or not set(found[2].split()) <= set(DESK_TIEBREAKS):
        return None  # somebody's own column of that name
    order = tuple(map(TieBreak, found[2].split()))
    if found[1] is None:
        return Ranking(tiebreaks=order)
    win, draw, loss, no_show = map(int, found[1].split("/"))
    return Ranking(By.WINS, win, draw, loss, no_show, order)


def places_in(sheet: ResultsSheet) -> dict[str, int]:
    """The places that the file gives its pairs, by `label_key`: under its own ranking, or in its own standings."""
    if ranking := ranking_in(sheet):
        tables = standings_of(sheet, ranking).values()
        return {label_key(name): standing.place for table in tables for name, standing in table}
    places = {}
    for cells, _row in _under(sheet.unread, _PLACES_COLUMNS):
        if place := re.match(r"[0-9]{1,3}(?![0-9])", cells["place"]):
            places[label_key(cells["pair"])] = int(place[0])
    return places


def rules_in(grids: Iterable[Grid]) -> dict[str, tuple[str, Row]]:
    """The values of an export's worksheet of rules, by their codes."""
    return {cells["code"]: (cells["value"], row) for cells, row in _under(grids, _RULES_COLUMNS)}


def _under(grids: Iterable[Grid], columns: dict[str, set[str]]) -> list[tuple[dict[str, str], Row]]:
    headed = ((grid, likeliest_header(grid, columns)) for grid in grids)
    return [
        (cells_under(header, row._replace(no_value=())), row)
        for grid, header in headed
        if len(header.columns) == len(columns)
        for row in grid.rows[header.at + 1 :]
    ]


def _groups(rows: list[SheetRow]) -> dict[str, list[SheetRow]]:
    """The Stage column names groups, if no pair is in two of them."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.details.get("stage", "")].append(row)
    members = (name for found in groups.values() for name in {name for row in found for name in row.pairs})
    return dict(sorted(groups.items())) if len(groups) > 1 and max(Counter(members).values()) == 1 else {"": rows}
