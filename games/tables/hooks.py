"""What a table asks of the lobby, and what it tells it. `sueca_site.wiring` says who answers."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest

from games.models import Match, Player
from games.rules import Deal

from .policy import Policy
from .state import Person, TableState


class TablePurpose:
    """Whoever opens tables for a purpose of their own. A subclass overrides what it needs."""

    name = ""  # stored with its tables and matches, so it is never renamed
    template = "table/page.html"  # or one that extends it

    def title(self, table: TableState) -> str:
        """In a player's list of their tables, if the table has no name of its own."""
        return ""

    def page_context(self, request: HttpRequest, table: TableState) -> dict[str, Any]:
        return {}

    def seat_carried(self, table: TableState, owner: Player, receiver: Player) -> None:
        """Before it moves to another browser, inside that transaction. It may refuse.

        Unlike `Hooks.seat_handed_over`, it comes before the table is locked, so it may lock rows that rank above it.
        """

    def match_ended(self, match: Match) -> None:
        """Inside the transaction that ends it, however it ended."""

    def may_see_early(self, match: Match, player: Player) -> bool:
        """Whether a replay that is still shut opens for this player."""
        return False

    def secret_until(self, deals: Sequence[Deal]) -> datetime | None:
        """If others have yet to play any of these. An imported record of them then opens only for its importer."""
        return None


@dataclass(frozen=True, kw_only=True)
class Hooks:
    # Asked before anything is written. They object by raising RefusedError.
    require_matches_allowed: Callable[[], None]
    require_may_join_strangers: Callable[[Player, str], None]  # with the key of their address
    is_kept_apart: Callable[[int, Collection[int]], bool]  # by a block, this player from any of those
    # Changes a table and its second one together, so it is called from outside the gate. It waits for neither row.
    rotate: Callable[[str, Person], None]
    # Told inside the transaction that stores the change.
    seat_abandoned: Callable[[Match, int], None]  # by this player, and it counts against them
    seat_handed_over: Callable[[TableState, int, int], None]  # carried or claimed, from one player to another
    match_ended: Sequence[Callable[[Match], None]]
    table_changed: Sequence[Callable[[TableState, Policy], None]]  # with its policy before; not for a card or a shuffle
    openers: Sequence[TablePurpose]


lobby: Hooks  # unset until installed, so that no guard can pass because nobody answers


def install(hooks: Hooks) -> None:
    global lobby
    lobby = hooks


def opener_named(name: str) -> TablePurpose:
    """A table that was opened for no purpose has the blank name."""
    return {opener.name: opener for opener in (TablePurpose(), *lobby.openers)}[name]
