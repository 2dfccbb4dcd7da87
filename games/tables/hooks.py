"""What a table asks of the lobby, and what it tells it. `sueca_site.wiring` says who answers."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest

from games.common.refusals import RefusedError
from games.models import Match, Player
from games.rules import Deal

from .policy import Policy
from .state import MatchState, Person, Rotation, TableState


class TablePurpose:
    """A feature that opens tables for its own use, such as tournaments. A subclass overrides what it needs."""

    name = ""  # stored with its tables and matches, so it is never renamed
    template = "table/page.html"  # or one that extends it

    def title(self, table: TableState) -> str:
        """The table's title in a player's list, if it has no name of its own."""
        return ""

    def page_context(self, request: HttpRequest, table: TableState) -> dict[str, Any]:
        return {}

    def seat_carried(self, table: TableState, giver: Player, receiver: Player) -> None:
        """Called before a seat moves to another browser, in that transaction. It may refuse.

        The table is not locked yet, so this may lock rows that must be locked before it.
        """

    def match_ended(self, match: Match) -> None:
        """Called in the transaction that ends a match, however it ended."""

    def may_see_early(self, match: Match, player: Player) -> bool:
        """Whether this player may see a replay that is still secret."""
        return False

    def way_to_see(self, match: Match) -> RefusedError | None:
        """What to tell a reader of a secret replay, if they need not wait for it."""
        return None

    def secret_until(self, deals: Sequence[Deal]) -> datetime | None:
        """Until when these deals are secret because others have yet to play them. Asked of an imported record."""
        return None


@dataclass(frozen=True, kw_only=True)
class LineHooks:
    """All that the core's actions ask of `games.tables.line`. Each runs in the gate, and changes only the state."""

    serve: Callable[[TableState], None]  # the table's people have changed, so free seats go to those who wait
    remove: Callable[[TableState, int], None]
    replace: Callable[[TableState, int, Person], None]  # a player has a new name or a new id
    match_ended: Callable[[TableState, int | None], None]  # with the winning pair
    configure: Callable[[TableState, Rotation | None, bool | None], None]  # the rotation, and `second_table`


@dataclass(frozen=True, kw_only=True)
class MemberHooks:
    """What a family's table asks about its members, whom the lobby keeps."""

    # In the gate, whenever the people change: give them their members' names, and set `owners` and `newcomers`.
    seat: Callable[[TableState], None]
    require_one_place: Callable[[TableState, int], None]  # refuses if the player's member has a place already
    renamed: Callable[[Player], None]
    first_to_sit: Callable[[str, int], None]  # in the transaction in which this player comes to an empty table
    # In the transaction that ends a match, with the players who were still playing at its end.
    match_played: Callable[[TableState, MatchState, Collection[int]], None]


@dataclass(frozen=True, kw_only=True)
class Hooks:
    # Asked before anything is written. They object by raising RefusedError.
    require_matches_allowed: Callable[[], None]
    require_may_join_strangers: Callable[[Player, str], None]  # with their hashed address
    is_kept_apart: Callable[[int, Collection[int]], bool]  # whether a block separates them
    line: LineHooks
    members: MemberHooks
    # Told inside the transaction that stores the change.
    seat_abandoned: Callable[[Match, int], None]  # by this player, and it counts against them
    match_ended: Sequence[Callable[[Match], None]]
    table_changed: Sequence[Callable[[TableState, Policy], None]]  # with its policy before; not for a card or a shuffle
    purposes: Sequence[TablePurpose]


lobby: Hooks  # unset until installed, so that no guard can pass because nobody answers


def install(hooks: Hooks) -> None:
    global lobby
    lobby = hooks


def purpose_named(name: str) -> TablePurpose:
    """A table that was opened for no purpose has the blank name."""
    return {purpose.name: purpose for purpose in (TablePurpose(), *lobby.purposes)}[name]


def purpose_of(table: TableState) -> TablePurpose:
    return purpose_named(table.purpose.name if table.purpose else "")
