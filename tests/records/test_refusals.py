import pytest

from games.records import IllegalRecordError, UnreadableRecordError, messages, read_record
from tests.records.samples import MATCH, ONE_DEAL, changed, refusal, respell, retype_tricks

UNREADABLE = [
    ('"1"', '"3"', messages.UNKNOWN_FORMAT, (1, None, None, None)),
    ("2026-12-25", "2026-02-30", messages.BAD_DATE, (2, None, None, None)),
    ("2026-12-25", "Natal", messages.BAD_DATE, (2, None, None, None)),
    ("2026-12-25", "05/03/2026", messages.AMBIGUOUS_DATE, (2, None, None, None)),
    ('"Ana"]', '"Ana]', messages.BROKEN_TAG, (3, None, None, None)),
    ('"Ana"]\n', '"Ana] ', messages.BROKEN_TAG, (3, None, None, None)),
    ("Seat2", "Seat1", messages.REPEATED_TAG, (4, None, None, None)),
    ("carry", "keep", messages.BAD_CHOICE, (7, None, None, None)),
    ('Target "4"', 'Target "21"', messages.BAD_NUMBER, (9, None, None, None)),
    ('Dealer "4"', 'Dealer "0"', messages.BAD_NUMBER, (11, None, None, None)),
    ('[Dealer "4"]', "", messages.TAG_BEFORE_DEALER, (12, None, None, None)),
    ('[Dealer "4"]\n[Trump "AD"]', "", messages.TRICK_BEFORE_DEALER, (12, None, None, None)),
    ('[Trump "AD"]', "", messages.NO_TRUMP, (11, 1, None, None)),
    ('"AD"', '"D"', messages.BAD_TRUMP, (12, 1, None, "D")),
    ('"AD"', '"8D"', messages.BAD_TRUMP, (12, 1, None, "8D")),
    ('"AD"]', '"AD"] [Seat1Bot "11"]', messages.BAD_NUMBER, (12, None, None, None)),
    ("QH 3H", "QX 3H", messages.NOT_A_CARD, (15, 1, 3, "QX")),
    ("QH 3H", "Q? 3H", messages.NOT_A_CARD, (15, 1, 3, "Q?")),
    ("QH 3H", "QH 3", messages.NOT_A_CARD, (15, 1, 3, "3")),
    ("KS KC", "KE KC", messages.MIXED_SUITS, (16, 1, 4, "KE")),
    ("3. QH 3H KH 7H\n", "", messages.TRICK_NUMBER, (15, 1, 3, None)),
    ("3. QH", "Rui was late\n3. QH", messages.STRAY_TEXT, (15, None, None, None)),
    ('[Dealer "1"]', "", messages.SECOND_TRUMP, (25, 1, None, None)),
    ('[Dealer "1"]', '[Format "1"]\n[Dealer "1"]', messages.SECOND_RECORD, (24, None, None, None)),
]
ILLEGAL = [
    ("QH 3H", "QH 8H", messages.NOT_IN_PACK, (15, 1, 3, "8H")),
    ("QH 3H", "10h 3H", messages.NOT_IN_PACK, (15, 1, 3, "10H")),
    ("QH 3H", "QH JC", messages.REPEATED_CARD, (15, 1, 3, "JC")),
    ("QH 3H", "QH", messages.MISSING_CARD, (15, 1, 3, "3H")),
    ("QH 3H", "QH 3H 2C", messages.TRICK_SIZE, (15, 1, 3, None)),
    ("10. 3D QS 2C JH\n", "", messages.MISSING_TRICK, (21, 1, 10, None)),
    ("2C JH\n", "2C JH\nAC 2C KC 3C\n", messages.EXTRA_TRICK, (23, 1, 11, None)),
    ("3H KH 7H\n4. AC 5C KS", "3H KH 7H\n4. AC KS 5C", messages.MUST_FOLLOW, (16, 1, 4, "KS")),
    ('"AD"', '"KD"', messages.TURNED_NOT_HELD, (12, 1, 2, "KD")),
    ('"AD"', '"7H"', messages.TURNED_NOT_HELD, (12, 1, 3, "7H")),
    ('Dealer "1"', 'Dealer "3"', messages.WRONG_DEALER, (24, 2, None, None)),
    ("7C QD\n", '7C QD\n\n[Dealer "3"]\n', messages.MATCH_WON, (102, 8, None, None)),
]


@pytest.mark.parametrize(
    ("kind", "old", "new", "template", "place"),
    [(UnreadableRecordError, *case) for case in UNREADABLE] + [(IllegalRecordError, *case) for case in ILLEGAL],
)
def test_a_mistake_is_named_with_its_line_deal_trick_and_card(kind, old, new, template, place):
    error = refusal(changed(MATCH, old, new))
    assert (type(error), error.template) == (kind, template)
    assert (error.line, error.deal, error.trick, error.card) == place
    assert str(error) == error.template % error.params
    assert str(error).startswith(f"Line {error.line}")


def test_a_message_spells_cards_in_the_letters_of_the_deal():
    error = refusal(respell(changed(ONE_DEAL, "QH 3H", "QH JC"), "POCE", "RVD"))
    assert str(error) == "Line 15, deal 1, trick 3: VP was already played in trick 1, and 3C is never played."


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_lines_are_counted_as_an_editor_counts_them(end):
    text = "Title\n\n" + retype_tricks(changed(ONE_DEAL, "QH 3H", "QH 8H"), number="")
    assert refusal(text.replace("\n", end).encode("utf-16")).line == 17


@pytest.mark.parametrize(
    "line", ['Target "6"', "Target: 6", 'Tie "carry"]', '(Sweep "tricks")', 'Final [Target "6"]', 'Seat1 "Ana"']
)
def test_a_mistyped_first_tag_is_not_skipped_as_a_title(line):
    assert refusal(f"{line}\n{ONE_DEAL[ONE_DEAL.index('[Dealer') :]}").template == messages.BROKEN_TAG


BARE_DEAL = ONE_DEAL[ONE_DEAL.index("[Dealer") :]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('[Taget "6"]', "Target"),
        ('[Deal "2"]', "Deals"),
        ('[Ties "carry"]', "Tie"),
        ('[Empate "acumula"]', "Tie"),
        ('[Swep "tricks"]', "Sweep"),
        ("[Mãos 4]", "Deals"),
        ('[Deals "1"] [Counting "points"]', "Count"),
        ('[Player1 "Ana"]', "Seat1"),
        ('[Jogador 3 "Eva"]', "Seat3"),
        ('[Saet2 "Rui"]', "Seat2"),
        ('[Data "2026-12-25"]', "Date"),
    ],
)
def test_a_tag_under_a_wrong_name_is_not_skipped(typed, meant):
    error = refusal(f"{typed}\n{BARE_DEAL}")
    assert (error.template, error.line, error.params["tag"]) == (messages.MISNAMED_TAG, 1, meant)


@pytest.mark.parametrize(
    "typed", ['[Time "21:00"]', '[Country "PT"]', '[Table "3"]', '[Round "2"]', '[Deal "1"]', '[Tie void] [Draw "no"]']
)
def test_another_programs_tag_is_skipped(typed):
    assert read_record(f"{typed}\n{BARE_DEAL}") == read_record(BARE_DEAL)


@pytest.mark.parametrize("line", ["Deals: 2", "Count: points", "Direction: clockwise", "Seat 1: Ana"])
def test_a_tag_without_its_brackets_is_not_skipped_as_a_title(line):
    assert refusal(f"{line}\n{BARE_DEAL}").template == messages.BROKEN_TAG


@pytest.mark.parametrize("data", [b"", "\n\n", "Just a title", '[Format "1"]'])
def test_a_text_with_no_deal_is_refused(data):
    assert refusal(data).template == messages.NO_DEAL


@pytest.mark.parametrize(
    ("data", "line"), [(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 40, 3), (b"\xff\xfea\0\n\0b", 1)]
)
def test_a_file_that_is_not_text_is_refused(data, line):
    error = refusal(data)
    assert (error.template, error.line) == (messages.NOT_TEXT, line)


def test_a_message_quotes_only_a_little_printable_text():
    message = str(refusal(ONE_DEAL + "Rui \x1b[2J\u202e" + "x" * 5000))
    assert message.isprintable()
    assert len(message) < 200


def test_a_turned_c_that_is_legal_as_clubs_and_as_copas_is_ambiguous():
    # Seat 1 takes every trick whichever of the two is trumps, and the dealer holds both twos.
    tricks = [" ".join(rank + suit for rank in ranks) for suit in "♣♥" for ranks in ("A7K2", "JQ65")]
    tricks += ["A♦ 7♦ K♦ J♦", "Q♦ 6♦ 5♦ 4♦", "A♠ 7♠ K♠ J♠", "Q♠ 6♠ 5♠ 4♠", "4♣ 3♣ 3♦ 2♦", "4♥ 3♥ 3♠ 2♠"]
    text = '[Dealer "4"]\n[Trump "2C"]\n' + "\n".join(tricks)
    assert [read_record(changed(text, "2C", card)).match.deals[0].turned for card in ("2♣", "2♥")] == ["2C", "2H"]
    error = refusal(text)
    assert (error.template, error.line, error.card) == (messages.AMBIGUOUS_SUIT, 2, "2C")
