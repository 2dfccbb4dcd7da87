"""The commands of docs/protocol.md, and the action that each one asks for."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.bots import Level
from games.models import Player
from games.players import limits
from games.players.sanctions import require_not_muted
from games.tables import hooks, renaming
from games.tables.actions import absence, chat, hosting, playing, seating, shuffling, waiting
from games.tables.actions.guards import require_allowed
from games.tables.policy import Right
from games.tables.state import Person, TableState
from games.tables.store import read_table

SeatNumber = Literal[0, 1, 2, 3]
CardName = Annotated[str, Meta(pattern=r"\A[A7KJQ65432][CDHS]\Z")]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Command(Struct, tag_field="type", kw_only=True):
    @property
    def label(self) -> str:
        return str(self.__struct_config__.tag)


class Ping(Command, tag="ping"):
    pass


class TableCommand(Command):
    def prepare(self, table_id: str, player: Player, address: str) -> None:
        """What concerns the player rather than the table, and so must not be repeated on a lost race."""

    def apply(self, table: TableState, person: Person) -> None:
        """The action."""


class _Named(TableCommand, kw_only=True):
    name: str | None = None

    def prepare(self, table_id: str, player: Player, address: str) -> None:
        if self.name is not None:
            player.refresh_from_db()
            renaming.rename_guest(player, self.name)


class Rename(_Named, tag="rename", kw_only=True):
    name: str


class Sit(_Named, tag="sit"):
    seat: SeatNumber

    def prepare(self, table_id: str, player: Player, address: str) -> None:
        player.refresh_from_db()
        if read_table(table_id).policy.with_strangers:
            hooks.lobby.require_may_join_strangers(player, address)
        super().prepare(table_id, player, address)

    def apply(self, table: TableState, person: Person) -> None:
        seating.sit(table, person, self.seat)


class Stand(TableCommand, tag="stand"):
    def apply(self, table: TableState, person: Person) -> None:
        require_allowed(table, Right.STAND)
        seating.stand(table, person)


class Leave(TableCommand, tag="leave"):
    def apply(self, table: TableState, person: Person) -> None:
        require_allowed(table, Right.STAND)
        seating.leave(table, person)


class Play(TableCommand, tag="play"):
    card: CardName
    version: int
    forced: bool | None = None

    def apply(self, table: TableState, person: Person) -> None:
        playing.play_card(table, person, self.card, self.version, forced=self.forced)


class Ready(TableCommand, tag="ready"):
    def apply(self, table: TableState, person: Person) -> None:
        playing.ask_for_next_deal(table, person)


class Commit(TableCommand, tag="commit"):
    server_hash: Hex
    hash: Hex

    def apply(self, table: TableState, person: Person) -> None:
        shuffling.commit(table, person, self.server_hash, self.hash)


class Reveal(TableCommand, tag="reveal"):
    server_hash: Hex
    secret: Hex

    def apply(self, table: TableState, person: Person) -> None:
        shuffling.reveal(table, person, self.server_hash, self.secret)


class AskHint(Command, tag="hint"):
    version: int


class Say(TableCommand, tag="say"):
    phrase: chat.Phrase | None = None
    text: str = ""

    def prepare(self, table_id: str, player: Player, address: str) -> None:
        player.refresh_from_db()
        require_not_muted(player)
        limits.spend(limits.Limit.CHAT, player.pk)

    def apply(self, table: TableState, person: Person) -> None:
        chat.say(table, person, self.phrase, self.text)


class Back(TableCommand, tag="back"):
    def apply(self, table: TableState, person: Person) -> None:
        absence.come_back(table, person)


class StandIn(TableCommand, tag="stand_in"):
    seat: SeatNumber

    def apply(self, table: TableState, person: Person) -> None:
        absence.let_bot_stand_in(table, person, self.seat)


class Pause(TableCommand, tag="pause"):
    paused: bool

    def apply(self, table: TableState, person: Person) -> None:
        absence.pause(table, person, paused=self.paused)


class Claim(_Named, tag="claim"):
    seat: SeatNumber

    def apply(self, table: TableState, person: Person) -> None:
        absence.claim_seat(table, person, self.seat)


class Vote(TableCommand, tag="vote"):
    agree: bool

    def apply(self, table: TableState, person: Person) -> None:
        absence.vote(table, person, agree=self.agree)


class Start(TableCommand, tag="start"):
    def apply(self, table: TableState, person: Person) -> None:
        hosting.start(table, person)


class Configure(hosting.Choices, TableCommand, tag="configure", tag_field="type"):
    def prepare(self, table_id: str, player: Player, address: str) -> None:
        if self.public:
            hooks.lobby.require_may_join_strangers(player, address)

    def apply(self, table: TableState, person: Person) -> None:
        hosting.configure(table, person, self)


class SetBot(TableCommand, tag="bot"):
    seat: SeatNumber
    level: Level | None

    def apply(self, table: TableState, person: Person) -> None:
        hosting.set_bot(table, person, self.seat, self.level)


class Swap(TableCommand, tag="swap"):
    seat: SeatNumber
    other: SeatNumber

    def apply(self, table: TableState, person: Person) -> None:
        hosting.swap_seats(table, person, self.seat, self.other)


class Remove(TableCommand, tag="remove"):
    seat: SeatNumber

    def apply(self, table: TableState, person: Person) -> None:
        hosting.remove(table, person, self.seat)


class JoinLine(_Named, tag="join_line"):
    def apply(self, table: TableState, person: Person) -> None:
        waiting.join_line(table, person)


class SitOut(TableCommand, tag="sit_out"):
    out: bool

    def apply(self, table: TableState, person: Person) -> None:
        waiting.sit_out(table, person, out=self.out)


class RemoveFromLine(TableCommand, tag="remove_from_line"):
    player: int

    def apply(self, table: TableState, person: Person) -> None:
        waiting.remove_from_line(table, person, self.player)


class Rotate(Command, tag="rotate"):
    """It may change two tables, so it is no action on one. Sent twice, it seats the same people."""


AnyCommand = (
    Ping | Rename | Sit | Stand | Leave | Play | Ready | Commit | Reveal | AskHint | Say
    | Back | StandIn | Pause | Claim | Vote | Start | Configure | SetBot | Swap | Remove
    | JoinLine | SitOut | RemoveFromLine | Rotate
)  # fmt: skip
