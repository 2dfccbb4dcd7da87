"""Sheets as people save them, and `sueca standings`."""

import io
import json
import re
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from lobby.tournaments.sheets import grid
from tests.servers import MANAGE
from tests.tournaments.workbooks import workbook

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


def with_stored_values(data, *values):
    """As a spreadsheet saves it: each formula with what it gave."""
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for value in values:
                kind = "" if value else ' t="str"'
                text = re.sub(r"><f>([^<]*)</f><v ?(?:/>|></v>)", rf"{kind}><f >\1</f><v>{value}</v>", text, count=1)
            new.writestr(name, text)
    return saved.getvalue()


FORMULAS = CLEAN.replace("326", "=480-154") + "4,Os Ases,Manilhas,=T(0),=T(0)\n"
FORMULAS = workbook([line.split(",") for line in FORMULAS.splitlines()])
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
    "numbered sides": CLEAN.replace(HEADER, "Jornada,Equipa 1,Equipa 2,Pontos 1,Pontos 2\n"),
    "rounds in words": CLEAN.replace("\n1,", "\nJornada 1,", 1).replace("\n2,", "\n2.ª,", 1),
    "the header again, in another order": "\n".join(
        ",".join(row) for row in [*ROWS[:3], *([*row[:3], row[4], row[3]] for row in [ROWS[0], *ROWS[3:]])]
    ),
    "a note of two lines": CLEAN.replace("Score B", "Score B,Notes").replace("326", '326,"Late,\nagain"'),
    "a worksheet for each round": workbook(*([ROWS[0], *ROWS[at : at + 2]] for at in (1, 3, 5))),
    "worksheets named after their rounds": workbook(
        *([row[1:] for row in (ROWS[0], *ROWS[at : at + 2])] for at in (1, 3, 5)), titles=["J1", "Jornada 2", "3ª"]
    ),
    "the thirtieth worksheet": workbook(ROWS[:3], *[[["Notes"]]] * 28, [ROWS[0], *ROWS[3:]]),
    "last year's, hidden": workbook([ROWS[0], [1, "Velhos", "Os Ases", 480, 0]], ROWS, hidden=[0]),
    "formulas": with_stored_values(FORMULAS, 326, "", ""),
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
        ('4,Os Ases,Manilhas,1,2,"late\n5,Os Ases,Manilhas,1,2', "quotation mark"),
        ('4,Os Ases,Manilhas,1,2,"late\n5,Os Ases,Manilhas,1,2,again"', "quotation mark"),
        (",,,,,,Os Ases,Manilhas,x,1,2", "more cells"),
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
        (lambda: FORMULAS, "row 2: The formula in column E has no value"),
        (lambda: workbook(ROWS[:3], ROWS[3:]), "“Sheet2”, row 1: It looks like a result"),
        (lambda: workbook([*ROWS[:3], ["", *[""] * 5, *ROWS[3]]]), "row 4: It looks like a result"),
        (lambda: workbook(ROWS[:3], [[*ROWS[0][:4], "Pts"], *ROWS[3:]]), "“Sheet2”, row 1: The header lacks: Score B"),
        (lambda: workbook([*ROWS[:2], [*ROWS[2], "", *ROWS[3]]]), "row 3: It looks like a result"),
        (lambda: workbook(ROWS, ROWS), "“Sheet2”, row 2: Os Ases already plays in this round, in row 2 (Sheet1)"),
        (lambda: f"0,Os Ases,Manilhas,1,2\n{CLEAN}", "no header above it"),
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


def test_an_export_is_ranked_by_its_own_rules_with_its_docked_points_unless_options_say_otherwise(standings):
    rows = ["1,A,B,250,230,,,wins 2/1/0/0 difference", "2,A,C,250,230", "3,B,C,400,80", ",A,,,,-3,Renúncia"]
    sheet = HEADER.strip() + ",Adjustment,Reason,Ranking\n" + "\n".join(rows)
    assert [(line["pair"], line["points"]) for line in standings(sheet)] == [("B", 2), ("A", 1), ("C", 0)]
    assert [line["points"] for line in standings(sheet, "--by", "points")] == [630, 497, 310]


def test_the_command_needs_no_database(tmp_path, monkeypatch):
    monkeypatch.setenv("SUECA_DATA_DIR", str(tmp_path / "data"))
    done = subprocess.run([*MANAGE, "standings", FIXTURES / "results.csv"], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[1].split() == ["1", "Zé", "e", "Rui", "3", "1", "0", "2", "761", "679", "761"]
    assert not (tmp_path / "data").exists()


def test_names_never_become_formulas_and_come_back_whole():
    names = ["=1+1", "+351", "-x", "@A1", "'=quoted", "007", 'a;=b,"c"']
    text = grid.as_csv([names])
    assert not any(f'"{mark}' in text.replace('""', "") for mark in "=+-@")
    book = grid.as_xlsx({"Pairs": [names]})
    assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(book)).active[1]} == {"s"}
    for data in (text.encode(), book):
        assert list(grid.grids_of(data))[-1].rows[0].cells[: len(names)] == names


@pytest.mark.parametrize("rest", ["Folga", "DESCANSA", "Bye", "—"])
def test_a_rest_is_no_pair(standings, rest):
    assert standings(f"{CLEAN}4,Os Ases,{rest},,\n4,{rest},Manilhas,,\n") == EXPECTED


def test_in_the_desks_export_a_pair_may_be_called_folga(standings):
    ranked = standings(f"{HEADER.strip()},Ranking\n1,A,B,300,180,points\n2,A,Folga,,,\n")
    assert {line["pair"] for line in ranked} == {"A", "B", "Folga"}


@pytest.mark.parametrize("again", ["Rui e Zé", "rui/zé", "Zé & Rui"])
def test_partners_in_either_order_are_one_pair(standings, again):
    ranked = standings(f"{HEADER}1,Zé e Rui,Os Ases,300,180\n2,Manilhas,{again},200,280\n")
    assert (len(ranked), ranked[0]["pair"], ranked[0]["points"]) == (3, "Zé e Rui", 580)


def test_namesakes_who_play_in_one_round_are_two_pairs(standings):
    ranked = standings(f"{HEADER}1,Zé e Rui,A,300,180\n1,Rui e Zé,B,280,200\n2,Rui e Zé,A,10,470\n")
    assert {line["pair"]: line["points"] for line in ranked} == {"A": 650, "Zé e Rui": 300, "Rui e Zé": 290, "B": 200}
