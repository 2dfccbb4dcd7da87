"""What a table sends to its readers.

scripts/protocol.py makes the browser's types and docs/reference/protocol.md from these classes, their docstrings
and their notes. Run it after a change.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.bots import Level
from games.records import Proof
from games.rules import Card, Count, DealResult, Direction, Sweep, Tie
from games.rules.scoring import Stake

from .policy import Company
from .state import Pace, Person, Phase, Rotation

ByPair = tuple[int, int]
Cards = tuple[Card, ...]


def _note(text: str) -> Meta:
    return Meta(description=text)


class Rules(Struct):
    """[The house rules](rules.md)."""

    tie: Tie
    sweep: Sweep
    target: int
    direction: Direction
    deals: Annotated[int | UnsetType, _note("Only in a match of so many deals")] = UNSET
    count: Annotated[Count | UnsetType, _note("Only with `deals`")] = UNSET


class OtherTableView(Struct):
    """The other of two tables under one link. If your place is now there, enter again by the invite."""

    id: str
    main: Annotated[bool, _note("Whether it is the first of the two")]
    seats: tuple[Person | None, ...]
    playing: bool


class LineView(Struct):
    """[The line](families.md), which both tables of one link share."""

    people: Annotated[list[Person], _note("Those who wait, in order")]
    resting: Annotated[list[int], _note("The ids of those who sit out, seated or not")]
    offline: Annotated[list[int], _note("The ids of those in the line who are disconnected")]
    full: Annotated[bool, _note("Whether there is room for no more")]
    vacancy: Annotated[bool, _note("Whether joining the line gives a seat at once")]
    rotation: Rotation
    second_table: Annotated[bool, _note("Whether a second table may open")]
    other: OtherTableView | None


class ClaimView(Struct):
    """Someone asks to play the hand of a disconnected player.

    The claim waits two minutes for its voters, and 30 s for anyone who is disconnected or `away`. Then it is granted if
    anyone agreed.
    """

    seat: int
    player: Person
    voters: Annotated[list[int], _note("The ids of the connected players whose yes counts, and who have yet to agree")]


class TableView(Struct):
    """The table and the settings in force."""

    id: str
    kind: Annotated[str, _note("Such as `solo`, `private` or `matchmade`. Releases add kinds, so go by `you.may`.")]
    company: Company
    hosted: Annotated[bool, _note("Whether it has a host at all")]
    leaving_counts: Annotated[bool, _note("Whether leaving a match counts against you")]
    rules: Annotated[Rules, _note("For the next match")]
    clock: Annotated[int, _note("Seconds for a turn, or 0")]
    hints: bool
    spectators: bool
    unlisted: Annotated[bool, _note("Whether its latest match is left out of the public list of replays")]
    public: Annotated[bool, _note("Whether the host has opened it to strangers")]
    pace: Pace
    host: Person | None
    paused: bool
    tally: Annotated[ByPair, _note("Matches that the two pairs now seated have won against each other")]
    watchers: Annotated[int, _note("How many are connected without a seat")]
    link: Annotated[int, _note("Grows when the invite is replaced")]
    news: Annotated[int, _note("Grows when the noticeboard, the members or the standings change")]
    line: Annotated[LineView | None, _note("Only at a friends' table")]
    claim: ClaimView | None


class SeatState(Struct):
    """A seat is empty when it has neither a player nor a bot."""

    player: Person | None
    bot: Level | None
    away: Annotated[bool, _note("A bot is playing for the player")]
    offline_ms: Annotated[int | None, _note("For how long the player has been disconnected")]
    waiting: Annotated[Person | None, _note("Takes the seat at the next deal")]


class TrickView(Struct):
    """A trick."""

    leader: int
    cards: Annotated[Cards, _note("In the order played")]
    winner: Annotated[int | UnsetType, _note("Only once it is finished")] = UNSET


class DealView(Struct):
    """A deal, as all can see it."""

    number: Annotated[int, _note("From 1")]
    dealer: int
    turned: Annotated[Card, _note("Its suit is trumps")]
    tricks: Annotated[tuple[TrickView, ...], _note("The finished ones")]
    trick: Annotated[TrickView, _note("The one in play, which is empty after a finished one")]
    turn: Annotated[int | None, _note("The seat to play")]
    points: Annotated[ByPair, _note("Card points so far")]
    by_bot: Annotated[Cards, _note("The cards that a bot played for an absent person")]
    proof: Annotated[Proof | None, _note("Once the deal is over. Each list has the server's, then each seat's.")]


class ShuffleView(Struct):
    """The coming deal's [fair shuffle](fair-deals.md)."""

    number: int
    dealer: int
    server_hash: str
    hashes: Annotated[tuple[str | None, ...] | None, _note("Null until the shuffle is sealed")]


class ClockView(Struct):
    """The time of the seat to play."""

    left_ms: int
    total_ms: int


class MatchView(Struct):
    """A finished match stays until the next one starts or the seats rotate."""

    id: Annotated[str, _note("The replay's, which opens once the match is over")]
    rules: Rules
    rated: bool
    practice: Annotated[bool, _note("One deal, with the number, score and `results` of the match that it comes from")]
    phase: Annotated[Phase, _note("No cards yet, in a deal, between two deals, or ended")]
    score: Annotated[ByPair, _note("Game points, or card points where `rules.count` says so")]
    ties: Annotated[int, _note("The 60-60 deals in a row that will raise the next decided deal")]
    stake: Annotated[Stake, _note("What those ties do to that deal's game points")]
    results: Annotated[list[DealResult], _note("Of each finished deal")]
    winner: Annotated[int | None, _note("The pair, once it is over")]
    ending: Annotated[
        Literal["won", "drawn", "abandoned", "stopped"] | None,
        _note("A practice deal is `stopped`, and so is a match that a moderator ends"),
    ]
    left_over: Annotated[bool, _note("Paused since another day. It ends when someone takes a seat or starts a match.")]
    version: Annotated[int, _note("What a card is played against. Only cards and deals change it; it never repeats.")]
    clock: ClockView | None
    ready: Annotated[list[int], _note("Between deals, the seats that asked not to wait")]
    shuffle: ShuffleView | None
    deal: Annotated[DealView | None, _note("The one in play or just finished; null while `shuffling`")]


class You(Struct):
    """The only part that differs from reader to reader, and the only one with a hand in it."""

    player: Person | None
    named: Annotated[bool, _note("Whether your name was chosen rather than given")]
    seat: int | None
    waiting: Annotated[int | None, _note("The seat that you will take at the next deal")]
    host: bool
    watching: Annotated[bool, _note("Whether you may see the match")]
    may: Annotated[
        list[str],
        _note(
            "The commands and settings that the table lets you use when the moment is right. `stand` covers `leave`, "
            "`line` is the line and its settings, `invite` is the link, and `text` is your own words in the chat."
        ),
    ]
    hand: Cards
    legal: Annotated[Cards, _note("The cards that you may play now")]
    shuffle: Annotated[Literal["commit", "reveal"] | None, _note("What the fair shuffle wants of you now")]


class ChatLineView(Struct):
    """A line of the chat."""

    id: int
    player: int
    name: str
    seat: int | None
    phrase: str | None
    text: Annotated[str, _note("In your language, if it is a `phrase`")]


class Message(Struct, tag_field="type"):
    """Anything that the server sends on a socket."""


class View(Message, tag="view"):
    """All that you may know. It is sent on connecting, and whenever it changes."""

    revision: Annotated[int, _note("Only grows, and may skip")]
    table: TableView
    seats: Annotated[list[SeatState], _note("Four")]
    match: Annotated[MatchView | None, _note("Null before the first match, and if you may not watch")]
    you: You


class Refused(Message, tag="refused"):
    """A command changed nothing. The `message` is in your language."""

    command: str | None
    code: str
    message: str
    once: str | UnsetType = UNSET


class Done(Message, tag="done"):
    """The command with that key has been carried out."""

    command: str
    once: str


class Chat(Message, tag="chat"):
    """The latest lines, oldest first, whole each time."""

    lines: list[ChatLineView]


class Hint(Message, tag="hint"):
    """The answer to `hint`."""

    version: int
    card: Card
    reason: str


class Answer(Struct):
    """A button on an alert. It posts to `url`."""

    label: str
    url: str


class Alert(Struct):
    """What a notice has when it calls its reader to another page."""

    title: str
    url: str
    tag: str
    answers: list[Answer]


class Notice(Message, tag="notice"):
    """A word from the site."""

    message: str
    alert: Alert | None = None


class Pong(Message, tag="pong"):
    """The answer to `ping`. A busy server also sends it to a socket that waits for its first `view`."""


class Bye(Message, tag="bye"):
    """Why the socket is about to close with code 4000. Do not reconnect. After any other close, do."""

    code: str
    message: str


AnyMessage = View | Refused | Done | Chat | Hint | Notice | Pong | Bye
