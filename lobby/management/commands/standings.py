import codecs
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from msgspec.structs import replace

from games.records.sheet import json_line
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.standings import SHEET_TIEBREAKS, By, Ranking, Standing, TieBreak
from lobby.tournaments.sheets.grid import MAX_BYTES, grids_of
from lobby.tournaments.sheets.results import read_sheet
from lobby.tournaments.sheets.standings import ranking_in, standings_of

_FIGURES = ("played", "won", "drawn", "lost", "scored", "conceded", "points")


def _worth(text: str) -> tuple[int, int, int]:
    try:
        win, draw, loss = map(int, text.split(","))
    except ValueError:
        raise ArgumentTypeError("give three whole numbers, for a win, a draw and a loss, such as 3,1,0") from None
    return win, draw, loss


def _tiebreaks(text: str) -> tuple[TieBreak, ...]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()]
    if unknown := [name for name in names if name not in SHEET_TIEBREAKS]:
        raise ArgumentTypeError(f"{unknown[0]!r} is not one of {', '.join(SHEET_TIEBREAKS)}")
    return tuple(map(TieBreak, names))


class Command(BaseCommand):
    help = "Rank the pairs of a results sheet. An export from the desk has its own defaults. Exits 1 on a refusal."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sheet", type=Path, metavar="SHEET", help="a results sheet, as CSV or XLSX")
        parser.add_argument("--by", choices=[by.value for by in By], help="default: points")
        parser.add_argument("--worth", type=_worth, help="a win, a draw and a loss; default: 3,1,0")
        parser.add_argument(
            "--tiebreaks",
            type=_tiebreaks,
            help=f"in order, from {', '.join(SHEET_TIEBREAKS)}; default: head_to_head,wins,best",
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, sheet: Path, json: bool, **options: Any) -> None:
        encoding = codecs.lookup(getattr(self.stdout, "encoding", None) or "utf-8").name
        try:
            read = read_sheet(grids_of(_read(sheet)))
            tables = standings_of(read, _ranking(ranking_in(read) or Ranking(), options))
        except TournamentError as error:
            if json:
                cause = error.message() if error.at and error.at.sheet else error.cause()
                refusal = {"error": cause, "row": error.at.row if error.at else 1}
                self.stdout.write(json_line(refusal, ascii_only=encoding != "utf-8"))
            else:
                self.stderr.write(error.message())
            raise SystemExit(1) from None
        if json:
            rows = [
                {**({"group": group} if group else {}), "place": standing.place, "pair": pair, **_figures(standing)}
                for group, table in tables.items()
                for pair, standing in table
            ]
            self.stdout.write(json_line(rows, ascii_only=encoding != "utf-8"))
        else:
            text = "\n\n".join(f"{group}\n{_table(table)}".lstrip("\n") for group, table in tables.items())
            self.stdout.write(text.encode(encoding, errors="replace").decode(encoding))


def _ranking(default: Ranking, options: dict[str, Any]) -> Ranking:
    given: dict[str, Any] = {"by": By(options["by"])} if options["by"] else {}
    if options["worth"]:
        win, draw, loss = options["worth"]
        given |= {"win": win, "draw": draw, "loss": loss}
    if options["tiebreaks"] is not None:
        given["tiebreaks"] = options["tiebreaks"]
    return replace(default, **given)


def _read(sheet: Path) -> bytes:
    try:
        with sheet.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise TournamentError("The file cannot be read: %(cause)s.", cause=error.strerror) from None


def _figures(standing: Standing) -> dict[str, int]:
    return {name: getattr(standing, name) for name in _FIGURES}


def _table(standings: list[tuple[str, Standing]]) -> str:
    width = max((len(pair) for pair, _line in standings), default=0)
    rows = [f"Place  {'Pair':<{width}}" + "".join(f"{name.capitalize():>9}" for name in _FIGURES)]
    for pair, standing in standings:
        figures = "".join(f"{figure:>9}" for figure in _figures(standing).values())
        steps = ", ".join(f"{step.tiebreak} {step.figure}" for step in standing.steps)
        rows.append(f"{standing.place:>5}  {pair:<{max(width, 4)}}{figures}  {steps}".rstrip())
    return "\n".join(rows)
