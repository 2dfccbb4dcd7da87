"""The cells of a file that somebody saved, as rows of text, and the way back."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from games.common.decoding import text_of
from games.common.text import name_key, tidy
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError

MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_ROWS = 20_000
_MAX_COLUMNS = 64  # those further right are ignored
_MAX_SHEETS = 20
_HEADER_WITHIN = 100  # rows that are not empty
_DELIMITERS = "\t;,"
# A spreadsheet runs a cell that starts with one of these as a formula. A leading apostrophe keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")

Cell = str | int | None


class Row(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    rows: list[Row]  # without the empty ones
    delimiter: str = ""


class Header(NamedTuple):
    at: int  # among the grid's rows
    columns: dict[str, int]


def grids_of(data: bytes) -> Iterator[Grid]:
    """Every way to read a file: each sheet of a workbook, or a text under each delimiter."""
    if len(data) > MAX_BYTES:
        raise _too_large()
    if data.startswith(b"PK\x03\x04"):
        return iter(_workbook_grids(data))
    text = None if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")) else text_of(data)
    if text is None or "\0" in text:
        raise _unreadable()
    return text_grids(text)


def text_grids(text: str) -> Iterator[Grid]:
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            yield Grid(_rows([_unescaped(cell) for cell in cells[:_MAX_COLUMNS]] for cells in reader), delimiter)
        except csv.Error:
            text = _("A quotation mark is never closed, or a cell is far too long.")
            raise TournamentError(text, row=reader.line_num) from None


def columns_in(row: Row, names: Mapping[str, Collection[str]]) -> list[tuple[str, int]]:
    """Which cells are headers. `names` has each column's spellings, as `name_key` gives them."""
    keys = [name_key(cell[:40]) for cell in row.cells]
    return [(column, at) for at, key in enumerate(keys) for column, spellings in names.items() if key in spellings]


def likeliest_header(grid: Grid, names: Mapping[str, Collection[str]]) -> Header:
    """The first of the rows that name the most columns."""
    found = (Header(at, dict(reversed(columns_in(row, names)))) for at, row in enumerate(grid.rows[:_HEADER_WITHIN]))
    return max(found, key=lambda header: len(header.columns), default=Header(0, {}))


def cells_under(header: Header, row: Row) -> dict[str, str]:
    return {column: row.cells[at] if at < len(row.cells) else "" for column, at in header.columns.items()}


def as_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> str:
    text = io.StringIO()
    escaped = ([f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row] for row in rows)
    # Every text is quoted, so that it stays one cell in a spreadsheet that expects another delimiter.
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(escaped)
    return text.getvalue()


def as_xlsx(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """The first row of each sheet is its header."""
    workbook, bold = openpyxl.Workbook(write_only=True), Font(bold=True)
    for title, (header, *rows) in sheets.items():
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for at, column in enumerate(zip(header, *rows, strict=True), 1):
            sheet.column_dimensions[get_column_letter(at)].width = (
                min(max(len(str(cell or "")) for cell in column), 50) + 3
            )
        for row in (header, *rows):
            cells = [WriteOnlyCell(sheet, None if value == "" else value) for value in row]
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # never a formula
                    if _FORMULA.match(cell.value):
                        cell.quotePrefix = True  # nor once it has been edited
                if row is header:
                    cell.font = bold
            sheet.append(cells)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _workbook_grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:  # which never unpacks more than a member's stated size
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that are of no interest
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            grids = []
            for sheet in workbook.worksheets[:_MAX_SHEETS]:
                sheet.reset_dimensions()  # some programs state them wrongly
                values = sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True)
                grids.append(Grid(_rows(["" if value is None else str(value) for value in row] for row in values)))
            return grids
    except TournamentError:
        raise
    except Exception as error:  # the library lets through whatever its parsers raise
        raise _unreadable() from error


def _rows(raw: Iterable[list[str]]) -> list[Row]:
    """The grid's rows, within limits. Many empty rows are allowed, since spreadsheets save coloured ones."""
    rows, numbered = [], enumerate(raw, 1)
    for number, cells in islice(numbered, 5 * MAX_ROWS):
        if any(cells) and any(cells := [cell and tidy(cell[:1000]) for cell in cells]):
            rows.append(Row(number, cells))
            if len(rows) > MAX_ROWS:
                raise _too_large()
    if next(numbered, None):
        raise _too_large()
    return rows


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _too_large() -> TournamentError:
    text = _(
        "The file is larger than any tournament: the limit is %(size)s MB (%(unpacked)s MB unpacked) and %(rows)s rows."
    )
    return TournamentError(text, size=MAX_BYTES >> 20, unpacked=MAX_UNPACKED_BYTES >> 20, rows=MAX_ROWS)


def _unreadable() -> TournamentError:
    return TournamentError(_("The file cannot be read as a sheet. Save it as XLSX or CSV."))
