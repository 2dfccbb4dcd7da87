"""A site with the same number of rows in every list that a moderator sees."""

from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from games.models import ChatLine, Match, Membership, Participant, Player, Table
from games.tables.state import Person, Seat, TableState, encode
from lobby.models import Case, Decision, Report

_BATCH = 5000


def populate(rows: int) -> None:
    for first in range(1, rows + 1, _BATCH):
        with transaction.atomic():
            _add(range(first, min(first + _BATCH, rows + 1)), rows)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _add(numbers: range, rows: int) -> None:
    """One row in a hundred is live, or an open case."""
    now = timezone.now()
    made: dict[type[Model], list[Any]] = {}
    for n in numbers:
        name, table_id, at, current = f"Player {n}", f"t{n}", now - timedelta(minutes=rows - n), n % 100 == 0
        state = encode(TableState(table_id, "private", [Seat(Person(n, name)), Seat(), Seat(), Seat()]))
        for row in (
            Player(id=n, name=name, name_key=f"player{n}", created_at=at, seen_at=at),
            Table(id=table_id, state=state, kind="private", live=current, created_at=at),
            Membership(table_id=table_id, player_id=n, involved=True),
            ChatLine(id=n, table_id=table_id, player_id=n, name=name, text=f"Message number {n}", created_at=at),
            Match(id=n, replay_id=f"r{n}", table_id=table_id, kind="private", started_at=at, ending="won"),
            *(Participant(match_id=n, seat=seat, player_id=n, name=name) for seat in range(4)),
            Case(id=n, player_id=n, name=name, reporters=1, closed_at=None if current else at),
            Report(case_id=n, reporter_id=n, reporter_number=n, reporter_name=name, name=name, reason="abuse"),
            Decision(id=n, kind="warn", reason="Rude", case_id=n, player_id=n, name=name, created_at=at),
        ):
            made.setdefault(type(row), []).append(row)
    for model, batch in made.items():
        model._default_manager.bulk_create(batch)
