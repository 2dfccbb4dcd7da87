"""Unguessable names for things."""

import secrets

# One case and no look-alikes or punctuation, so that a code survives a chat app and being read aloud.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def _code(length: int) -> str:
    """One draw, since each is a system call, and every new socket needs a code."""
    base = len(ALPHABET)
    number = secrets.randbelow(base**length)
    return "".join(ALPHABET[number // base**place % base] for place in range(length))


def new_id() -> str:
    """A permanent public id, of 59 bits."""
    return _code(12)


def new_secret() -> str:
    """A code that lets its holder in, of 79 bits."""
    return _code(16)
