"""What a player can ask of a table (docs/reference/protocol.md), and the one function that carries it out."""

from functools import partial
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from games.bots import Level
from games.models import Player, Receipt
from games.players import limits
from games.players.sanctions import require_not_muted
from games.runtime.idempotency import receipt_key

from . import hooks, line, renaming
from .actions import absence, chat, hosting, playing, seating, shuffling
from .actions.guards import require_allowed
from .policy import Right
from .state import Person, TableState, encode
from .store import Snapshot, last_known, pass_gate, read_table

SeatNumber = Literal[0, 1, 2, 3]
CardName = Annotated[str, Meta(pattern=r"\A[A7KJQ65432][CDHS]\Z")]
Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Actor(NamedTuple):
    player: Player
    address: str  # as `limits.address_key` gives it


def handle_command(
    actor: Actor, table_id: str, command: "TableCommand", key: str | None = None, *, caller_shows: bool = False
) -> Snapshot | None:
    """Do all that a command does, once for each `key`, or raise RefusedError. Returns the table, if it was read.

    It never waits for a locked table: it raises TableBusyError, and may then be called again.
    """
    player = actor.player
    receipt = receipt_key(table_id, player.pk, key) if key else None
    if receipt and Receipt.objects.filter(key=receipt).exists():
        return None
    if isinstance(command, Rotate):
        line.rotate(table_id, Person.of(player))
        return None
    command.prepare(actor, table_id)

    def action(table: TableState) -> None:
        # Asked again in the gate, where a repeat that races this one on another socket will find the receipt.
        if receipt and Receipt.objects.filter(key=receipt).exists():
            return
        before = receipt and encode(table)
        command.apply(table, table.people.get(player.pk) or Person.of(player))
        if receipt and (table.writes or encode(table) != before):
            table.writes.append(partial(Receipt.objects.create, key=receipt))

    return pass_gate(table_id, action, known=last_known(table_id), wait=False, caller_shows=caller_shows)


class Command(Struct, tag_field="type", kw_only=True):
    @property
    def label(self) -> str:
        return str(self.__struct_config__.tag)


class Ping(Command, tag="ping"):
    hidden: bool = False


class TableCommand(Command):
    def prepare(self, actor: Actor, table_id: str) -> None:
        """Check or change the player, before the gate. It must be safe to run twice."""

    def apply(self, table: TableState, person: Person) -> None:
        """Change the table, in the gate."""


class _Named(TableCommand, kw_only=True):
    name: str | None = None

    def prepare(self, actor: Actor, table_id: str) -> None:
        if self.name is not None:
            actor.player.refresh_from_db()
            renaming.rename_guest(actor.player, self.name)


class Rename(_Named, tag="rename", kw_only=True):
    name: str


class Sit(_Named, tag="sit"):
    seat: SeatNumber

    def prepare(self, actor: Actor, table_id: str) -> None:
        actor.player.refresh_from_db()
        if read_table(table_id).policy.with_strangers:
            hooks.lobby.require_may_join_strangers(*actor)
        super().prepare(actor, table_id)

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
    forced: bool = False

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
    """It changes nothing, and `games.coach.hints` answers it."""

    version: int


class Say(TableCommand, tag="say"):
    phrase: chat.Phrase | None = None
    text: str = ""

    def prepare(self, actor: Actor, table_id: str) -> None:
        actor.player.refresh_from_db()
        require_not_muted(actor.player)

    def apply(self, table: TableState, person: Person) -> None:
        chat.say(table, person, self.phrase, self.text)
        table.writes.append(partial(limits.spend, limits.Limit.CHAT, person.id))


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


class End(TableCommand, tag="end"):
    def apply(self, table: TableState, person: Person) -> None:
        hosting.end(table, person)


class Configure(hosting.Choices, TableCommand, tag="configure", tag_field="type"):
    def prepare(self, actor: Actor, table_id: str) -> None:
        if self.public:
            hooks.lobby.require_may_join_strangers(*actor)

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
        line.join_line(table, person)


class SitOut(TableCommand, tag="sit_out"):
    out: bool

    def apply(self, table: TableState, person: Person) -> None:
        line.sit_out(table, person, out=self.out)


class RemoveFromLine(TableCommand, tag="remove_from_line"):
    player: int

    def apply(self, table: TableState, person: Person) -> None:
        line.remove_from_line(table, person, self.player)


class Rotate(TableCommand, tag="rotate"):
    """It may change two tables, so it cannot go through the gate of one. Sent twice, it seats the same people."""


AnyCommand = (
    Ping | Rename | Sit | Stand | Leave | Play | Ready | Commit | Reveal | AskHint | Say
    | Back | StandIn | Pause | Claim | Vote | Start | End | Configure | SetBot | Swap | Remove
    | JoinLine | SitOut | RemoveFromLine | Rotate
)  # fmt: skip
