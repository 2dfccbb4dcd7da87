"""Reading a list of entries, typed or saved: one row for each pair."""

import re
from collections.abc import Iterable
from string import punctuation

from games.bots import Level
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.regulation import MAX_ENTRIES
from lobby.tournaments.engine.state import MAX_TEXT, Entry

from .grid import Grid, Header, Row, cells_under, columns_in, likeliest_header

_PLAYER = ("player", "jogador", "jogadora", "name", "nome", "elemento")
_COLUMNS = {
    "first": {*(f"{word}{end}" for word in _PLAYER for end in "1a"), "player", "jogador", "players", "jogadores"},
    "second": {*(f"{word}{end}" for word in _PLAYER for end in "2b"), "partner", "parceiro", "parceira"},
    "name": {"pair", "pairname", "pairsname", "team", "name", "nome", "equipa", "dupla", "nomedaequipa", "nomedadupla"},
    "substitute": {"substitute", "reserve", "suplente", "reserva", "substituto"},
}
# The desk's export adds these, for an online tournament.
_ONLINE = {"bots": {"levelofbots", "niveldosrobos"}, "in hall": {"inthehall", "nasala"}}
_AND = re.compile(r"\s+(?:e|and|com|-|–)\s+|\s*[&/+]\s*", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:[0-9]{1,3}\s*[.)º°–-]+|[•*–-])\s+")


def read_entries(grids: Iterable[Grid], *, name_first: bool = False, lone_names_are_pairs: bool = False) -> list[Entry]:
    """With no header, the cells are two players, the pair's name and a substitute, unless the name comes first."""
    readings = [(grid, likeliest_header(grid, _COLUMNS)) for grid in grids]
    headed = [(grid, header) for grid, header in readings if _is_header(grid, header)]
    if headed:
        grid, header = max(headed, key=lambda reading: len(reading[1].columns))
        found = _under_header(grid, header)
    else:
        grid = max((grid for grid, _header in readings), key=_rows_with_columns, default=Grid([]))
        order = ["name", "first", "second", "substitute"] if name_first else list(_COLUMNS)
        found = [(row, dict(zip(order, _unnumbered(row), strict=False))) for row in _below_title(grid.rows)]
    if len(found) > 2 * MAX_ENTRIES:
        raise TournamentError(_("A tournament has at most %(count)s pairs."), count=MAX_ENTRIES)
    entries = [_entry(row, cells, lone_names_are_pairs) for row, cells in found if _names_anyone(cells)]
    if not entries:
        raise TournamentError(_("No names were found. Write one pair on each line."))
    return entries


def lists_players(grid: Grid) -> bool:
    return {"first", "second"} <= likeliest_header(grid, _COLUMNS).columns.keys()


def _is_header(grid: Grid, header: Header) -> bool:
    """Whether a row is the header. One known word is enough only in the first row, if no other delimiter splits it."""
    if len(header.columns) != 1:
        return bool(header.columns)
    return header.at == 0 and not any(mark in cell for cell in grid.rows[0].cells for mark in ";,")


def _under_header(grid: Grid, header: Header) -> list[tuple[Row, dict[str, str]]]:
    head = grid.rows[header.at]
    players = [at for column, at in columns_in(head, _COLUMNS) if column == "first"]
    if len(players) > 1:  # both are called "Player"
        header.columns.setdefault("second", players[1])
    header.columns.update(columns_in(head, _ONLINE))
    return [(row, cells_under(header, row)) for row in grid.rows[header.at + 1 :] if row.cells != head.cells]


def _rows_with_columns(grid: Grid) -> tuple[int, int]:
    return sum(len(row.cells) > 1 for row in grid.rows), len(grid.rows)


def _below_title(rows: list[Row]) -> list[Row]:
    """The rows below any title: a few lone cells at the top, followed by an empty row."""
    first = next((at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    titled = 0 < first <= 3 and rows[first].number > rows[first - 1].number + 1
    return rows[first:] if titled else rows


def _unnumbered(row: Row) -> list[str]:
    cells = row.cells[next(at for at, cell in enumerate(row.cells) if cell) :]
    if len(cells) > 1 and re.fullmatch(r"[0-9]{1,3}(?:[.,]0*|[)º°])?", cells[0]):
        return cells[1:]
    return [_NUMBERING.sub("", cells[0]), *cells[1:]]


def _names_anyone(cells: dict[str, str]) -> bool:
    """Whether a row has a name in it, and is not just dashes or backticks."""
    return any(cell.strip(f"{punctuation} –—") for cell in cells.values())


def _entry(row: Row, cells: dict[str, str], lone_names_are_pairs: bool) -> Entry:
    first, second, name, substitute = (cells.get(column, "") for column in _COLUMNS)
    if not second and not name and ":" in first:
        name, first = (part.strip() for part in first.split(":", 1))
    if not second and len(both := [part for part in _AND.split(first) if part]) == 2:
        first, second = both
    if lone_names_are_pairs and not second and not name:
        first, name = "", first
    if not (first or second or name):
        raise TournamentError(_("A pair needs two players, or a name."), row=row.number)
    if max(map(len, (first, second, substitute))) > MAX_TEXT or len(name) > 3 * MAX_TEXT:
        raise TournamentError(_("A name has at most %(count)s characters."), row=row.number, count=MAX_TEXT)
    players = first or second, second if first else ""
    if all(players) and name == " & ".join(players):
        name = ""
    bot = level if (level := cells.get("bots", "")) in (Level.BEGINNER, Level.CLUB) and name else ""
    return Entry(players, name, substitute, bot=bot, in_hall=bool(cells.get("in hall")))
