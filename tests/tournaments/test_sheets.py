"""Sheets as people save them, and `sueca standings`."""

import io
import json
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.state import Entry
from lobby.tournaments.sheets import grid
from lobby.tournaments.sheets.entries import read_entries
from tests.servers import MANAGE

FIXTURES = Path(__file__).parent.parent / "fixtures/tournaments"
CLEAN = (FIXTURES / "results.csv").read_text(encoding="utf-8")
HEADER = "Round,Pair A,Pair B,Score A,Score B\n"
FIELDS = ("place", "pair", "played", "won", "drawn", "lost", "scored", "conceded", "points")
EXPECTED = [
    dict(zip(FIELDS, line, strict=True))
    for line in [
        (1, "Zé e Rui", 3, 1, 0, 2, 761, 679, 761),
        (2, "Conceição e João", 3, 1, 1, 1, 665, 775, 665),
        (3, "Manilhas", 2, 1, 1, 0, 520, 440, 520),
        (4, "Os Ases", 2, 1, 0, 1, 454, 506, 454),
    ]
]


@pytest.fixture
def standings(tmp_path):
    def run(data, *options):
        (tmp_path / "sheet").write_bytes(data.encode() if isinstance(data, str) else data)
        out = io.StringIO()
        try:
            call_command("standings", str(tmp_path / "sheet"), "--json", *options, stdout=out)
        except SystemExit as stop:
            return stop.code, json.loads(out.getvalue())
        return json.loads(out.getvalue())

    return run


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


ROWS = [line.split(",") for line in CLEAN.splitlines()]
SAVED = {
    "clean": CLEAN,
    "Windows": CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "a mark, a title and empty rows": "\ufeffTorneio de Sueca, 2026\n\n,,,,\n" + CLEAN.replace("\n", "\n,,,,\n"),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "Portugal": CLEAN.replace(HEADER, " JORNADA ,equipa  a,Equipa B,Pontos A,pontos b\n"),
    "Brazil": CLEAN.replace(HEADER, "Rodada,Dupla A,Dupla B,Pontos A,Pontos B\n"),
    "other columns": "\n".join(";".join([row[4], "Notas", *row[:4]]) for row in ROWS),
    "decimals": CLEAN.replace(",", ";").replace("154", "154,0").replace("326", "326.00"),
    "careless names": CLEAN.replace("2,Os Ases", "2, OS\u00a0 ases ").replace("3,Zé", "3,Ze\u0301"),
    "the round written once": CLEAN.replace("1,Conceição", ",Conceição"),
    "the header again": CLEAN.replace("2,Os Ases", HEADER + "2,Os Ases"),
    "workbook": workbook(
        [["Notes"]], [["Title"], [], *[[float(c) if c.isdigit() else c for c in row] for row in ROWS]]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_standings(standings, way):
    assert standings(SAVED[way]) == EXPECTED


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("4,Os Ases,Manilhas,154,", "without the other"),
        ("4,Os Ases,Manilhas,154.5,325.5", "whole number"),
        ("4,Os Ases,Manilhas,-1,481", "whole number"),
        ('4,Os Ases,Manilhas,"1,000",2', "whole number"),
        ("4,Os Ases,Manilhas,ten,²", "whole number"),
        ("4,Os Ases,Manilhas,154,0,326,0", "more cells"),
        ("4,Os Ases,os  ases,1,2", "itself"),
        ("2.0,Novos,Manilhas,1,2", "already plays in this round, in row 6"),
        ("4,,Manilhas,1,2", "name is missing"),
    ],
)
def test_a_wrong_row_is_refused_with_its_number(standings, row, cause):
    status, answer = standings(f"\n{CLEAN}{row}\n")
    assert (status, answer["row"], list(answer)) == (1, 9, ["error", "row"])
    assert cause in answer["error"]


def bomb():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * (grid.MAX_UNPACKED_BYTES + 1))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "No header"),
        (lambda: CLEAN.replace("Score B", "Total"), "lacks: Score B"),
        (lambda: CLEAN.replace("Score B", "Score B,Pontos B"), "twice"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(500), "XLSX or CSV"),
        (lambda: SAVED["workbook"][:900], "XLSX or CSV"),
        (lambda: "x" * (grid.MAX_BYTES + 1), "limit is 2 MB"),
        (lambda: HEADER + "x\n" * grid.MAX_ROWS, "20000 rows"),
        (bomb, "16 MB unpacked"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(standings, make, cause):
    status, answer = standings(make())
    assert status == 1
    assert cause in answer["error"]


def test_options(standings):
    lines = standings(CLEAN, "--by", "wins", "--worth", "2,1,0", "--tiebreaks", "")
    assert [(line["place"], line["points"]) for line in lines] == [(1, 3), (1, 3), (3, 2), (3, 2)]
    lines = standings(CLEAN, "--by", "wins", "--tiebreaks", "difference")
    assert [line["pair"][:3] for line in lines] == ["Man", "Con", "Zé ", "Os "]
    for wrong in (("--worth", "3,1"), ("--tiebreaks", "luck")):
        with pytest.raises(CommandError, match=wrong[0]):
            standings(CLEAN, *wrong)


def test_the_command_needs_no_database(tmp_path, monkeypatch):
    monkeypatch.setenv("SUECA_DATA_DIR", str(tmp_path / "data"))
    done = subprocess.run([*MANAGE, "standings", FIXTURES / "results.csv"], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[1].split() == ["1", "Zé", "e", "Rui", "3", "1", "0", "2", "761", "679", "761"]
    assert not (tmp_path / "data").exists()


LISTED = [
    Entry(("José Silva", "Rui Costa"), "Os Ases", "Inês"),
    Entry(("Conceição", "João")),
    Entry(("José Silva", "António"), "Manilhas"),
]
BARE = "José Silva;Rui Costa;Os Ases;Inês\nConceição;João\nJosé Silva;António;Manilhas\n"


@pytest.mark.parametrize(
    "data",
    [
        (FIXTURES / "entries.csv").read_bytes(),
        BARE.encode("cp1252"),
        f"Inscrições, 2026\n\n{BARE}".encode(),
        "\n".join(f"{at}\t{line}" for at, line in enumerate(BARE.replace(";", "\t").splitlines(), 1)).encode(),
        f"Jogador;Jogador;Equipa;Suplente\n{BARE}".encode(),
        workbook(
            [
                ["N.º", "Dupla", "Jogador 1", "Jogador 2", "Reserva"],
                *([1, e.name, *e.players, e.substitute] for e in LISTED),
            ]
        ),
    ],
    ids=range(6),
)
def test_a_list_of_entries_with_or_without_a_header(data):
    assert read_entries(grid.grids_of(data)) == LISTED


def test_a_line_of_dashes_or_a_chat_apps_backticks_is_nobody():
    read = read_entries(grid.grids_of("```\nAna e Rui\n-----\nEva e Zé\n```".encode()))
    assert [entry.label for entry in read] == ["Ana & Rui", "Eva & Zé"]


def test_a_list_as_people_type_it():
    typed = "1. Zé e Rui\nAna / Eva\n- Os Ases: Ivo & Lia\nMaria João, Ana-Rita\nSozinho\n"
    assert read_entries(grid.text_grids(typed)) == [
        Entry(("Zé", "Rui")),
        Entry(("Ana", "Eva")),
        Entry(("Ivo", "Lia"), "Os Ases"),
        Entry(("Maria João", "Ana-Rita")),
        Entry(("Sozinho", "")),
    ]
    assert read_entries(grid.text_grids("Os Ases"), lone_names_are_pairs=True) == [Entry(name="Os Ases")]
    assert read_entries(grid.text_grids("Ases,Zé,Rui"), name_first=True) == [Entry(("Zé", "Rui"), "Ases")]
    with pytest.raises(TournamentError, match="at most"):
        read_entries(grid.text_grids("x" * 61))


def test_names_never_become_formulas_and_come_back_whole():
    names = ["=1+1", "+351", "-x", "@A1", "'=quoted", "007", 'a;=b,"c"']
    text = grid.as_csv([names])
    assert not any(f'"{mark}' in text.replace('""', "") for mark in "=+-@")
    book = grid.as_xlsx({"Pairs": [names]})
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(book)).active[1]} == {"s"}
    for data in (text.encode(), book):
        assert list(grid.grids_of(data))[-1].rows[0].cells[: len(names)] == names
