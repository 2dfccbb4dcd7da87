"""Reading a list of entries: pasted from a chat, typed, or saved from a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from games.bots import Level
from games.common.text import name_key, tidy
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.regulation import MAX_ENTRIES
from lobby.tournaments.engine.state import MAX_TEXT, Entry, label_key

from . import chat
from .grid import (
    DELIMITERS,
    Grid,
    Header,
    cells_under,
    columns_in,
    grids_of,
    likeliest_header,
    require_values,
    text_in,
)

MAX_LINES = 2 * MAX_ENTRIES + 64  # every player alone, and some lines of talk
_LONGEST_LINE, _LONGEST_LIST = 400, 100_000  # characters
_PLAYER = ("player", "jogador", "jogadora", "name", "nome", "elemento", "atleta", "participante", "nomedojogador")
_COLUMNS = {
    "first": {form.format(word) for word in _PLAYER for form in ("{}1", "{}a", "1{}", "1o{}", "nomedo1o{}")}
    | {"player", "jogador", "players", "jogadores", "nomes", "nomedosjogadores"},
    "second": {form.format(word) for word in _PLAYER for form in ("{}2", "{}b", "2{}", "2o{}", "nomedo2o{}")}
    | {"partner", "parceiro", "parceira", "nomedoparceiro"},
    "name": {"pair", "pairname", "pairsname", "team", "name", "nome", "equipa", "dupla", "nomedaequipa", "nomedadupla"},
    "substitute": {"substitute", "reserve", "suplente", "reserva", "substituto"},
}
# The desk's export adds these, for an online tournament.
_ONLINE = {"bots": {"levelofbots", "niveldosrobos"}, "in hall": {"inthehall", "nasala"}}
# In order: "Zé Costa e Silva / Rui" is split at the stroke.
_ANDS = [re.compile(pattern, re.IGNORECASE) for pattern in (r" c/ ?", r" ?[&/+\\] ?", r" (?:e|and|com|x)(?: |$)")]
_DASH = re.compile(r" [–—|=-]+ ?| ?[–—|=-]+ |[–—|]")
_COLON = re.compile(r"(?<!\d):|:(?!\d)")  # not that of a time
_FIELD = re.compile(
    r"^(?:(?:nome d[ao] )?(?:equipa|equipe|dupla|jogador\w* ?\d?)|team|player ?\d?) ?: ?", re.IGNORECASE
)
_BRACKETS = re.compile(r" ?\(([^()]*)\)$")
_SUBSTITUTE = re.compile(r"[ (,–-]+(?:suplente|reserva|substitute|supl?\.):? ([^()]+)\)?$", re.IGNORECASE)
_NOBODY = {"", "1", "x", "xx", "xxx", "vago", "vaga", "livre", "adefinir", "parceiro", "parceira", "alguem", "tbd", "e"}


class LeftOut(Enum):
    """Why a line is no entry, unless the organiser says that it is."""

    NO_PAIR = auto()
    FREE_PLACE = auto()
    GAVE_UP = auto()
    WAITING = auto()
    UNCLEAR = auto()
    REPEATED = auto()
    ENTERED = auto()


@dataclass
class Line:
    entry: Entry
    left_out: LeftOut | None = None
    numbered: bool = False


def read_list(data: bytes, entered: Iterable[Entry] = ()) -> list[Line]:
    """A line for each of the list's, with no telephone number or address in it."""
    text, grids = text_in(data), list(grids_of(data))
    if headed := _with_headers(grids):
        rows = [cells for grid, header in headed for cells in _under_header(grid, header)]
        _require_short(cell for cells in rows for cell in cells.values())
        lines = list(map(_line_of, rows))
    elif text is None:
        _require_short(cell for grid in grids for row in grid.rows for cell in row.cells)
        lines = [line for grid in grids for line in _lines_of(_cells_of(grid))]
    else:
        _require_short([text])
        lines = _lines_of(list(_cells_in(text)))
    _leave_out_known(lines, list(entered))
    # Several copies of one list come with a chat's history.
    lines = [line for line in lines if line.left_out is not LeftOut.REPEATED] if len(lines) > MAX_LINES else lines
    if len(lines) > MAX_LINES:
        raise TournamentError(_("A tournament has at most %(count)s pairs."), count=MAX_ENTRIES)
    if not any(line.entry.label for line in lines):
        raise TournamentError(_("No names were found. Write one pair on each line."))
    return lines


def read_exported(grids: Iterable[Grid]) -> list[Entry]:
    """The pairs beside a results sheet. Their names stay as written, since the results know them by those."""
    rows = (cells for grid, header in _with_headers(grids) for cells in _under_header(grid, header))
    found = [entry_of({column: chat.without_contacts(cell) for column, cell in cells.items()}) for cells in rows]
    return [entry for entry in found if entry.label]


def lists_players(grid: Grid) -> bool:
    return {"first", "second"} <= likeliest_header(grid, _COLUMNS).columns.keys()


def entry_of(cells: dict[str, str]) -> Entry:
    first, second, name, substitute = (cells.get(column, "") for column in _COLUMNS)
    players = first or second, second if first else ""
    if all(players) and name == " & ".join(players):
        name = ""
    bot = level if (level := cells.get("bots", "")) in (Level.BEGINNER, Level.CLUB) and name else ""
    return Entry(players, name, substitute, bot=bot, in_hall=bool(cells.get("in hall")))


def _require_short(texts: Iterable[str]) -> None:
    if sum(map(len, texts)) > _LONGEST_LIST:
        raise TournamentError(_("A tournament has at most %(count)s pairs."), count=MAX_ENTRIES)


def _with_headers(grids: Iterable[Grid]) -> list[tuple[Grid, Header]]:
    """The worksheets whose headers say the most, or a text under its likeliest delimiter."""
    readings = ((grid, likeliest_header(grid, _COLUMNS)) for grid in grids)
    headed = [(grid, header) for grid, header in readings if _is_header(grid, header)]
    most = min(max((len(header.columns) for _grid, header in headed), default=0), 2)
    best = [(grid, header) for grid, header in headed if len(header.columns) >= most]
    return [max(best, key=lambda reading: len(reading[1].columns))] if best and best[0][0].delimiter else best


def _is_header(grid: Grid, header: Header) -> bool:
    """One known word is enough only in the first row. Alone on a text's line, it is more likely a heading."""
    if len(header.columns) != 1:
        return bool(header.columns)
    first, *others = grid.rows[0].cells
    return header.at == 0 and bool(not grid.delimiter or others or ("name" in header.columns and first[-1].isalpha()))


def _under_header(grid: Grid, header: Header) -> list[dict[str, str]]:
    if grid.error:
        raise grid.error
    head = grid.rows[header.at]
    players = [at for column, at in columns_in(head, _COLUMNS) if column == "first"]
    if len(players) > 1:  # both are called "Player"
        header.columns.setdefault("second", players[1])
    names = [at for _column, at in columns_in(head, {"name": ("name", "nome")})]
    if names and not players and (names[1:] or "second" in header.columns):  # "Name" is then a player's
        del header.columns["name"]
        header.columns.update(each for each in columns_in(head, _COLUMNS) if each[1] not in names)
        header.columns.update(zip(("first", "second"), names, strict=False))
    header.columns.update(columns_in(head, _ONLINE))
    rows = [cells_under(header, row) for row in grid.rows[header.at + 1 :] if row.cells != head.cells]
    return _with_partners_joined(rows) if {"name", "first"} <= header.columns.keys() else rows


def _with_partners_joined(rows: list[dict[str, str]]) -> list[dict[str, str]]:
    """Some sheets have a row for each player, with the pair's name merged across both, or written twice."""
    joined: list[dict[str, str]] = []
    for row in rows:
        above = joined[-1] if joined else {}
        is_open = above.get("name") and "second" not in above and row["name"] in ("", above["name"])
        if is_open and all(len(_players_in(each["first"])) == 1 for each in (above, row)):
            above["second"] = row["first"]
        else:
            joined.append(row)
    return joined


def _line_of(written: dict[str, str]) -> Line:
    """A row under a header."""
    cells = {column: _cleaned(cell) for column, cell in written.items()}
    if "first" in cells:
        cells["first"] = chat.without_number(cells["first"], bare=False)[0]
    if not cells.get("second") and (first := cells.get("first")):
        cells |= {column: cell for column, cell in _parts_of(first).items() if cell}
    entry = entry_of(cells)
    if any(map(chat.has_given_up, written.values())):
        return Line(entry, LeftOut.GAVE_UP)
    return Line(entry, None if name_key(entry.label) else LeftOut.FREE_PLACE)


def _cells_of(grid: Grid) -> list[list[str]]:
    for row in grid.rows:
        require_values(row, range(len(row.cells)))
    return [row.cells for row in grid.rows]


def _cells_in(text: str) -> Iterator[list[str]]:
    """Each line is read by itself, since a chat's lines have no delimiter in common."""
    for line in _with_blocks_joined(list(map(_message_in, text.splitlines()))):
        is_numbered = re.match(r"\d+ ?[.)-]", line)
        for part in re.split(r"(?<=[^\W\d]),? (?=\d{1,3}(?:[.)]|- ) ?[^\W\d])", line) if is_numbered else [line]:
            delimiter = next((each for each in DELIMITERS if each in part), "\t")
            # A comma may be part of an address or a price.
            whole = chat.without_contacts(re.sub(r"(?<=\d),(?=\d\d\b)", ".", part)) if delimiter == "," else part
            cells = [cell.strip() for cell in next(csv.reader([whole], delimiter=delimiter, skipinitialspace=True), [])]
            is_run_of_pairs = len(cells) > 2 and all(len(_players_in(cell)) == 2 for cell in cells)
            yield from ([cell] for cell in cells) if is_run_of_pairs else [cells]


def _message_in(written: str) -> str:
    line, sender = chat.without_stamp("\t".join(map(tidy, written[:_LONGEST_LINE].split("\t"))))
    return sender + line[2:] if sender and re.match(r"(?:eu|me) (?:e|com|and) ", line, re.IGNORECASE) else line


def _with_blocks_joined(lines: list[str]) -> list[str]:
    """Some lists give each pair a few lines: its name or number, and then its players."""
    blocks: list[list[str]] = [[]]
    for line in lines:
        bare = chat.without_decoration(line)
        if not line or bare.endswith(":") or re.match(r"(?:equip[ae] |dupla )?\d{1,3}\b(?! \d)", bare, re.IGNORECASE):
            blocks.append([])
        blocks[-1] += [line] if _cleaned(line) else []
    joined = [(block, _on_one_line(block)) for block in blocks if block]
    found = sum(bool(line) for _block, line in joined)
    if found < 2 or 2 * found < len(joined):
        return lines
    return [each for block, line in joined for each in ([line] if line else block)]


def _on_one_line(block: list[str]) -> str:
    """Empty unless it is a heading and two players."""
    if len(block) > 3 or any(each in line for line in block for each in "\t;") or any(map(chat.has_given_up, block)):
        return ""
    head, *rest = (_FIELD.sub("", _cleaned(line)) for line in block)
    players = [player for line in rest for player in _players_in(chat.without_number(line, bare=False)[0])]
    if len(players) != 2 or len(_players_in(head)) > 1 or any(map(chat.is_talk, players)):
        return ""
    return "" if chat.starts_waiting_list(head) else f"{head}: {' / '.join(players)}"


def _lines_of(rows: list[list[str]]) -> list[Line]:
    """Rows with no header. What a line means depends on those around it."""
    rows = [cells[next(at for at, cell in enumerate(cells) if cell) :] for cells in rows if any(cells)]
    bare = 2 * sum(cells[0][0].isdigit() for cells in rows) >= len(rows)
    lines, waiting = [], False
    for line in filter(None, (_read_row(cells, bare=bare) for cells in rows)):
        if chat.starts_waiting_list(line.entry.label):
            line.left_out, waiting = LeftOut.NO_PAIR, True
        elif line.left_out is LeftOut.NO_PAIR and chat.is_talk(line.entry.label):
            waiting = False  # the heading of the list's next copy
        elif waiting:
            line.left_out = line.left_out or LeftOut.WAITING
        lines.append(line)
    numbered = [at for at, line in enumerate(lines) if line.numbered]
    pairs = [at for at, line in enumerate(lines) if not line.left_out and all(line.entry.players)]
    is_numbered = len(numbered) > 1 and 2 * sum(lines[at].numbered for at in pairs) >= len(pairs)
    for at, line in enumerate(lines):
        outside = is_numbered and not line.numbered and (line.entry.alone or at < numbered[0])
        title = len(pairs) > 1 and at < min(pairs[0], 3) and not line.numbered and " " in line.entry.label
        if outside or title:
            line.left_out = line.left_out or LeftOut.NO_PAIR
    return lines


def _read_row(written: list[str], *, bare: bool) -> Line | None:
    """None for a line with nothing in it but dashes, emoji or contacts."""
    start = chat.without_decoration(written[0][:_LONGEST_LINE])
    if len(written) > 1 and re.fullmatch(r"[0-9]{1,3}[.,]0*", start):  # a spreadsheet's number
        start = "1."
    rest, numbered = chat.without_number(start, bare=bare)
    # An empty cell keeps its place. One that held only a number or a contact does not.
    cleaned = ((cell, _cleaned(cell)) for cell in (rest or "-", *written[1:]))
    cells = [clean for cell, clean in cleaned if not cell or re.search(r"[^\W\d_]", clean)]
    while cells and not cells[-1]:
        cells.pop()
    entry = entry_of(_columns_of(cells))
    if not entry.label:
        return Line(entry, LeftOut.FREE_PLACE, numbered) if numbered and re.search(r"\d", start) else None
    if any(map(chat.has_given_up, written)):
        return Line(entry, LeftOut.GAVE_UP, numbered)
    heading = written[-1].rstrip("*_ ").endswith(":") or chat.is_label(entry.name)
    if heading or any(map(chat.is_talk, entry.players)):
        return Line(Entry((", ".join(filter(None, cells))[:MAX_TEXT], "")), LeftOut.NO_PAIR, numbered)
    unclear = max(map(len, (*entry.players, entry.substitute))) > MAX_TEXT or len(_players_in(cells[-1])) > 2
    return Line(entry, LeftOut.UNCLEAR if unclear and len(cells) < 3 else None, numbered)


def _cleaned(cell: str) -> str:
    return chat.trimmed(chat.without_decoration(chat.without_contacts(cell[:_LONGEST_LINE])))


def _columns_of(cells: list[str]) -> dict[str, str]:
    """Cells are two players, the pair's name and a substitute, unless one of them has both players."""
    if len(cells) == 1:
        return _parts_of(cells[0])
    if len(cells) == 2 and len(both := [cell for cell in cells if len(_players_in(cell.split(":")[-1])) == 2]) == 1:
        parts = _parts_of(both[0])
        return {**parts, "name": parts["name"] or cells[cells[0] == both[0]]}
    if cells and _COLON.search(cells[0]):
        name, first = map(chat.trimmed, _COLON.split(cells[0], 1))
        return {"name": name, "first": first, "second": cells[1]}
    if len(cells) == 2 and (_DASH.search(cells[0]) or cells[0].count("(") > cells[0].count(")")):
        return _parts_of(" / ".join(cells))  # the comma was between the players
    return dict(zip(_COLUMNS, cells, strict=False))


def _parts_of(text: str) -> dict[str, str]:
    """A pair written in one piece, such as "Os Ases - Zé e Rui (suplente: Ivo)"."""
    name, substitute, text = "", "", _FIELD.sub("", text)
    if found := _SUBSTITUTE.search(text):
        text, substitute = text[: found.start()], found[1]
    if _COLON.search(text):
        name, text = map(chat.trimmed, _COLON.split(text, 1))
    elif (found := _BRACKETS.search(text)) and len(_players_in(found[1])) == 2:
        name, text = text[: found.start()], found[1]
    elif found and len(_players_in(text[: found.start()])) == 2 and "(" not in text[: found.start()]:
        name, text = found[1] if found[1][:1].isupper() else "", text[: found.start()]
    if len(parts := [part for part in _DASH.split(text) if part]) > 1:
        both = [part for part in parts if len(_players_in(part)) == 2]
        if len(parts) == 2 and both:
            is_note = parts[0] == both[-1] and parts[0][0].isupper() and parts[1][0].islower()
            name, text = name or ("" if is_note else parts[parts[0] == both[-1]]), both[-1]
        else:
            name, text = name or "".join(parts[:-2]), " / ".join(parts[-2:])
    first, *others = _players_in(text) or [""]
    return {"first": first, "second": " / ".join(others), "name": name.strip('"“”'), "substitute": substitute}


def _players_in(text: str) -> list[str]:
    parts = next((parts for pattern in _ANDS if len(parts := pattern.split(text)) > 1), [text])
    names = (re.sub(r"^[oa] (?=[A-ZÀ-Ý])", "", chat.trimmed(part).strip('"“”')) for part in parts)
    return [re.sub(r"(?<=\w{3})\.$", "", name) for name in names if name_key(name) not in _NOBODY]


def _leave_out_known(lines: list[Line], entered: list[Entry]) -> None:
    """A pair is known by its name or by its two players, in any order. Someone alone is known in any pair."""
    known = {mark: LeftOut.ENTERED for entry in entered for mark in _marks_of(entry, with_players=True)}
    for line in (line for line in lines if not line.left_out):
        marks = _marks_of(line.entry, with_players=False)
        line.left_out = next((known[mark] for mark in marks if mark in known), None)
        known |= {mark: LeftOut.REPEATED for mark in marks if mark not in known}


def _marks_of(entry: Entry, *, with_players: bool) -> list[object]:
    players = sorted(name_key(player) for player in entry.players if player)
    marks: list[object] = [tuple(players)] if players else []
    marks += [label_key(entry.name)] if entry.name else []
    return [*marks, *((player,) for player in players if with_players)]
