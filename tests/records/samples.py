"""Sample records, and ways to retype them."""

import re
from pathlib import Path

import pytest

from games.records import Proof, Record, RecordError, hash_of, pack_from, read_record
from games.rules import Deal, Match
from tests.playing import play_randomly

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records"
DOCS = Path(__file__).parents[2] / "docs/reference"
MATCH = (FIXTURES / "match.sueca").read_text(encoding="utf-8")  # seven deals, the first on lines 11 to 22
PROVED = (FIXTURES / "proved.sueca").read_text(encoding="utf-8")
ONE_DEAL = "".join(MATCH.splitlines(keepends=True)[:22])
TRICK_LINE = re.compile(r"(?m)^(\d+)\. (.*)$")


def respell(text, suits="CDHS", courts="KJQ"):
    """`suits` stand for clubs, diamonds, hearts and spades."""
    marks, ranks = dict(zip("CDHS", suits, strict=True)), dict(zip("KJQ", courts, strict=True))
    return re.sub(r"\b([AKJQ2-7])([CDHS])\b", lambda card: ranks.get(card[1], card[1]) + marks[card[2]], text)


def retype_tricks(text, number="{}. ", between=" ", end=""):
    return TRICK_LINE.sub(lambda trick: number.format(int(trick[1])) + between.join(trick[2].split(" ")) + end, text)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def refusal(data):
    with pytest.raises(RecordError) as caught:
        read_record(data)
    return caught.value


def random_secrets(rng):
    return tuple(rng.randbytes(32).hex() for _ in range(5))


def proof_of(secrets):
    return Proof(tuple(secret and hash_of(secret) for secret in secrets), secrets)


def proved_record(rng, secrets):
    deal = play_randomly(Deal.from_pack(pack_from(secrets), dealer=3), rng)
    return Record(Match().add(deal), proofs=(proof_of(secrets),))
