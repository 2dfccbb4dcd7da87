"""Reading a results sheet: one row for each encounter. Every result is read, or the file is refused."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.common.text import name_key
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError, Where
from lobby.tournaments.engine.regulation import MAX_SCORE
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import Stage, Withdrawal, label_key

from .grid import MAX_ROWS, Grid, Header, Row, cells_under, columns_in, likeliest_header, too_large

_PAIR, _SCORE = (
    ("pair", "team", "time", "equipa", "equipe", "dupla"),
    ("score", "points", "pontos", "resultado", "placar"),
)
_NEEDED = {
    "Round": {"round", "jornada", "ronda", "rodada"},
    "Pair A": {word + side for word in _PAIR for side in "a1"},
    "Pair B": {word + side for word in _PAIR for side in "b2"},
    "Score A": {word + side for word in _SCORE for side in "a1"},
    "Score B": {word + side for word in _SCORE for side in "b2"},
}
# These may be left out.
_DETAILS = {
    "stage": {"stage", "fase"},
    "table": {"table", "mesa"},
    "games a": {"gamepointsa", "jogosa", "pontosdejogoa"},
    "games b": {"gamepointsb", "jogosb", "pontosdejogob"},
    "no-show": {"noshow", "falta"},
    "through": {"goesthrough", "passa"},
    "unusual": {"unusualscore", "resultadoinvulgar", "placarincomum"},
    "void": {"doesnotcount", "naoconta"},
    "void a": {"notcounteda", "anuladosa"},
    "void b": {"notcountedb", "anuladosb"},
    "kept": {"keptasplayed", "mantidocomojogado"},
    "adjustment": {"adjustment", "ajuste"},
    "reason": {"reason", "motivo"},
    "withdrew": {"withdrew", "desistiu"},
    "order": {"orderamonglevelpairs", "ordementreempatados"},
    "day": {"date", "day", "data", "dia", "dataehora", "datahora"},
    "time": {"time", "hora", "horas", "horario"},
    "place": {"venue", "place", "local", "lugar", "sitio"},
    "moved": {"moved", "alterado"},
    "zone": {"timezone", "fusohorario"},
    "leg": {"leg", "volta", "turno"},
    "ranking": {"ranking", "criterios"},
}
# Three zeros after the mark could as well be a thousand.
_WHOLE = re.compile(r"\+?([0-9]{1,9})(?:[.,](?!000$)0*)?")
_ROUND = re.compile(r"(?:round|jornada|ronda|rodada|j|r)?(?:no?)?0*([0-9]{1,9})[ao]?(?:jornada|ronda|rodada)?")
_STAGES = {"knockout": Stage.KNOCKOUT, "eliminatorias": Stage.KNOCKOUT, "matamata": Stage.KNOCKOUT}
_STAGES |= {"playoff": Stage.PLAY_OFF, "desempate": Stage.PLAY_OFF}
_LEGS = {
    1: re.compile(r"(?:1[ao]?|primeir[ao]|first)(?:volta|turno|leg|mao)|(?:volta|turno|leg)1|ida"),
    2: re.compile(r"(?:2[ao]?|segund[ao]|second)(?:volta|turno|leg|mao)|(?:volta|turno|leg)2|returno"),
}
_LEG_CELLS = {"1": 1, "1a": 1, "1o": 1, "10": 1, "turno": 1, "2": 2, "2a": 2, "2o": 2, "20": 2, "volta": 2}
_AND = re.compile(r" ?[&/+] ?| (?:e|and) ")
_RESTING = {"folga", "descansa", "descanso", "isento", "isenta", "bye"}  # in the opponents' cell
_STRUCK_OUT = {"struckout", "resultadosanulados"}  # any other mark lets its results stand


@dataclass(slots=True)
class SheetRow:
    at: Where
    round: str
    pairs: tuple[str, str]  # as first written
    scores: tuple[int, int] | None  # None if not played yet
    details: dict[str, str]  # without the empty ones
    leg: int = 0  # if the sheet says

    @property
    def is_encounter(self) -> bool:
        """False for a caption, a bye, an open place in the bracket, or a note about one pair."""
        return all(self.pairs)

    @property
    def stage(self) -> Stage:
        return _STAGES.get(name_key(self.details["stage"]), Stage.GROUPS) if "stage" in self.details else Stage.GROUPS

    @property
    def adjustment(self) -> int:
        cell = self.details.get("adjustment", "0").replace("−", "-")
        return whole_number(cell.removeprefix("-"), self.at) * (-1 if cell.startswith("-") else 1)

    @property
    def withdrawal(self) -> Withdrawal | None:
        if "withdrew" not in self.details:
            return None
        return Withdrawal.STRUCK_OUT if name_key(self.details["withdrew"]) in _STRUCK_OUT else Withdrawal.RESULTS_STAND

    def result(self, meeting: tuple[int, int]) -> Result | None:
        """Its result, even one that does not count. `meeting` has the numbers of its two pairs."""
        details = self.details
        if not details:
            return self.scores and Result(meeting, self.scores)
        scores = self.scores or read_scores(details.get("void a", ""), details.get("void b", ""), self.at)
        games = read_scores(details.get("games a", ""), details.get("games b", ""), self.at)
        missing = details.get("no-show", "").upper().replace(" ", "")
        absent = missing in ("A", "AB"), missing in ("B", "AB")
        return scores and Result(
            meeting, scores, games, absent, {"A": 0, "B": 1}.get(details.get("through", "").upper())
        )


@dataclass
class ResultsSheet:
    rows: list[SheetRow] = field(default_factory=list)
    unread: list[Grid] = field(default_factory=list)  # the worksheets that are hidden, or have no results

    def setting(self, column: str) -> tuple[str, Where] | None:
        """What is written once, in any row, for the whole tournament."""
        return next(((row.details[column], row.at) for row in self.rows if column in row.details), None)


def read_sheet(grids: Iterable[Grid]) -> ResultsSheet:
    """Every visible worksheet that has the header, or a text under the delimiter that gives one."""
    sheet, reader = ResultsSheet(), _Reader()
    headed, others = _with_headers(grids)
    for grid, header in headed:
        sheet.rows += reader.rows_of(grid, header)
        if len(sheet.rows) > MAX_ROWS:
            raise too_large()
    if len(reader.met) > 1:
        _count_on_in_the_second_leg(sheet.rows)
    if not sheet.setting("ranking"):  # the desk's export spells each pair one way
        _join_swapped_partners(sheet.rows)
    above = (row for grid, header in headed for row in grid.rows[: header.at])
    for row in (*above, *(row for grid in others for row in grid.rows)):
        if reader.looks_like_a_result(row, headed[0][1]):
            raise TournamentError(_("It looks like a result, but has no header above it."), at=row.at)
    sheet.unread = [grid for grid in others if grid.hidden or grid.rows]
    return sheet


def read_scores(first: str, second: str, at: Where | None = None) -> tuple[int, int] | None:
    if not first and not second:
        return None
    if not first or not second:
        raise TournamentError(_("There is one score without the other."), at=at)
    return whole_number(first, at), whole_number(second, at)


def whole_number(text: str, at: Where | None = None) -> int:
    found = _WHOLE.fullmatch(text)
    if found is None or int(found[1]) > MAX_SCORE:
        cause = _("“%(text)s” is not a whole number from 0 to %(most)s.")
        raise TournamentError(cause, at=at, text=text[:30], most=MAX_SCORE)
    return int(found[1])


class _Reader:
    def __init__(self) -> None:
        self.spelt: dict[str, str] = {}
        self.met: dict[int, dict[tuple[str, str], Where]] = defaultdict(dict)  # by leg, and then by round and pair

    def rows_of(self, grid: Grid, header: Header) -> Iterator[SheetRow]:
        head = grid.rows[header.at]
        details = Header(0, dict(columns_in(head, _DETAILS)))
        round_ = "" if "Round" in header.columns else _round_key(grid.title)
        captions = (cell for row in grid.rows[: header.at] for cell in row.cells)
        leg = next(filter(None, map(_leg_named, (grid.title, *captions))), 0)
        for row in grid.rows[header.at + 1 :]:
            cells = cells_under(header, row)
            if not cells["Score A"].isdecimal() and (again := _header_in(row)):  # as at the top of a printed page
                head, header, details = row, again, Header(0, dict(columns_in(row, _DETAILS)))
                continue
            if grid.delimiter == "," and any(map(_WHOLE.fullmatch, row.cells[len(head.cells) :])):
                text = _(
                    "It has more cells than the header. Put quotation marks round a name or number that has a comma."
                )
                raise TournamentError(text, at=row.at)
            if written := cells.get("Round"):  # people write it once, or merge its cells
                round_ = _round_key(written)
            scores = read_scores(cells["Score A"], cells["Score B"], row.at)
            more = {column: cell for column, cell in cells_under(details, row).items() if cell}
            a, b = cells["Pair A"], cells["Pair B"]
            if not scores and "ranking" not in details.columns:  # in the desk's export, every name is a pair's
                a, b = ("" if name_key(name) in _RESTING or not name.strip("-–— ") else name for name in (a, b))
            if "leg" in more:
                leg = _LEG_CELLS.get(name_key(more["leg"])) or _leg_named(more["leg"])
            elif "stage" in more or not (a and b):  # or a caption
                leg = _leg_named(more.get("stage") or max(row.cells, key=len)) or leg
            if a and b:
                a, b = self.spelt.setdefault(label_key(a), a), self.spelt.setdefault(label_key(b), b)
                # An encounter that does not count leaves its pairs free for another.
                _require_free(row.at, round_, (a, b), {} if "void" in more and not scores else self.met[leg])
            elif scores:
                raise TournamentError(_("It has scores, but a pair's name is missing."), at=row.at)
            if self._names_a_meeting(row.cells[len(head.cells) :] if a and b else row.cells):
                raise TournamentError(_("It looks like a result, but is not under the header's columns."), at=row.at)
            yield SheetRow(row.at, round_, (a, b), scores, more, leg)
        if grid.error:
            raise grid.error

    def _names_a_meeting(self, cells: list[str]) -> bool:
        """Whether there are two known pairs and two numbers."""
        filled = list(filter(None, cells))
        if len(filled) < 4 or sum(label_key(cell) in self.spelt for cell in filled) < 2:
            return False
        return sum(bool(_WHOLE.fullmatch(cell)) for cell in filled) > 1

    def looks_like_a_result(self, row: Row, header: Header) -> bool:
        """Or it has two names and two numbers where the header has them."""
        if self._names_a_meeting(row.cells):
            return True
        cells = cells_under(header, row._replace(no_value=()))
        named = all(cells[column] and not _WHOLE.fullmatch(cells[column]) for column in ("Pair A", "Pair B"))
        return named and all(_WHOLE.fullmatch(cells[column]) for column in ("Score A", "Score B"))


def _with_headers(grids: Iterable[Grid]) -> tuple[list[tuple[Grid, Header]], list[Grid]]:
    """The grids that have a header, and the other worksheets."""
    headed, others = [], []
    for grid in grids:
        header = likeliest_header(grid, _NEEDED)
        # Where there is a worksheet for each round, its name may stand for the round.
        optional = {"Round"} if grid.rows and grid.rows[0].at.sheet else set()
        if _NEEDED.keys() - header.columns.keys() <= optional:
            _header_in(grid.rows[header.at])
            headed.append((grid, header))
            if grid.delimiter:
                return headed, []
        else:
            others.append((grid, header))
    grid, header = max(others, key=lambda other: len(other[1].columns), default=(Grid([]), Header(0, {})))
    if len(header.columns) > (2 if headed else 0):
        missing = ", ".join(column for column in _NEEDED if column not in header.columns)
        raise TournamentError(_("The header lacks: %(columns)s."), at=grid.rows[header.at].at, columns=missing)
    if not headed:
        none = TournamentError(_("No header was found. It should read: Round, Pair A, Pair B, Score A, Score B."))
        raise grid.error if grid.error and all(other.error for other, _header in others) else none
    return headed, [grid for grid, _header in others]


def _header_in(row: Row) -> Header | None:
    columns = columns_in(row, _NEEDED)
    if not _NEEDED.keys() - dict(columns).keys() <= {"Round"}:
        return None
    for column, times in Counter(column for column, _at in columns).items():
        if times > 1:
            raise TournamentError(_("The header has “%(column)s” twice."), at=row.at, column=column)
    return Header(0, dict(columns))


def _leg_named(text: str) -> int:
    key = name_key(text[:40])
    return next((leg for leg, pattern in _LEGS.items() if pattern.fullmatch(key)), 0)


def _count_on_in_the_second_leg(rows: list[SheetRow]) -> None:
    """Some sheets number the second leg's rounds from 1 again."""
    played = [row for row in rows if row.is_encounter and "void" not in row.details]
    first = {(row.round, name) for row in played if row.leg != 2 for name in row.pairs}
    if any((row.round, name) in first for row in played if row.leg == 2 for name in row.pairs):
        last = max((int(round_) for round_, _name in first if round_.isdecimal()), default=0)
        for row in (row for row in rows if row.leg == 2 and row.stage is Stage.GROUPS):
            row.round = str(last + int(row.round)) if row.round.isdecimal() else f"{row.round} (2)"


def _join_swapped_partners(rows: list[SheetRow]) -> None:
    """Take "Rui & Zé" for "Zé e Rui", unless both play in one round."""
    rounds: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        for name in row.pairs if row.is_encounter else ():
            rounds[name].add(row.round)
    first: dict[tuple[str, ...], str] = {}
    same_as = {}
    for name, played in rounds.items():
        other = first.setdefault(tuple(sorted(_AND.split(label_key(name)))), name)
        if played.isdisjoint(rounds[other]):
            same_as[name] = other
            rounds[other] |= played
    for row in rows if same_as else ():
        row.pairs = same_as.get(row.pairs[0], row.pairs[0]), same_as.get(row.pairs[1], row.pairs[1])


def _round_key(written: str) -> str:
    """
    >>> {_round_key(written) for written in ("2", "2.0", "Jornada 02", "2.ª rodada")}
    {'2'}
    """
    number = _WHOLE.fullmatch(written) or (
        not re.search(r"[0-9]\W+[0-9]", written) and _ROUND.fullmatch(name_key(written))
    )
    return str(int(number[1])) if number else label_key(written)


def _require_free(at: Where, round_: str, pairs: tuple[str, str], met: dict[tuple[str, str], Where]) -> None:
    if not round_:
        raise TournamentError(_("Its round is missing."), at=at)
    if pairs[0] == pairs[1]:
        raise TournamentError(_("%(name)s cannot meet itself."), at=at, name=pairs[0])
    for name in pairs:
        if (other := met.setdefault((round_, name), at)) != at:
            text = _("%(name)s already plays in this round, in row %(other)s.")
            raise TournamentError(
                text, at=at, name=name, other=f"{other.row} ({other.sheet})" if other.sheet else other.row
            )
