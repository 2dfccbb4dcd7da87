import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.records import MAX_RECORD_BYTES, Proof, Record, RecordError, pack_from, read_record, write_record
from games.rules import PACK, Deal, Direction, HouseRules, Match, Sweep, Tie
from tests.playing import play_randomly
from tests.records.samples import DOCS, MATCH, ONE_DEAL, PROVED, proof_of, random_secrets

AWKWARD = st.sampled_from([*"\"\\[]“”«»' \n\r\t\0\x1b\x85\u2028\ufeff\ud800%é♥", '"]', "[Dealer ", "AC", "9" * 5000])
TEXT = st.lists(AWKWARD | st.text(max_size=3), max_size=6).map("".join)
RULES = st.builds(
    HouseRules, st.sampled_from(Tie), st.sampled_from(Sweep), st.integers(1, 10), st.sampled_from(Direction)
)


@st.composite
def records(draw):
    rng, length = random.Random(draw(st.integers(0, 2**32))), draw(st.integers(1, 12))
    match, proofs, bot_cards, dealer = Match(draw(RULES)), [], [], rng.randrange(4)
    while match.winner is None and len(match.deals) < length:
        server, *seats = random_secrets(rng)
        sealed = (server, *(rng.choice([secret, secret, None]) for secret in seats))
        shown = (server, *(rng.choice([secret, secret, None]) for secret in sealed[1:]))
        match = match.add(play_randomly(Deal.from_pack(pack_from(shown), dealer), rng))
        proofs.append(rng.choice([None, Proof(proof_of(sealed).hashes, shown)]))
        bot_cards.append(frozenset(rng.sample(PACK, rng.choice([0, 1, 15, 40]))))
        dealer = match.next_dealer
    players = draw(st.tuples(*[st.none() | TEXT] * 4))
    return Record(match, players, draw(st.none() | st.dates()), tuple(proofs), tuple(bot_cards))


@given(records())
def test_every_match_round_trips_whatever_its_nicknames(record):
    assert read_record(write_record(record).encode()) == record


@given(st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"])).filter(str.strip))
def test_a_name_that_is_one_line_of_text_is_never_altered(name):
    record = Record(read_record(ONE_DEAL).match, (name, None, None, None))
    assert read_record(write_record(record)).players[0] == name


def test_a_name_cannot_add_a_line_to_the_record():
    record = Record(read_record(ONE_DEAL).match, ('a"]\n[Target "1', " ", None, None))
    assert write_record(record).splitlines()[1:3] == [r'[Seat1 "a\"] [Target \"1"]', '[Tie "carry"]']


@pytest.mark.parametrize("wrong", [{"players": ("Ana",)}, {"proofs": (None, None)}, {"bot_cards": ((), ())}])
def test_a_record_needs_four_seats_and_one_entry_for_each_deal(wrong):
    with pytest.raises(ValueError, match=r"four seats|each deal"):
        Record(read_record(ONE_DEAL).match, **wrong)


@pytest.mark.parametrize("text", [MATCH, PROVED])
def test_the_writer_emits_the_exact_form(text):
    assert write_record(read_record(text)) == text


def test_the_documented_example_is_in_the_exact_form():
    example = re.search(r"(?s)```\n(\[Format.*?)```", (DOCS / "records.md").read_text(encoding="utf-8"))[1]
    assert write_record(read_record(example)) == example


def assert_read_or_refused(data):
    try:
        outcome = read_record(data)
    except RecordError as error:
        outcome = error
    if isinstance(outcome, RecordError):
        assert 1 <= outcome.line <= len(data) + 1
        assert not re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", str(outcome))
    else:
        assert read_record(write_record(outcome)) == outcome


def splice(data, edits):
    for start, length, new in edits:
        start %= len(data) + 1
        data = data[:start] + new + data[start + length :]
    return data


def edits(pieces):
    return st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 20), pieces), min_size=1, max_size=3)


@settings(max_examples=300)
@given(st.sampled_from([ONE_DEAL, PROVED]), edits(TEXT))
def test_mangled_text_only_ever_raises_the_readers_own_error(text, edits):
    assert_read_or_refused(splice(text, edits))


@settings(max_examples=200)
@given(st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"]), edits(st.binary(max_size=4)))
def test_mangled_bytes_only_ever_raise_the_readers_own_error(encoding, edits):
    assert_read_or_refused(splice(ONE_DEAL.encode(encoding), edits))


def test_no_single_lost_character_changes_the_play_unnoticed():
    deals, refused = read_record(ONE_DEAL).match.deals, 0
    for place in range(len(ONE_DEAL)):
        try:
            assert read_record(ONE_DEAL[:place] + ONE_DEAL[place + 1 :]).match.deals == deals
        except RecordError:
            refused += 1
    assert refused >= 80  # at least both letters of every card


@pytest.mark.parametrize("piece", ["[", '"', "\\", " ", "\r", "1", "AC", "\u0301\u0316", "[a:“x]"])
def test_a_full_size_file_of_one_piece_is_read_or_refused(piece):
    for start in ("", "[Seat1 “", '[Dealer "4"]\n'):
        assert_read_or_refused(start + piece * ((MAX_RECORD_BYTES - 20) // len(piece.encode())))
