"""All that is stored of a tournament. `progress` works out the rest.

It is kept as JSON, so a field is never renamed, and a new one needs a default that suits old tournaments.
"""

import datetime
from enum import StrEnum

from msgspec import Struct, field, json
from msgspec.structs import replace

from games.common.text import tidy

from .regulation import Regulation
from .standings import Result

MAX_TEXT = 60  # of a name
SECTIONS = ("entries", "rounds", "pairings", "results", "adjustments", "rulings", "dates", "moved")


class Withdrawal(StrEnum):
    RESULTS_STAND = "results_stand"  # and it loses the rest as a no-show
    STRUCK_OUT = "struck_out"  # none of its encounters counts


class Entry(Struct, frozen=True, omit_defaults=True):
    players: tuple[str, str] = ("", "")
    name: str = ""
    substitute: str = ""
    group: int = 0
    bot: str = ""  # the level of a pair of bots
    in_hall: bool = False  # in an online tournament, it meets other such pairs with real cards
    withdrawn: Withdrawal | None = None
    # A number for each player and the substitute, which goes with them to another place or pair.
    people: tuple[int, int, int] = (0, 0, 0)

    @property
    def names(self) -> dict[int, str]:
        """The players' and substitute's names, by their numbers."""
        return dict(zip(self.people, (*self.players, self.substitute), strict=True))

    @property
    def label(self) -> str:
        return self.name or " & ".join(filter(None, self.players))

    @property
    def alone(self) -> bool:
        """Whether this is one player who still needs a partner."""
        return not self.name and not all(self.players)


class Stage(StrEnum):
    """The stages, in the order played. An all-play-all tournament is one group."""

    GROUPS = "groups"
    PLAY_OFF = "play_off"
    KNOCKOUT = "knockout"


class Round(Struct, frozen=True, omit_defaults=True):
    stage: Stage
    number: int
    lot: str  # random, and so never the same for a round that is drawn again
    called: bool = False  # its online tables have been opened
    extra: int = 0  # minutes added to the grace
    passed_over: tuple[int, ...] = ()  # entries that had withdrawn when the knockout was drawn


class Origin(StrEnum):
    WINNER = "winner"
    LOSER = "loser"
    PLACE = "place"


class Source(Struct, frozen=True, omit_defaults=True):
    """A side that earlier results decide."""

    origin: Origin
    of: int  # a pairing, or for a place its group
    place: int = 0


Side = int | Source  # an entry, or NOBODY


class Pairing(Struct, frozen=True, omit_defaults=True):
    round: int
    table: int  # 0 for a bye
    sides: tuple[Side, Side]
    for_third: bool = False
    real_cards: bool = False  # in an online tournament


class Adjustment(Struct, frozen=True):
    entry: int
    points: int
    reason: str


class When(Struct, frozen=True, omit_defaults=True):
    """By the clocks of the tournament's zone, so that 21:00 stays 21:00 in summer time."""

    day: datetime.date | None = None
    time: datetime.time | None = None
    place: str = ""
    postponed: bool = False  # with no new day yet


class Pattern(Struct, frozen=True, omit_defaults=True):
    """Such as "Tuesdays and Fridays at 21:00 from 2 February"."""

    start: datetime.date
    weekdays: tuple[int, ...]  # Monday is 0
    time: datetime.time | None = None
    place: str = ""
    skip: tuple[datetime.date, ...] = ()
    every: int = 1  # weeks
    rounds_a_day: int = 1


class State(Struct):
    """Items are replaced, never changed in place, so that two states can be compared item by item."""

    name: str
    regulation: Regulation = field(default_factory=Regulation)
    running: bool = False  # online tables open and play
    entries: dict[int, Entry] = {}
    rounds: dict[int, Round] = {}
    pairings: dict[int, Pairing] = {}
    # By `result_key`. One whose entries no longer meet in that stage is set aside, and counts again if they do.
    results: dict[str, Result] = {}
    adjustments: dict[int, Adjustment] = {}
    rulings: dict[int, tuple[int, ...]] = {}  # the organiser's order for entries that ended level
    last_id: int = 0
    zone: str = "UTC"
    pattern: Pattern | None = None  # it also dates the rounds that are drawn later
    dates: dict[int, When] = {}  # by round
    moved: dict[str, When] = {}  # by `result_key`: where an encounter differs from its round

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def copy(self) -> "State":
        return replace(self, **{name: dict(getattr(self, name)) for name in SECTIONS})

    def entry_with(self, person: int) -> int | None:
        return next((id_ for id_, entry in self.entries.items() if person in entry.people), None)

    def rounds_of(self, stage: Stage) -> list[int]:
        ids = (id_ for id_, round_ in self.rounds.items() if round_.stage is stage)
        return sorted(ids, key=lambda id_: self.rounds[id_].number)


_STAGE_LETTERS = {stage: stage[0] for stage in Stage}


def result_key(stage: Stage, leg: int, entries: tuple[int, int]) -> str:
    """A result belongs to who met, whatever their sides, table or round. `leg` counts their meetings in the stage.

    >>> result_key(Stage.KNOCKOUT, 1, (7, 3))
    'k1-3-7'
    """
    a, b = entries
    return f"{_STAGE_LETTERS[stage]}{leg}-{a}-{b}" if a < b else f"{_STAGE_LETTERS[stage]}{leg}-{b}-{a}"


def entries_in(key: str) -> tuple[int, int]:
    """The lower number first, whichever side it is on."""
    _meeting, first, second = key.split("-")
    return int(first), int(second)


def stage_of(key: str) -> Stage:
    return next(stage for stage, letter in _STAGE_LETTERS.items() if key.startswith(letter))


def label_key(label: str) -> str:
    """Letter case and spare spaces do not tell two pairs apart."""
    return tidy(label).casefold()


_decoder = json.Decoder(State)


def decode(text: str) -> State:
    return _decoder.decode(text)


def encode(state: State) -> str:
    return json.encode(state).decode()
