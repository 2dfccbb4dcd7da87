"""Lists of entries as they come from a group chat or a spreadsheet."""

from pathlib import Path

import pytest

from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.state import Entry
from lobby.tournaments.sheets.entries import LeftOut, read_list
from tests.tournaments.workbooks import workbook

ZE_AND_RUI, ANA_AND_BIA = Entry(("Zé", "Rui")), Entry(("Ana", "Bia"))
LISTED = [
    Entry(("José Silva", "Rui Costa"), "Os Ases", "Inês"),
    Entry(("Conceição", "João")),
    Entry(("José Silva", "António"), "Manilhas"),
]
BARE = "José Silva;Rui Costa;Os Ases;Inês\nConceição;João\nJosé Silva;António;Manilhas\n"
HEADER = ["N.º", "Dupla", "Jogador 1", "Jogador 2", "Reserva"]
ROWS = [[1, entry.name, *entry.players, entry.substitute] for entry in LISTED]


def read(data, entered=()):
    lines = read_list(data.encode() if isinstance(data, str) else data, entered)
    return [line.entry for line in lines if not line.left_out]


@pytest.mark.parametrize(
    "data",
    [
        (Path(__file__).parent.parent / "fixtures/tournaments/entries.csv").read_bytes(),
        BARE.encode("cp1252"),
        f"Inscrições, 2026\n\n{BARE}",
        "\n".join(f"{at}\t{line}" for at, line in enumerate(BARE.replace(";", "\t").splitlines(), 1)),
        f"Jogador;Jogador;Equipa;Suplente\n{BARE}",
        workbook([HEADER, *ROWS]),
        workbook([HEADER, ROWS[0]], [HEADER, *ROWS[1:]], [HEADER, [1, "", "Velho", "Antigo"]], hidden=[2]),
        workbook([line.split(";") for line in BARE.splitlines()]),
    ],
    ids=range(8),
)
def test_a_sheet_with_or_without_a_header(data):
    assert read(data) == LISTED


@pytest.mark.parametrize(
    "line",
    [
        *("1.Zé/Rui", "2º - Zé e Rui", "2.ª Zé e Rui", "3)Zé+Rui", "4-Zé & Rui", "05 Zé e Rui", "(6) Zé com Rui"),
        *(
            "#7 Zé c/ Rui",
            "Equipa 8: Zé e Rui",
            "Dupla 9 - Zé - Rui",
            "1ª dupla: Zé, Rui",
            "Nº 10 Zé | Rui",
            "a) Zé x Rui",
        ),
        *("1️⃣ Zé e Rui", "1️⃣2️⃣Zé e Rui", "🔟 Zé e Rui", "③ Zé e Rui", "•Zé e Rui", "- Zé e Rui.", "👉🏽 Zé 🤝 Rui"),
        *(
            "*1. Zé e Rui*",
            "1. _Zé_ e _Rui_",
            "@Zé e @Rui",
            "1.\u2060 \u2060Zé\u00a0e Rui",
            '"Zé" e "Rui"',
            "[x] Zé E Rui",
        ),
        *("Zé e Rui ✅", "✔️Zé ✔️ e Rui ✔️", "Zé e Rui (pago)", "Zé e Rui - pago 10€ 👍", "Zé e Rui, R$ 20,00"),
        *("Zé e Rui ok", "Zé e Rui (chegam tarde)", "Zé e Rui <Esta mensagem foi editada>", "Zé (pago) e Rui (pago)"),
        *("Zé;Rui;910000001;910000004", "Zé,Rui,910000001,910000004", "Zé\t910000001\tRui\t910 000 004"),
        *("Zé 910000001 e Rui +351 910 000 004", "Zé (910000001) / Rui (910000004)", "Zé e Rui - tlm: 91 000 00 01"),
        *("Zé e Rui (11) 90000-0001", "Zé e Rui @351910000001", "Zé;Rui;ze@example.org", "Zé e Rui ze@example.org"),
        *("Zé e Rui, Rua das Flores, 12, 4000-001 Porto", "Zé;Rui;Av. da Liberdade 3", "Zé e Rui Rua Nova 7"),
        *("Zé e Rui 910000001/910000004", "Zé 910000001/Rui 910000004", "Zé/910000001/Rui/910000004"),
        *("Zé910000001 e Rui910000004", "Zé e Rui (910 000 001 / 910 000 004)", "Zé e Rui / 910000001"),
        *("Zé 910 000 001/Rui 91 000 00 04", "Zé (11) 90000-0001/Rui 11 90000-0004", "Zé e Rui n.º 910000001"),
        *("Zé e Rui (contacto: Zé 910000001)", "Zé e Rui +351 910 000 001 +351 910 000 004"),
        *("1o Zé e Rui", "1/ Zé e Rui", "[1] Zé e Rui", "+ Zé e Rui", "=> Zé e Rui", "Zé ➡️ Rui", "Zé e Rui :)"),
        "Zé e Rui - pago ao Manel",
        *("[02/02/26, 21:03:11] Maria: Zé e Rui", "[21:03, 02/02/2026] +351 910 000 001: 1. Zé e Rui"),
        *("02/02/2026 21:03 - Maria Silva: Zé e Rui", "2/2/26, 9:03\u202fPM - Zé: Eu e o Rui"),
    ],
)
def test_one_pair_however_it_is_written(line):
    assert read(line) == [ZE_AND_RUI]


@pytest.mark.parametrize(
    "line",
    [
        *("Os Ases - Zé e Rui", "Os Ases: Zé e Rui", "1. Os Ases (Zé/Rui)", "Zé e Rui (Os Ases)", "Zé e Rui – Os Ases"),
        *(
            '"Os Ases" - Zé e Rui',
            "*Os Ases* 🃏 = Zé + Rui",
            "Os Ases;Zé e Rui",
            "Os Ases: Zé, Rui",
            "Os Ases - Zé - Rui",
        ),
        "Zé;Rui;910000001;Os Ases",
        *("Os Ases -> Zé e Rui", "Os Ases ➡️ Zé e Rui", "Os Ases - Zé, Rui", "Os Ases (Zé, Rui)"),
        "Equipa: Os Ases - Zé e Rui",
    ],
)
def test_a_pair_with_a_name(line):
    assert read(line) == [Entry(("Zé", "Rui"), "Os Ases")]


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("Maria João, Ana-Rita", Entry(("Maria João", "Ana-Rita"))),
        ("Zé Costa e Silva / Rui d'Ávila", Entry(("Zé Costa e Silva", "Rui d'Ávila"))),
        ("Zé (Padeiro) e Domingos Rua", Entry(("Zé (Padeiro)", "Domingos Rua"))),
        ("Campeões 2025-2026: Zé e Rui", Entry(("Zé", "Rui"), "Campeões 2025-2026")),
        ("7 de Ouros: Zé e Rui", Entry(("Zé", "Rui"), "7 de Ouros")),
        ("Reis da Sueca - zé manel e rui", Entry(("zé manel", "rui"), "Reis da Sueca")),
        ("Zé e Rui (suplente: Ivo)", Entry(("Zé", "Rui"), substitute="Ivo")),
        *((alone, Entry(("Zé", ""))) for alone in ("Zé", "3. Zé e ?", "Zé / ___", "Zé + 1", "Zé (sem parceiro)")),
    ],
)
def test_names_stay_whole(line, entry):
    assert read(line) == [entry]


def test_what_is_no_pair_is_left_out_with_its_reason():
    pasted = """```
        Bom dia, pessoal! Quem quiser jogar ponha o nome
        🃏 *FESTA DE S. JOÃO* 🃏
        Sábado, 14/03 às 21h
        Local: Café Central
        Prémio: presunto e vinho
        -----
        1. Zé e Rui 2. Ana e Bia
        3. ~Ivo e Noé~
        4. Eva e Lia ❌
        5. Rui e Zé
        6. Gil e Mia e Leo
        7.
        8 - ______ e ______
        Tragam cartas
        Lista de espera:
        1. Rita e Luís
    ```"""
    assert read(pasted) == [ZE_AND_RUI, ANA_AND_BIA]
    assert [line.left_out for line in read_list(pasted.encode())] == [
        *[LeftOut.NO_PAIR] * 5,
        *(None, None, LeftOut.GAVE_UP, LeftOut.GAVE_UP, LeftOut.REPEATED, LeftOut.UNCLEAR),
        *(LeftOut.FREE_PLACE, LeftOut.FREE_PLACE, LeftOut.NO_PAIR, LeftOut.NO_PAIR, LeftOut.WAITING),
    ]
    for heading in ("Festa da Vila", "14 de março", "Inscrições:", "Maria, [02/02/2026 21:03]", "14.03.2026"):
        assert read(f"{heading}\nZé e Rui\nAna e Bia") == [ZE_AND_RUI, ANA_AND_BIA]


@pytest.mark.parametrize("line", ["Início 21:00", "Total: 4", "Grupo B", "02/02/26, 21:03 - Maria adicionou Ivo"])
def test_talk_among_the_pairs_is_left_out(line):
    assert read(f"Zé e Rui\n{line}\nAna e Bia") == [ZE_AND_RUI, ANA_AND_BIA]


@pytest.mark.parametrize(
    "text",
    [
        "Torneio\n\n*Os Ases*\nZé e Rui\n\n*Manilhas*\nAna e Bia",
        "1. Os Ases\n- Zé\n- Rui\n2. Manilhas\n- Ana\n- Bia",
        "Os Ases:\nZé e Rui\nManilhas:\nAna e Bia",
        "Equipa: Os Ases\nJogador 1: Zé\nJogador 2: Rui\nTel: 910000001\n\nEquipa: Manilhas\nJogadores: Ana e Bia",
        "Carimbo,Nome da equipa,Nome do jogador 1,Nome do jogador 2\n2/2,Os Ases,Zé,Rui\n2/2,Manilhas,Ana,Bia",
        "Equipa;1.º Jogador;2º Jogador\nOs Ases;Zé;Rui\nManilhas;Ana;Bia",
        "Equipa;Nomes\nOs Ases;Zé e Rui\nManilhas;Ana e Bia",
        "Equipa;Nome;Nome\nOs Ases;Zé;Rui\nManilhas;Ana;Bia",
        "Nome;Parceiro;Equipa\nZé;Rui;Os Ases\nAna;Bia;Manilhas",
        "Equipa;Jogador\nOs Ases;Zé\n;Rui\nManilhas;Ana\nManilhas;Bia",
    ],
)
def test_named_pairs_over_several_lines_or_under_other_headers(text):
    assert read(text) == [Entry(("Zé", "Rui"), "Os Ases"), Entry(("Ana", "Bia"), "Manilhas")]


@pytest.mark.parametrize(
    "text",
    [
        "Equipa 1\nZé\nRui\nEquipa 2\nAna\nBia\nEquipa 3\nIvo\nNoé",
        "Zé e Rui, Ana e Bia, Ivo e Noé",
        "1- Zé e Rui 2- Ana e Bia 3- Ivo e Noé",
        "Zé e Rui\nAna e Bia\n\nIvo e Noé\nSuplentes (se faltar alguém)\nEva e Lia",
    ],
)
def test_a_line_need_not_be_a_pair(text):
    assert read(text) == [ZE_AND_RUI, ANA_AND_BIA, Entry(("Ivo", "Noé"))]


def test_a_column_of_pairs_names():
    assert read("Equipa\nOs Ases\nUnidos e Fortes") == [Entry(name="Os Ases"), Entry(name="Unidos e Fortes")]


def test_the_same_list_a_week_later_gives_only_the_new_ones():
    entered = read("1. Zé e Rui\n2. Os Ases - Eva e Lia\n3. Ivo\n4.")
    later = "1. Rui e Ze ✅\n2. Eva/Lia ✅ pago\n3. Ivo ✅\n4. Ana e Bia\n5."
    assert read(later, entered) == [ANA_AND_BIA]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("1.\n2.\n910000001", "No names"),
        ("\n".join(f"Ana {number}" for number in range(400)), "at most"),
        ('Jogador 1,Jogador 2\n"Zé,Rui\nAna,Bia', "quotation mark"),
        (workbook([["Zé", "=B9"]]), "formula"),
    ],
    ids=range(4),
)
def test_a_wrong_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(TournamentError, match=cause):
        read(data)
