"""The proof of a shuffle: the secrets, their hashes (published first), and the pack that they produce."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from games.rules import PACK, Card, Deal

SECRET = re.compile(r"[0-9a-f]{64}")  # a hash looks the same


def hash_of(text: str) -> str:
    return sha256(text.encode("ascii")).hexdigest()


def pack_from(secrets: Sequence[str | None]) -> tuple[Card, ...]:
    """Sort the cards by the hash of all the secrets and the card's name; a missing secret is empty."""
    seed = ",".join(secret or "" for secret in secrets)
    return tuple(sorted(PACK, key=lambda card: hash_of(f"{seed},{card}")))


@dataclass(frozen=True, slots=True)
class Proof:
    """Each tuple has five items: the server's, then the four seats'. An item is None if a seat gave no secret."""

    hashes: tuple[str | None, ...]
    secrets: tuple[str | None, ...]

    def fault(self, deal: Deal) -> str | None:
        """Why this does not prove the deal, or None if it does."""
        if self.secrets[0] is None:
            return "no_server_secret"
        if any(secret and hash_of(secret) != seen for secret, seen in zip(self.secrets, self.hashes, strict=True)):
            return "wrong_secret"
        dealt = Deal.from_pack(pack_from(self.secrets), deal.dealer)
        return None if (dealt.hands, dealt.turned) == (deal.hands, deal.turned) else "wrong_cards"
