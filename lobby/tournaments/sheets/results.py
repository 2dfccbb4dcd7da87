"""Reading a results sheet: one row for each encounter."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.regulation import MAX_SCORE
from lobby.tournaments.engine.standings import Ranking, Result, Standing, rank
from lobby.tournaments.engine.state import label_key

from .grid import Grid, Header, Row, cells_under, columns_in, likeliest_header

_NEEDED = {
    "Round": {"round", "jornada", "ronda", "rodada"},
    "Pair A": {"paira", "equipaa", "duplaa"},
    "Pair B": {"pairb", "equipab", "duplab"},
    "Score A": {"scorea", "pontosa"},
    "Score B": {"scoreb", "pontosb"},
}
# The desk's export adds these, and only the desk reads them.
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
}
# Three zeros after the mark could as well be a thousand.
_WHOLE = re.compile(r"\+?([0-9]{1,9})(?:[.,](?!000$)0*)?")


@dataclass(frozen=True)
class SheetRow:
    number: int
    round: str
    pairs: tuple[str, str]  # as first written
    scores: tuple[int, int] | None  # None if not played yet
    details: dict[str, str]

    @property
    def is_encounter(self) -> bool:
        """False for a caption, a bye, an open place in the bracket, or a note about one pair."""
        return all(self.pairs)


def read_results(grids: Iterable[Grid]) -> list[SheetRow]:
    return [row for row in read_rows(grids) if row.is_encounter]


def read_rows(grids: Iterable[Grid]) -> list[SheetRow]:
    grid, header = _find_header(grids)
    head = grid.rows[header.at]
    details = Header(header.at, dict(columns_in(head, _DETAILS)))
    spelt: dict[str, str] = {}
    met: dict[tuple[str, str], int] = {}
    rows, round_ = [], ""
    for row in grid.rows[header.at + 1 :]:
        cells = cells_under(header, row)
        if row.cells == head.cells:  # the header again, at the top of a printed page
            continue
        if grid.delimiter == "," and any(map(_WHOLE.fullmatch, row.cells[len(head.cells) :])):
            text = _("It has more cells than the header. Put quotation marks round a name or number that has a comma.")
            raise TournamentError(text, row=row.number)
        round_ = cells["Round"] or round_  # people write it once, or merge its cells
        scores = read_scores(cells["Score A"], cells["Score B"], row.number)
        a, b, more = cells["Pair A"], cells["Pair B"], cells_under(details, row)
        if a and b:
            a, b = spelt.setdefault(label_key(a), a), spelt.setdefault(label_key(b), b)
            # An encounter that does not count leaves its pairs free for another.
            _require_free(row, round_, (a, b), {} if more.get("void") and not scores else met)
        elif scores:
            raise TournamentError(_("It has scores, but a pair's name is missing."), row=row.number)
        rows.append(SheetRow(row.number, _round_key(round_), (a, b), scores, more))
    return rows


def read_scores(first: str, second: str, row: int | None = None) -> tuple[int, int] | None:
    if not first and not second:
        return None
    if not first or not second:
        raise TournamentError(_("There is one score without the other."), row=row)
    return whole_number(first, row), whole_number(second, row)


def whole_number(text: str, row: int | None = None) -> int:
    found = _WHOLE.fullmatch(text)
    if found is None or int(found[1]) > MAX_SCORE:
        raise TournamentError(
            _("“%(text)s” is not a whole number from 0 to %(most)s."), row=row, text=text[:30], most=MAX_SCORE
        )
    return int(found[1])


def standings_of(rows: list[SheetRow], ranking: Ranking) -> list[tuple[str, Standing]]:
    """Pairs that share a place are in alphabetical order, so that the order of the rows changes nothing."""
    names = sorted({name for row in rows for name in row.pairs}, key=label_key)
    ids = {name: at for at, name in enumerate(names)}
    results = (Result((ids[row.pairs[0]], ids[row.pairs[1]]), row.scores) for row in rows if row.scores)
    return [(names[standing.entry], standing) for standing in rank(ids.values(), results, ranking)]


def _find_header(grids: Iterable[Grid]) -> tuple[Grid, Header]:
    best: tuple[Row | None, dict[str, int]] = (None, {})
    for grid in grids:
        header = likeliest_header(grid, _NEEDED)
        if len(header.columns) == len(_NEEDED):
            row = grid.rows[header.at]
            for column, times in Counter(column for column, _at in columns_in(row, _NEEDED)).items():
                if times > 1:
                    raise TournamentError(_("The header has “%(column)s” twice."), row=row.number, column=column)
            return grid, header
        if len(header.columns) > len(best[1]):
            best = grid.rows[header.at], header.columns
    if best[0] is None:
        raise TournamentError(_("No header was found. It should read: Round, Pair A, Pair B, Score A, Score B."), row=1)
    missing = ", ".join(column for column in _NEEDED if column not in best[1])
    raise TournamentError(_("The header lacks: %(columns)s."), row=best[0].number, columns=missing)


def _round_key(written: str) -> str:
    number = _WHOLE.fullmatch(written)
    return str(int(number[1])) if number else label_key(written)


def _require_free(row: Row, round_: str, pairs: tuple[str, str], met: dict[tuple[str, str], int]) -> None:
    if not round_:
        raise TournamentError(_("Its round is missing."), row=row.number)
    if pairs[0] == pairs[1]:
        raise TournamentError(_("%(name)s cannot meet itself."), row=row.number, name=pairs[0])
    for name in pairs:
        if (other := met.setdefault((_round_key(round_), name), row.number)) != row.number:
            text = _("%(name)s already plays in this round, in row %(other)s.")
            raise TournamentError(text, row=row.number, name=name, other=other)
