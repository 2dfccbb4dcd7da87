"""A puzzle, and the file that holds many: one line of JSON for each."""

from base64 import b32encode
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from hashlib import sha256
from pathlib import Path

from msgspec import Struct, json

from games.rules import SEATS, Card, Deal, SeatView

SHIPPED = Path(__file__).with_name("shipped.jsonl")


class Theme(StrEnum):
    GUARD_THE_SEVEN = "guard-the-seven"
    LOAD_PARTNER = "load-partner"
    COUNT_TRUMPS = "count-trumps"
    READ_THE_VOIDS = "read-the-voids"
    PLAY_FOR_61 = "play-for-61"
    PLAY_FOR_91 = "play-for-91"
    SAVE_THE_SWEEP = "save-the-sweep"


class Solution(Struct, frozen=True):
    losses: dict[Card, float]  # for each legal card, what it costs: 0 if it is accepted
    best: Card
    tempting: Card  # the wrong card that the right one is explained against
    theme: Theme | None
    difficulty: int

    @property
    def accepted(self) -> list[Card]:
        return [self.best, *(card for card, loss in self.losses.items() if not loss and card != self.best)]


class Puzzle(Struct, frozen=True):
    id: str
    dealer: int
    turned: Card
    hands: str  # as dealt, from seat 0 on. The hidden hands are only for playing it out, not for the solution.
    played: str
    solution: Solution
    source: tuple[int, int] | None = None  # the seed and the number of the deal that it was found in

    @classmethod
    def at(cls, position: Deal, solution: Solution, source: tuple[int, int] | None = None) -> "Puzzle":
        hands, played = " ".join(card for hand in position.hands for card in hand), " ".join(position.played)
        name = id_of(position.view(position.trick.turn))
        return cls(name, position.dealer, position.turned, hands, played, solution, source)

    @property
    def position(self) -> Deal:
        cards = self.hands.split()
        hands = [cards[10 * seat : 10 * seat + 10] for seat in SEATS]
        return Deal.from_hands(hands, self.dealer, self.turned).play_all(self.played.split())

    @property
    def is_valid(self) -> bool:
        """Whether it is a position, and its solution is about that position's cards."""
        try:
            legal, solution = set(self.position.legal), self.solution
        except ValueError:
            return False
        return legal == set(solution.losses) >= {solution.best, solution.tempting}


def id_of(view: SeatView) -> str:
    """A puzzle's id. Links and stored answers depend on it, so never change how it is made."""
    seen = " ".join([str(view.dealer), view.turned, *view.played, "/", *view.hand])
    return b32encode(sha256(seen.encode()).digest()).decode()[:10].lower()


def read_puzzles(path: Path) -> dict[str, Puzzle]:
    """By id. Raises `msgspec.DecodeError` for anything but puzzles."""
    return {puzzle.id: puzzle for puzzle in json.Decoder(Puzzle).decode_lines(path.read_bytes())}


def lines_of(puzzles: Iterable[Puzzle]) -> bytes:
    return json.Encoder().encode_lines(puzzles)


@cache
def shipped() -> dict[str, Puzzle]:
    return read_puzzles(SHIPPED)
