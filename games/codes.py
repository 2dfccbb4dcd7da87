"""Unguessable names for things."""

import secrets
from hashlib import sha256

# One case and no look-alikes or punctuation, so that a code survives a chat app and being read aloud.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def _code(length: int) -> str:
    """One draw, since each is a system call, and every new socket needs a code."""
    return _spelt(secrets.randbelow(len(ALPHABET) ** length), length)


def _spelt(number: int, length: int) -> str:
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))


def new_id() -> str:
    """A permanent public id, of 59 bits."""
    return _code(12)


def id_from(secret: str) -> str:
    """A public id like `new_id`'s, which is always the same for one secret and does not give it away."""
    return _spelt(int.from_bytes(sha256(secret.encode()).digest()), 12)


def new_secret() -> str:
    """A code that lets its holder in, of 79 bits."""
    return _code(16)
