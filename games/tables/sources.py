"""Where a match's deals come from."""

from datetime import datetime

from msgspec import Struct

from games.records import Proof, hash_of, pack_from
from games.rules import Deal, DealResult


class FairShuffle(Struct, frozen=True):
    """The server and the players shuffle each pack together; see docs/reference/fair-deals.md."""


class Pack(Struct, frozen=True):
    cards: str  # in the order dealt, with spaces between them
    secret: str | None = None  # that the order follows from

    @classmethod
    def from_secret(cls, secret: str) -> "Pack":
        """Publishing the secret's hash beforehand proves that the pack was fixed by then."""
        return cls(" ".join(pack_from((secret, None, None, None, None))), secret)

    @property
    def proof(self) -> Proof | None:
        no_seats = (None, None, None, None)
        return Proof((hash_of(self.secret), *no_seats), (self.secret, *no_seats)) if self.secret else None


class GivenPacks(Struct, frozen=True):
    """One for each deal. If they run out, the match stops."""

    packs: tuple[Pack, ...]
    first_dealer: int
    secret_until: datetime | None = None  # the replay stays shut while others have yet to play them
    club_version: int | None = None  # where everyone must meet the same bot

    def deal(self, number: int) -> tuple[Deal, Proof | None]:
        pack = self.packs[number - 1]
        return Deal.from_pack(pack.cards.split(), (self.first_dealer + number - 1) % 4), pack.proof


class Position(Struct, frozen=True):
    """The rest of one deal, for practice."""

    deal: Deal
    earlier: tuple[DealResult, ...] = ()  # of the match that it comes from, whose score stands
    secret_until: datetime | None = None  # that of the replay which it comes from


Source = FairShuffle | GivenPacks | Position
FAIR_SHUFFLE = FairShuffle()
