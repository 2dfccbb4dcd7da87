import codecs
import datetime
import random
import re

import pytest

from games.records import MAX_RECORD_BYTES, read_record, write_record
from games.rules import CLASSIC, Direction
from tests.records.samples import MATCH, ONE_DEAL, PROVED, changed, refusal, respell, retype_tricks

SUITS = ["CDHS", "POCE", "♣♦♥♠", "♧♢♡♤", ["♣\ufe0f", "♦\ufe0f", "❤\ufe0f", "♠\ufe0e"], "C♦♥♠", "♣♦C♠", "♣OC♠", "CD♥S"]
COURTS = ["KJQ", "RVD", "RJD"]
NUMBERS = ["{}. ", "", "{}.", "{} ", "{}) ", "({}) ", "{}: ", "{} - ", "#{} ", "{:02}\t", "[{}] ", "{}ª ", "{}º ", "- "]
NUMBERS += ["Trick {}: ", "{}.ª vaza: ", "{}th ", "{},"]
SEPARATORS = [" ", ",", ", ", ";", "\t", "-", " – ", "/", " | ", ".", "   ", "\u00a0", "·", " > ", "+", "_", ""]
LINE_ENDS = ["\n", "\r\n", "\r", "\r\r\n", "\n\n", " \t\n", "\u2028", "\x85", "\v"]
QUOTES = ['""', "“”", "””", "„“", "«»", "''", "‘’", '"”', ("", "")]
TITLES = [
    "",
    "Torneio de Natal\n",
    "Café Central, 25/12/2026\n=====\n\nMesa 3: Ana e Eva x Rui e Zé\n",
    "1. Final\n",
    "[Final] As 4 damas\n",
    "# Sueca ♠♥♦♣\n",
    'Tie break at the "Central"\n',
    "Date: Christmas\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def requote(text, quotes):
    return re.sub('"(.*)"', lambda value: quotes[0] + value[1] + quotes[1], text)


def assert_reads_as(data, text=ONE_DEAL):
    assert write_record(read_record(data)) == text


@pytest.mark.parametrize("courts", COURTS)
@pytest.mark.parametrize("suits", SUITS)
def test_any_court_letters_go_with_any_suits(suits, courts):
    assert_reads_as(respell(MATCH, suits, courts), MATCH)


def test_each_deal_has_its_own_suit_letters():
    assert_reads_as(ONE_DEAL + respell(MATCH.removeprefix(ONE_DEAL), "POCE", "RVD"), MATCH)


def test_the_turned_card_may_use_the_other_letters_when_they_mean_one_suit():
    assert_reads_as(changed(ONE_DEAL, '"AD"', '"AO"'))


def test_a_turned_c_among_symbols_is_the_suit_that_makes_the_deal_legal():
    with_symbols = respell(MATCH, "♣♦♥♠")
    assert_reads_as(changed(changed(with_symbols, '"6♥"', '"6C"'), '"7♣"', '"7C"'), MATCH)


@pytest.mark.parametrize("number", NUMBERS)
def test_tricks_may_be_numbered_and_separated_in_any_way(number):
    for between in SEPARATORS:
        assert_reads_as(retype_tricks(ONE_DEAL, number, between))


@pytest.mark.parametrize("number", ["{} ", ""])
def test_a_space_may_part_a_rank_from_its_suit(number):
    spaced = respell(retype_tricks(MATCH, number), [" P", " O", " C", " E"], "RVD")
    assert_reads_as(spaced, MATCH)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_may_be_saved_in_any_usual_encoding(encoding):
    assert_reads_as(requote(ONE_DEAL, "“”").encode(encoding))


def test_a_big_endian_mark_is_understood():
    assert_reads_as(codecs.BOM_UTF16_BE + ONE_DEAL.encode("utf-16-be"))


@pytest.mark.parametrize("end", LINE_ENDS)
def test_lines_may_end_in_any_way(end):
    assert_reads_as(ONE_DEAL.replace("\n", end).encode())


@pytest.mark.parametrize("quotes", QUOTES)
def test_values_may_have_any_quotes(quotes):
    assert_reads_as(requote(ONE_DEAL, quotes))


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped(title):
    assert_reads_as(title + ONE_DEAL)


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_letter_case_matters_only_in_names(case):
    record, expected = read_record(case(PROVED)), read_record(PROVED)
    assert (record.match, record.proofs, record.bot_cards) == (expected.match, expected.proofs, expected.bot_cards)
    assert record.players[0] == case("Ana")


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + ONE_DEAL,
        ONE_DEAL.rstrip(),
        ONE_DEAL + "\x1a",
        ONE_DEAL.replace("\n", " "),
        ONE_DEAL.replace("\n", "\n> "),
        ONE_DEAL.replace("[", " [ ").replace("]", " ] "),
        ONE_DEAL.replace(' "', ': "').replace("Seat", "Seat "),
        ONE_DEAL.replace("C", "\u200bＣ"),
        retype_tricks(ONE_DEAL, "[", ", ", "]"),
        changed(ONE_DEAL, "[Dealer", "-----\nMão 1:\n[Dealer"),
        changed(ONE_DEAL, "[Trump", '[Event "a]"]\n[Event "b"]\n[Table name "3"]\n[AS "x"]\n[Note]\n[Trump'),
    ],
)
def test_the_layout_is_free(typed):
    assert_reads_as(typed)


def test_all_these_forms_combine():
    rng, expected = random.Random(1), read_record(PROVED)
    for _ in range(300):
        text = respell(PROVED, rng.choice(SUITS), rng.choice(COURTS))
        text = retype_tricks(text, rng.choice(NUMBERS), rng.choice(SEPARATORS))
        text = rng.choice(TITLES) + requote(text, rng.choice(QUOTES))
        text = rng.choice([str, str.lower, str.upper])(text).replace("\n", rng.choice(LINE_ENDS))
        record = read_record(text.encode(rng.choice(ENCODINGS[:-1])))
        assert (record.match, record.proofs, record.bot_cards) == (expected.match, expected.proofs, expected.bot_cards)


def test_only_the_dealer_the_turned_card_and_the_tricks_are_required():
    record = read_record(ONE_DEAL[ONE_DEAL.index("[Dealer") :])
    assert (record.match.rules, record.players, record.date) == (CLASSIC, (None,) * 4, None)
    assert (len(record.match.deals), record.match.winner) == (1, None)


def test_the_direction_may_have_its_hyphen():
    rules = read_record(changed(PROVED, "clockwise", "Counter-clockwise")).match.rules
    assert rules.direction is Direction.COUNTERCLOCKWISE


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (r'"Zé \"Tó\" \\o/"', r'Zé "Tó" \o/'),
        (r"“Zé \“Tó\””", 'Zé "Tó"'),
        ('"Zé "Tó" Silva"', 'Zé "Tó" Silva'),
        ('"“Zé”] [x"', "“Zé”] [x"),
        ("“D’Ávila [PT]”", "D’Ávila [PT]"),
        (r'"a\new"', r"a\new"),
        ('""', None),
    ],
)
def test_a_name_is_kept_as_typed(typed, name):
    assert read_record(changed(ONE_DEAL, '"Zé"', typed)).players[3] == name


@pytest.mark.parametrize(
    "typed",
    ["2026.12.25", "25/12/2026", "12/25/26", "20261225", "2026-12-25T21:30Z", "25 de Dez. de 2026", "Dec 25th, 2026"],
)
def test_a_date_may_have_any_form_that_names_one_day(typed):
    assert read_record(changed(ONE_DEAL, "2026-12-25", typed)).date == datetime.date(2026, 12, 25)


def test_an_unknown_date_is_no_date():
    assert read_record(changed(ONE_DEAL, "2026-12-25", "????.??.??")).date is None


def test_the_size_limit_counts_bytes_and_is_exact():
    full = ONE_DEAL + " " * (MAX_RECORD_BYTES - len(ONE_DEAL.encode()))
    assert_reads_as(full)
    assert "256 KB" in str(refusal(full + " "))
    assert "256 KB" in str(refusal(full.encode() + b" "))
