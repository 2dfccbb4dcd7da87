"""The cells of a file that somebody saved, as rows of text, and the way back."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, time
from functools import cache
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from games.common.decoding import text_of
from games.common.text import name_key, tidy
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError, Where

MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_ROWS = 20_000
_MAX_LINES = 5 * MAX_ROWS  # with the empty ones, since spreadsheets save coloured ones
_DELIMITERS_IN_A_ROW = 4
_MAX_COLUMNS = 64  # those further right are ignored
_MAX_SHEETS = 300
_HEADER_WITHIN = 100  # rows that are not empty
DELIMITERS = "\t;,"
# A spreadsheet runs a cell that starts with one of these as a formula. A leading apostrophe keeps it text.
_FORMULA = re.compile(r"'*[=+\-@]")

Cell = str | int | date | time | None


class Row(NamedTuple):
    at: Where
    cells: list[str]
    no_value: tuple[int, ...] = ()  # the cells whose formula has no stored value, or an error


class Grid(NamedTuple):
    rows: list[Row]  # without the empty ones
    delimiter: str = ""  # of a text
    title: str = ""  # of a worksheet
    hidden: bool = False  # then it has no rows
    error: TournamentError | None = None  # why a text cannot be read beyond these rows, under this delimiter


class Header(NamedTuple):
    at: int  # among the grid's rows
    columns: dict[str, int]


def grids_of(data: bytes) -> Iterator[Grid]:
    """Every way to read a file: each sheet of a workbook, or a text under each delimiter."""
    text = text_in(data)
    return iter(_workbook_grids(data)) if text is None else text_grids(text)


def text_in(data: bytes) -> str | None:
    """None for a workbook."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if data.startswith(b"PK\x03\x04"):
        return None
    text = None if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")) else text_of(data)
    if text is None or "\0" in text:
        raise _unreadable()
    return text.lstrip("\ufeff")


def text_grids(text: str) -> Iterator[Grid]:
    for delimiter in DELIMITERS:
        errors: list[TournamentError] = []
        rows = _rows(_records(text, delimiter, errors))
        yield Grid(rows, delimiter, error=next(iter(errors), None))


def columns_in(row: Row, names: Mapping[str, Collection[str]]) -> list[tuple[str, int]]:
    """Which cells are headers. `names` has each column's spellings, as `name_key` gives them."""
    keys = [name_key(cell[:40]) for cell in row.cells]
    return [(column, at) for at, key in enumerate(keys) for column, spellings in names.items() if key in spellings]


def likeliest_header(grid: Grid, names: Mapping[str, Collection[str]]) -> Header:
    """The first of the rows that name the most columns."""
    found = (Header(at, dict(reversed(columns_in(row, names)))) for at, row in enumerate(grid.rows[:_HEADER_WITHIN]))
    return max(found, key=lambda header: len(header.columns), default=Header(0, {}))


def cells_under(header: Header, row: Row) -> dict[str, str]:
    if row.no_value:
        require_values(row, header.columns.values())
    return {column: row.cells[at] if at < len(row.cells) else "" for column, at in header.columns.items()}


def require_values(row: Row, columns: Iterable[int]) -> None:
    if missing := set(row.no_value).intersection(columns):
        text = _("The formula in column %(column)s has no value. Open the file in a spreadsheet and save it again.")
        raise TournamentError(text, at=row.at, column=get_column_letter(min(missing) + 1))


def as_csv(rows: Iterable[Sequence[Cell]], delimiter: str = ",") -> str:
    text = io.StringIO()
    escaped = (map(_for_csv, row) for row in rows)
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
            cells = [WriteOnlyCell(sheet) for _value in row]
            for cell, value in zip(cells, row, strict=True):
                cell.value = None if value == "" else value
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # never a formula
                    if _FORMULA.match(cell.value):
                        cell.quotePrefix = True  # nor once it has been edited
                elif isinstance(cell.value, date | time):
                    cell.number_format = "dd/mm/yyyy" if isinstance(cell.value, date) else "hh:mm"
                if row is header:
                    cell.font = bold
            sheet.append(cells)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def _records(text: str, delimiter: str, errors: list[TournamentError]) -> Iterator[Row]:
    """Stops at a quotation mark that is never closed, or closed only by another one some rows below."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = lines = 0
    with suppress(csv.Error):
        for cells in reader:
            inner = (line for cell in cells for line in cell.splitlines()[1:]) if reader.line_num > lines + 1 else ()
            if any(line.count(delimiter) >= _DELIMITERS_IN_A_ROW for line in inner):
                break
            number, lines = number + 1, reader.line_num
            yield Row(Where(number), [_unescaped(cell) for cell in cells[:_MAX_COLUMNS]])
        else:
            return
    cause = _('A quotation mark (") is not closed at the end of its cell, or the cell is far too long.')
    errors.append(TournamentError(cause, at=Where(number + 1)))


def _workbook_grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:  # which never unpacks more than a member's stated size
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise too_large()
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that are of no interest
            return list(_worksheets(data))
    except TournamentError:
        raise
    except Exception as error:  # the library lets through whatever its parsers raise
        raise _unreadable() from error


def _worksheets(data: bytes) -> Iterator[Grid]:
    @cache
    def sheets(*, values: bool) -> list[Any]:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False).worksheets

    if len(sheets(values=False)) > _MAX_SHEETS:
        raise too_large()
    several, room = sum(sheet.sheet_state == "visible" for sheet in sheets(values=False)) > 1, _MAX_LINES
    for at, sheet in enumerate(sheets(values=False)):
        title = tidy(sheet.title[:100])
        if sheet.sheet_state != "visible":
            yield Grid([], title=title, hidden=True)
            continue
        written = _cells(sheet, room)
        has_formulas = any(kind == "f" for row in written for _value, kind in row)
        stored = _cells(sheets(values=True)[at], room) if has_formulas else written
        room -= len(written)
        rows = enumerate(zip(written, stored, strict=True), 1)
        yield Grid(_rows(_row(Where(number, title if several else ""), *row) for number, row in rows), title=title)


def _cells(sheet: Any, most_rows: int) -> list[list[tuple[object, str]]]:
    """Each cell's value and kind. A row ends at its last cell that has either."""
    sheet.reset_dimensions()  # some programs state them wrongly
    rows = []
    for row in sheet.iter_rows(max_col=_MAX_COLUMNS):
        used = max((at for at, cell in enumerate(row, 1) if cell.value is not None or cell.data_type != "n"), default=0)
        rows.append([(cell.value, cell.data_type) for cell in row[:used]])
        if len(rows) > most_rows:
            raise too_large()
    return rows


def _row(at: Where, written: list[tuple[object, str]], stored: list[tuple[object, str]]) -> Row:
    """A formula that gives an empty text has no value either, but its kind is "str"."""
    cells = list(zip_longest(written, stored, fillvalue=(None, "n")))
    no_value = (
        column
        for column, ((_formula, written_as), (value, kind)) in enumerate(cells)
        if kind == "e" or (written_as == "f" and value is None and kind != "str")
    )
    return Row(at, ["" if value is None else str(value) for _written, (value, _kind) in cells], tuple(no_value))


def _rows(raw: Iterator[Row]) -> list[Row]:
    """The rows that are not empty, within limits."""
    rows = []
    for at, cells, no_value in islice(raw, _MAX_LINES):
        if any(cells := [cell and tidy(cell[:1000]) for cell in cells]) or no_value:
            rows.append(Row(at, cells, no_value))
            if len(rows) > MAX_ROWS:
                raise too_large()
    if next(raw, None):
        raise too_large()
    return rows


def _for_csv(cell: Cell) -> Cell:
    """A day is written year first, which no spreadsheet takes for another day."""
    if isinstance(cell, time):
        return f"{cell:%H:%M}"
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def too_large() -> TournamentError:
    text = _(
        "The file is larger than any tournament: the limit is %(size)s MB (%(unpacked)s MB unpacked) and %(rows)s rows."
    )
    return TournamentError(text, size=MAX_BYTES >> 20, unpacked=MAX_UNPACKED_BYTES >> 20, rows=MAX_ROWS)


def _unreadable() -> TournamentError:
    return TournamentError(_("The file cannot be read as a sheet. Save it as XLSX or CSV."))
