"""Fills a database with matches, skewed towards whatever makes the list slow."""

import random
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, models, transaction

from games.common.text import name_key, search_keys
from games.models import Match, Participant, Player
from games.rules import CLASSIC

START, SPAN = datetime(2025, 1, 1, tzinfo=UTC), timedelta(days=730)
COMMON = "Ana"  # in 40% of matches, and never without a bot
LONG = "Ana Rita"  # half of those
OLD = "Avô"  # only in the oldest 5%
UNLISTED = "Tia"  # in 5%, all of them unlisted
RARE = "Zulmira"  # in three
NOBODY = "Anabela"  # in none, but it starts as the commonest does
READER = "Rui"  # has played 10%
_PLAYERS = 2000


def populate(count: int) -> Player:
    """Returns the reader."""
    rng = random.Random(1)
    names = [READER, COMMON, LONG, OLD, UNLISTED, RARE, *(f"Player {number}" for number in range(_PLAYERS))]
    players = Player.objects.bulk_create(Player(name=name, name_key=name_key(name)) for name in names)
    by_name = {player.name: player for player in players}
    keys = {name: search_keys(name) for name in names}
    matches: list[tuple[object, ...]] = []
    participants: list[tuple[object, ...]] = []
    for number in range(1, count + 1):
        named = list(_named(rng, number, count))
        with_bots = COMMON in named or LONG in named or rng.random() < 0.7
        people = (named + rng.sample(names[6:], 4))[: min(3, max(1, len(named))) if with_bots else 4]
        sweeps = int(rng.random() < (0.1 if with_bots else 0.001))
        won, ended_at = rng.random() < 0.95, connection.ops.adapt_datetimefield_value(START + SPAN * number / count)
        unlisted = UNLISTED in people
        ending = "won" if won else "abandoned"
        matches.append((number, f"m{number}", ended_at, ending, with_bots, sweeps, unlisted, rng.random() < 0.001))
        for seat, name in enumerate(people):
            who = (by_name[name].pk, name, keys[name], "")
            participants.append((number, seat, *who, ended_at if won else None, with_bots, bool(sweeps)))
        participants += [(number, seat, None, "", "", "club", None, False, False) for seat in range(len(people), 4)]
    with transaction.atomic():
        like = Match(kind="public", rules=asdict(CLASSIC), score_0=4, winner=0)
        insert_rows(like, "id replay_id ended_at ending with_bots sweeps_0 unlisted hidden", matches)
        insert_rows(
            Participant(), "match_id seat player_id name search_keys bot ended_at with_bots with_sweep", participants
        )
    if connection.vendor == "postgresql":  # as its autovacuum would; nothing does so for SQLite
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    return by_name[READER]


def _named(rng: random.Random, number: int, count: int) -> Iterator[str]:
    if number in (10, count // 2, count - 10):
        yield RARE
    for name, chance in ((READER, 0.1), (COMMON, 0.4), (UNLISTED, 0.05), (OLD, 1 if number < count / 20 else 0)):
        if rng.random() < chance:
            yield rng.choice((COMMON, LONG)) if name == COMMON else name


def insert_rows(like: models.Model, columns: str, rows: list[Any]) -> None:
    """Insert with raw SQL, since models would take minutes. Columns that are not given are copied from `like`."""
    given = columns.split()
    rest = [field for field in like._meta.concrete_fields if field.attname not in (*given, "id")]
    same = tuple(field.get_db_prep_save(getattr(like, field.attname), connection) for field in rest)
    names = ", ".join(map(connection.ops.quote_name, given + [field.attname for field in rest]))
    table, marks = like._meta.db_table, ", ".join(["%s"] * (len(given) + len(rest)))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + same)
        else:
            cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks})", [row + same for row in rows])
