"""All of a table that is live. It is stored as JSON with every field spelt out; `formats` says how to change it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property, reduce
from typing import Literal

from django.utils import timezone
from msgspec import UNSET, Struct, UnsetType, field, json

from games.bots import CLUB_VERSION, Level
from games.models import Ending, Player
from games.records import Proof, hash_of
from games.rules import CLASSIC, SEATS, Card, Deal, DealResult, HouseRules, Score

from .formats import FORMAT, upgraded
from .moments import Moment, moment_after
from .policy import POLICIES, Policy, Right
from .sources import GivenPacks

DEFAULT_BOT = Level.CLUB


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Rotation(StrEnum):
    WINNERS = "winners"  # the winners stay
    TURNS = "turns"
    DRAW = "draw"  # in turn, and partners are drawn again


class Phase(StrEnum):
    SHUFFLING = "shuffling"
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Person(Struct, frozen=True):
    """A player, as a table knows them. Only someone's own bot has `program`."""

    id: int
    name: str
    account: bool = False
    program: bool | UnsetType = UNSET

    @property
    def is_program(self) -> bool:
        return self.program is True

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.pk, player.name, player.is_account, player.program or UNSET)


class Seat(Struct):
    person: Person | None = None
    bot: Level | None = None
    waiting: Person | None = None  # takes the seat at the next deal
    away: bool = False  # a bot plays for the person
    timeouts: int = 0  # in a row

    @property
    def next_person(self) -> Person | None:
        return self.waiting or self.person


class Pledge(Struct):
    """One seat's part in a shuffle."""

    player: int
    hash: str
    secret: str | None = None


class Shuffle(Struct):
    """The proof of the coming deal, which exists before its cards do."""

    number: int
    dealer: int
    secret: str
    pledges: list[Pledge | None] = field(default_factory=lambda: [None for _ in SEATS])
    sealed_at: datetime | None = None

    @property
    def hashes(self) -> tuple[str | None, ...]:
        return (hash_of(self.secret), *(pledge.hash if pledge else None for pledge in self.pledges))

    @property
    def proof(self) -> Proof:
        return Proof(self.hashes, (self.secret, *(pledge.secret if pledge else None for pledge in self.pledges)))

    def wanted_from(self, seat: int, player_id: int) -> Literal["commit", "reveal"] | None:
        pledge = self.pledges[seat]
        pledged = pledge is not None and pledge.player == player_id
        if self.sealed_at is None:
            return None if pledged else "commit"
        return "reveal" if pledge and pledged and not pledge.secret else None


class DealState(Struct, dict=True):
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
        return self._now.position

    @property
    def held(self) -> tuple[tuple[Card, ...], ...]:
        """The cards that each seat still holds."""
        return self._now.held

    @property
    def _now(self) -> Moment:
        """Cached on the instance: each card needs it many times, and the shared cache's key is slow to hash."""
        known: tuple[tuple[Card, ...], Moment] | None = self.__dict__.get("known")
        if known is None or known[0] is not self.played:
            known = self.__dict__["known"] = (
                self.played,
                moment_after(self.dealer, self.hands, self.turned, self.played),
            )
        return known[1]

    @property
    def is_over(self) -> bool:
        return len(self.played) == 40


class MatchState(Struct):
    id: str  # the replay's
    rules: HouseRules
    since: datetime  # what pauses and the turn clock count from
    rated: bool = False
    practice: bool = False
    results: list[DealResult] = []
    deal: DealState | None = None
    # Where the next deal comes from.
    shuffle: Shuffle | None = None
    packs: GivenPacks | None = None
    ready: list[int] = []
    enrolled: dict[int, int | str] = {}  # seat to its latest stored participant: a player's id or a bot's level
    ending: Ending | None = None
    club_version: int = CLUB_VERSION  # an upgrade changes no bot in mid-match
    # At a family's table only.
    cards_played: dict[int, dict[int, int]] = {}  # by seat and then player: how many they played themselves
    left_over: bool = False  # from another day, so it is paused, and ends as soon as it is in the way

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
    since: datetime
    agreed: list[int] = []


class Line(Struct):
    """Those who wait for a seat, and what decides who plays next."""

    people: list[Person] = []
    resting: list[int] = []  # in the line or seated, they sit out until they say so
    rotation: Rotation = Rotation.TURNS
    second_table: bool = True  # a second table may open for eight people
    tickets: dict[int, int] = {}  # by player: the lowest number has sat longest
    winners: list[int] = []  # of the last match
    partnered: list[tuple[int, int]] = []  # the latest last


class OtherTable(Struct, frozen=True):
    """A table's copy of the other table under the same link. A job updates it shortly after each change."""

    id: str
    is_main: bool  # has the link, the line and the settings
    seats: tuple[Person | None, ...]
    playing: bool
    line: Line
    offline: tuple[int, ...] = ()  # those in its line who are disconnected


class Purpose(Struct, frozen=True):
    """What a table was opened for."""

    name: str  # of a `hooks.TablePurpose`
    key: str = ""  # what the table is for, such as a tournament's encounter


class TableState(Struct, dict=True):
    id: str
    kind: str  # names its policy
    seats: list[Seat] = field(default_factory=lambda: [Seat() for _ in SEATS])
    rules: HouseRules = CLASSIC
    purpose: Purpose | None = None
    # The host's choices. Whether they hold is up to the policy: the properties below give what is in force.
    pace: Pace = Pace.NORMAL
    chosen_clock: int = 0
    chosen_hints: bool = False
    chosen_spectators: bool = True
    level: Level = DEFAULT_BOT  # of the bots that fill empty seats

    host: Person | None = None
    usual_host: Person | None = None  # hosts again on coming back
    # Of the people at a family's table, as `MemberHooks.seat` last found them.
    owners: list[int] = []
    newcomers: list[int] = []  # the family does not know them yet, so their yes gives nobody a hand
    absent: dict[int, datetime] = {}  # those of its people who are disconnected, and since when
    watchers: int = 0
    nodes: list[str] = []  # the web processes that hold its sockets
    barred: list[int] = []
    claim: Claim | None = None
    line: Line = field(default_factory=Line)
    other: OtherTable | None = None
    paused: bool = False
    closed: bool = False

    match: MatchState | None = None
    published: str = ""  # the id of the last match that its host made public
    version: int = 0  # what cards are played against
    tally: tuple[int, int] = (0, 0)
    tally_pairs: dict[int, int] = {}  # the pair that each player's wins were counted for
    link: int = 0  # grows when the invite is replaced
    news: int = 0  # grows when its noticeboard, its members or its standings change
    chat: int = 0  # grows when the chat changes
    chat_from: datetime | None = None  # earlier messages are hidden: the table became public or private then
    lent_by: list[int] | None = None  # the friends who had been let in, while their table is public
    format: int = FORMAT

    @cached_property
    def writes(self) -> list[Callable[[], object]]:
        """What else an action needs stored. It is done with the state, in one transaction, or not at all."""
        return []

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    def allows(self, right: Right) -> bool:
        return right in self.policy.rights

    @property
    def main(self) -> OtherTable | None:
        """The main table, if this is a second table."""
        return self.other if self.other and self.other.is_main else None

    def _is_chosen(self, right: Right) -> bool:
        return self.allows(right) or self.main is not None

    @property
    def clock(self) -> int:
        return self.chosen_clock if self._is_chosen(Right.CLOCK) else self.policy.clock

    @property
    def hints(self) -> bool:
        return self.chosen_hints if self._is_chosen(Right.HINTS) else self.policy.hints

    @property
    def spectators(self) -> bool:
        return self.chosen_spectators if self._is_chosen(Right.SPECTATORS) else self.policy.spectators

    @property
    def pace_in_force(self) -> Pace:
        return self.pace if self._is_chosen(Right.PACE) else Pace.NORMAL

    @property
    def unlisted(self) -> bool:
        """Whether its match stays out of public lists."""
        return not (self.policy.matches.listed or (self.match and self.match.id == self.published))

    @property
    def public(self) -> bool:
        """Whether the host has opened it to strangers."""
        return self.allows(Right.PUBLIC) and self.policy.open_to_all

    @property
    def hushed(self) -> bool:
        return self.policy.hushed and self.match is not None and self.match.phase is Phase.PLAYING

    @property
    def running(self) -> MatchState | None:
        return self.match if self.match and not self.match.ending else None

    @property
    def people(self) -> dict[int, Person]:
        """Those who sit, wait for a seat or host, by id."""
        seated = [person for seat in self.seats for person in (seat.person, seat.waiting)]
        return {person.id: person for person in (*seated, *self.line.people, self.host, self.usual_host) if person}

    @property
    def humans(self) -> list[Person]:
        return [person for person in self.people.values() if not person.is_program]

    @property
    def elsewhere(self) -> set[int]:
        """The ids of those whose seat or place in the line is at the other table."""
        there = (*self.other.seats, *self.other.line.people) if self.other else ()
        return {person.id for person in there if person and not self.has_turn(person.id)}

    @property
    def is_crowded(self) -> bool:
        """Whether anyone waits in the line, or a second table is open."""
        return bool(self.line.people or self.other)

    @property
    def present(self) -> list[Person]:
        """The humans who are connected. A table does not play on for a program alone."""
        return [person for person in self.humans if person.id not in self.absent]

    @property
    def voters(self) -> list[int]:
        """Everyone else present who has yet to agree to the claim."""
        if self.claim is None:
            return []
        silent = (*self.claim.agreed, self.claim.person.id, *self.newcomers)
        return [person.id for person in self.present if person.id not in silent]

    @property
    def free_seats(self) -> list[int]:
        """The seats that a newcomer may take."""
        if self.closed or not self.allows(Right.SIT) or (self.match and self.match.rated):
            return []
        return [number for number, seat in enumerate(self.seats) if seat.next_person is None]

    def gone_for(self, player_id: int) -> timedelta:
        """How long a player has been disconnected."""
        since = self.absent.get(player_id)
        return timezone.now() - since if since else timedelta(0)

    def seat_of(self, player_id: int | None) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.person and seat.person.id == player_id), None)

    def awaited_seat_of(self, player_id: int | None) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.waiting and seat.waiting.id == player_id), None)

    def place_of(self, player_id: int | None) -> int | None:
        """The seat that a player has or waits for."""
        seat = self.seat_of(player_id)
        return self.awaited_seat_of(player_id) if seat is None else seat

    def is_borrower(self, player_id: int | None) -> bool:
        """Whether this is a stranger at a friends' table that is public for now."""
        return self.lent_by is not None and player_id not in self.lent_by

    def is_in_line(self, player_id: int | None) -> bool:
        return any(person.id == player_id for person in self.line.people)

    def has_turn(self, player_id: int | None) -> bool:
        """Whether a player has a place here, or is in the line for one."""
        return self.place_of(player_id) is not None or self.is_in_line(player_id)


_decoder = json.Decoder(TableState)


def decode(text: str) -> TableState:
    """Raises on an impossible state. Read through the store instead, which sets such a table aside."""
    table = _decoder.decode(upgraded(text))
    if table.kind not in POLICIES or len(table.seats) != len(SEATS):
        raise ValueError("no table is like this one")
    if table.match and table.match.deal:
        _ = table.match.deal.position
    return table


def encode(table: TableState) -> str:
    return json.encode(table).decode()
