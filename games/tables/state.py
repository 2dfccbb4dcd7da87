"""All of a table that is live. It is stored as JSON: give a new field a default, and never rename one."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from functools import cached_property, lru_cache, reduce
from typing import TYPE_CHECKING

from msgspec import Struct, field, json

from games.bots import Level
from games.records import Proof
from games.rules import CLASSIC, SEATS, Card, Deal, DealResult, HouseRules, Score

if TYPE_CHECKING:
    from games.models import Player

STRANGERS_CLOCK = 30
DEFAULT_BOT = Level.CLUB


class Kind(StrEnum):
    SOLO = "solo"
    PRIVATE = "private"
    PUBLIC = "public"
    MATCHMADE = "matchmade"


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Ending(StrEnum):
    WON = "won"
    ABANDONED = "abandoned"
    STOPPED = "stopped"


class Phase(StrEnum):
    SHUFFLING = "shuffling"
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Person(Struct, frozen=True):
    """A player, as a table knows them."""

    id: int
    name: str
    account: bool = False

    @classmethod
    def of(cls, player: "Player") -> "Person":
        return cls(player.pk, player.name, player.is_account)


class Seat(Struct, omit_defaults=True):
    person: Person | None = None
    bot: Level | None = None
    waiting: Person | None = None  # takes the seat at the next deal
    away: bool = False  # a bot plays for the person
    timeouts: int = 0  # in a row

    @property
    def next_person(self) -> Person | None:
        return self.waiting or self.person


class Pledge(Struct, omit_defaults=True):
    """One seat's part in a shuffle."""

    player: int
    hash: str
    secret: str | None = None


class Shuffle(Struct, omit_defaults=True):
    """The proof of the coming deal, which exists before its cards do."""

    number: int
    dealer: int
    secret: str
    pledges: list[Pledge | None] = field(default_factory=lambda: [None for _ in SEATS])
    sealed_at: datetime | None = None


class DealState(Struct, omit_defaults=True):
    number: int
    dealer: int
    hands: tuple[tuple[Card, ...], ...]
    turned: Card
    proof: Proof | None = None
    played: tuple[Card, ...] = ()
    by_bot: tuple[Card, ...] = ()
    seen: dict[int, int] = {}  # player to the seat whose hand they have been shown

    @property
    def position(self) -> Deal:
        return _position(self.dealer, self.hands, self.turned, self.played)

    @property
    def is_over(self) -> bool:
        return len(self.played) == 40


@lru_cache(maxsize=4096)
def _position(dealer: int, hands: tuple[tuple[Card, ...], ...], turned: Card, played: tuple[Card, ...]) -> Deal:
    """Each position follows from the cached one before it, so a card costs one step of the rules."""
    if not played:
        return Deal.from_hands(hands, dealer, turned)
    return _position(dealer, hands, turned, played[:-1]).play_all(played[-1:])


class MatchState(Struct, omit_defaults=True):
    id: str  # the replay's
    rules: HouseRules
    since: datetime  # what pauses and the turn clock count from
    rated: bool = False
    practice: bool = False
    results: list[DealResult] = []
    deal: DealState | None = None
    shuffle: Shuffle | None = None
    ready: list[int] = []
    enrolled: dict[int, int | str] = {}  # seat to its latest stored participant: a player's id or a bot's level
    ending: Ending | None = None

    @property
    def score(self) -> Score:
        return reduce(Score.after, self.results, Score())

    @property
    def winner(self) -> int | None:
        return self.score.winner(self.rules)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return Phase.OVER
        if self.deal is None:
            return Phase.SHUFFLING
        return Phase.BETWEEN if self.deal.is_over else Phase.PLAYING


class Claim(Struct):
    seat: int
    person: Person
    agreed: list[int] = []


class TableState(Struct, omit_defaults=True, dict=True):
    id: str
    kind: Kind
    seats: list[Seat] = field(default_factory=lambda: [Seat() for _ in SEATS])
    rules: HouseRules = CLASSIC
    pace: Pace = Pace.NORMAL
    # The host's choices for a private table; the properties below give what is in force.
    chosen_clock: int = 0
    chosen_hints: bool = False
    chosen_spectators: bool = True
    unlisted: bool = False

    host: Person | None = None
    owner: Person | None = None  # hosts again on coming back
    absent: dict[int, datetime] = {}  # those of its people who are disconnected, and since when
    watchers: int = 0
    barred: list[int] = []
    claim: Claim | None = None
    paused: bool = False
    closed: bool = False

    match: MatchState | None = None
    version: int = 0  # what cards are played against
    tally: tuple[int, int] = (0, 0)
    tally_pairs: dict[int, int] = {}  # the pair that each player's wins were counted for
    link: int = 0  # grows when the invite is replaced
    chat: int = 0  # grows when the chat changes
    chat_from: datetime | None = None  # earlier lines were said among friends, before the table was made public

    @cached_property
    def writes(self) -> list[Callable[[], object]]:
        """What else an action needs stored. It is done with the state, in one transaction, or not at all."""
        return []

    @property
    def with_strangers(self) -> bool:
        return self.kind in (Kind.PUBLIC, Kind.MATCHMADE)

    @property
    def clock(self) -> int:
        return STRANGERS_CLOCK if self.with_strangers else self.chosen_clock

    @property
    def hints(self) -> bool:
        return self.kind is Kind.SOLO or (self.kind is Kind.PRIVATE and self.chosen_hints)

    @property
    def spectators(self) -> bool:
        return self.with_strangers or (self.kind is Kind.PRIVATE and self.chosen_spectators)

    @property
    def pace_in_force(self) -> Pace:
        return Pace.NORMAL if self.with_strangers else self.pace

    @property
    def unlisted_in_force(self) -> bool:
        return self.unlisted and self.kind is Kind.PRIVATE

    @property
    def running(self) -> MatchState | None:
        return self.match if self.match and not self.match.ending else None

    @property
    def people(self) -> dict[int, Person]:
        """Those who sit, wait for a seat or host, by id."""
        seated = (person for seat in self.seats for person in (seat.person, seat.waiting))
        return {person.id: person for person in (*seated, self.host, self.owner) if person}

    @property
    def present(self) -> list[Person]:
        return [person for person in self.people.values() if person.id not in self.absent]

    @property
    def voters(self) -> list[int]:
        """Everyone else present who has yet to agree to the claim."""
        if self.claim is None:
            return []
        return [person.id for person in self.present if person.id not in (*self.claim.agreed, self.claim.person.id)]

    @property
    def free_seats(self) -> list[int]:
        """Those that a newcomer may take."""
        if self.closed or self.kind is Kind.SOLO or (self.match and self.match.rated):
            return []
        return [number for number, seat in enumerate(self.seats) if seat.next_person is None]

    def seat_of(self, player_id: int | None) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.person and seat.person.id == player_id), None)

    def awaited_seat_of(self, player_id: int | None) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.waiting and seat.waiting.id == player_id), None)

    def place_of(self, player_id: int | None) -> int | None:
        """The seat that a player has or waits for."""
        seat = self.seat_of(player_id)
        return self.awaited_seat_of(player_id) if seat is None else seat


_decoder = json.Decoder(TableState)


def decode(text: str) -> TableState:
    return _decoder.decode(text)


def encode(table: TableState) -> str:
    return json.encode(table).decode()
