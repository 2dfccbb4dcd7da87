"""The tables at which the queue seats people."""

from collections.abc import Sequence
from dataclasses import replace

from games.tables.hooks import TablePurpose
from games.tables.opening import open_table
from games.tables.policy import PUBLIC, InLobby, Right
from games.tables.state import Person, Purpose, TableState

MATCHMADE = replace(
    PUBLIC, kind="matchmade", rights=frozenset({Right.SIT, Right.STAND}), rated=True, in_lobby=InLobby.IN_MATCH
)


class Queue(TablePurpose):
    name = "queue"
    template = "matchmaking/table.html"


FROM_THE_QUEUE = Purpose(Queue.name)


def open_matchmade_table(people: Sequence[Person | None]) -> TableState:
    """`people` are by seat, with None for a bot."""
    return open_table(MATCHMADE, people, purpose=FROM_THE_QUEUE)
