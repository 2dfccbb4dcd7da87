import random
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from games.records import FailedProofError, Proof, hash_of, messages, pack_from, read_record, write_record
from games.rules import PACK, Deal, Match
from tests.playing import play_randomly
from tests.records.samples import DOCS, PROVED, changed, proof_of, proved_record, random_secrets, refusal

SHUFFLES = 3900


@pytest.fixture(scope="module")
def packs():
    """Only the last seat's secret changes: one honest player is enough."""
    rng = random.Random(1)
    return [pack_from(["0" * 64, "0" * 64, None, "0" * 64, rng.randbytes(32).hex()]) for _ in range(SHUFFLES)]


def test_every_card_falls_evenly_on_every_place(packs):
    counts, expected = Counter(pair for pack in packs for pair in enumerate(pack)), SHUFFLES / 40
    chi_square = sum((counts[place, card] - expected) ** 2 / expected for place in range(40) for card in PACK)
    assert chi_square == pytest.approx(40 * 39, abs=4 * 57)  # its mean, and four standard deviations


def test_two_given_cards_share_a_hand_in_9_deals_of_39(packs):
    hands = (sorted(pack[start : start + 10]) for pack in packs for start in range(0, 40, 10))
    together = Counter(pair for hand in hands for pair in combinations(hand, 2))
    for pair in combinations(sorted(PACK), 2):
        assert together[pair] / SHUFFLES == pytest.approx(9 / 39, abs=0.03)  # 4.4 standard deviations


def test_each_secret_and_its_place_change_the_pack():
    secrets = random_secrets(random.Random(2))
    others = [(*secrets[:place], None, *secrets[place + 1 :]) for place in range(5)]
    assert len({pack_from(each) for each in (secrets, secrets[::-1], *others)}) == 7


def test_the_worked_example_in_the_docs_is_true():
    page = (DOCS / "fair-deals.md").read_text(encoding="utf-8")
    record = read_record(PROVED)
    proof, pack = record.proofs[0], pack_from(record.proofs[0].secrets)
    seed = ",".join(secret or "" for secret in proof.secrets)
    assert re.findall(r"(?m)^(?:server|seat \d) +([0-9a-f]{64})$", page) == [
        *filter(None, proof.secrets),
        *filter(None, proof.hashes),
    ]
    assert re.findall(r"(?m)^([0-9a-f]{64}) +(\w\w)$", page) == [(hash_of(f"{seed},{card}"), card) for card in pack[:3]]
    assert " ".join(re.findall(r"(?m)^seat \d +((?:\w\w ){9}\w\w)$", page)) == " ".join(pack)
    program = {}
    exec(re.search(r"(?s)```python\n(.*?)```", page)[1], program)
    assert tuple(program["pack"]) == pack


def test_a_changed_card_is_caught_though_the_play_is_legal():
    rng = random.Random(3)
    record = proved_record(rng, random_secrets(rng))
    pack = list(pack_from(record.proofs[0].secrets))
    pack[0], pack[10] = pack[10], pack[0]
    rigged = play_randomly(Deal.from_pack(pack, dealer=3), rng)
    assert record.proofs[0].fault(rigged) == "wrong_cards"
    text = write_record(replace(record, match=Match().add(rigged)))
    error = refusal(text)
    assert (type(error), error.template) == (FailedProofError, messages.WRONG_CARD)
    assert error.card in (pack[0], pack[10])
    assert error.card in text.splitlines()[error.line - 1]


@pytest.mark.parametrize("place", range(5))
def test_a_changed_secret_is_caught(place):
    rng = random.Random(4)
    secrets = random_secrets(rng)
    text = changed(write_record(proved_record(rng, secrets)), secrets[place], "f" * 64)
    error = refusal(text)
    assert (type(error), error.template) == (FailedProofError, messages.WRONG_SECRET)
    assert "f" * 64 in text.splitlines()[error.line - 1]


@pytest.mark.parametrize("place", range(5))
def test_a_secret_swapped_in_after_the_hashes_is_caught_though_the_cards_follow_from_it(place):
    rng = random.Random(5)
    secrets = random_secrets(rng)
    swapped = (*secrets[:place], "f" * 64, *secrets[place + 1 :])
    deal = Deal.from_pack(pack_from(swapped), dealer=3)
    assert proof_of(swapped).fault(deal) is None
    assert Proof(proof_of(secrets).hashes, swapped).fault(deal) == "wrong_secret"


@pytest.mark.parametrize(
    ("old", "new", "template", "line"),
    [
        ('Trump "AS"', 'Trump "QS"', messages.WRONG_TURNED, 11),
        ("ServerSecret", "Unknown", messages.PROOF_INCOMPLETE, 10),
        ("Seat1Hash", "Unknown", messages.PROOF_INCOMPLETE, 17),
        ("Seat1Secret", "Unknown", messages.WRONG_CARD, 19),
        ('"1111', '"111', messages.BAD_SECRET, 17),
    ],
)
def test_a_damaged_proof_is_refused_with_its_line(old, new, template, line):
    error = refusal(changed(PROVED, old, new))
    assert (error.template, error.line, error.deal) == (template, line, 1)
