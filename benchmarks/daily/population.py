"""A day that only accounts have played, so that every entry is listed, and a reader whose page costs the most."""

import random
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.replays.population import insert_rows
from games.common.days import today
from games.models import Match, Membership, Par, Player, Table
from lobby.daily import days, field, weeks
from lobby.models import Attempt, Day, Week

FRIENDS, STREAK, DEALS_PLAYED = 40, 365, 30_000


def populate(entries: int) -> Player:
    """Returns the reader: last in both tables, with many friends, a year's streak, and 5,000 matches' worth of pars."""
    rng, day, numbers = random.Random(1), days.ensure_day(today()), range(1, entries + 1)
    adapt, now = connection.ops.adapt_datetimefield_value, timezone.now()
    results = {number: round(rng.gauss(-25, 30)) for number in numbers} | {1: -200}
    with transaction.atomic():
        insert_rows(User(), "id username", [(n, f"player{n}") for n in numbers])
        insert_rows(Player(), "id user_id name name_key", [(n, n, f"Player {n}", f"player{n}") for n in numbers])
        insert_rows(Match(), "id replay_id", [(n, f"m{n}") for n in range(1, entries + STREAK + 1)])
        like = Attempt(day=day, points=day.par, listed=True)
        attempts = [(n, n, results[n], adapt(now - timedelta(seconds=n / 10))) for n in numbers]
        insert_rows(like, "player_id match_id result ended_at", attempts)
        like_week = Week(monday=days.monday_of(day.date), days=1, listed=True)
        insert_rows(like_week, "player_id result", [(n, weeks.worth_of([results[n]])) for n in numbers])
        _give_a_past(day, entries, rng)
    _fill_field(day, entries)
    if connection.vendor == "postgresql":  # as its autovacuum would; nothing does so for SQLite
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    return Player.objects.get(pk=1)


def _give_a_past(day: Day, entries: int, rng: random.Random) -> None:
    table = Table.objects.create(id="friends", kind="private", state="{}")
    Membership.objects.bulk_create(Membership(table=table, player_id=n) for n in range(1, min(FRIENDS, entries) + 1))
    for ago in range(1, STREAK + 1):
        fixed = {"secrets": day.secrets, "first_dealer": 0, "club_version": day.club_version, "par": day.par}
        earlier = Day.objects.create(date=day.date - ago * days.A_DAY, **fixed)
        Attempt.objects.create(day=earlier, player_id=1, match_id=entries + ago, ended_at=timezone.now(), result=0)
    like = Par(player_id=1, seat=0, club_version=1, for_form=True, ended=True, outcome="played", par=60)
    points = [round(rng.gauss(57, 10)) for _ in range(DEALS_PLAYED)]
    rows = [(at % STREAK + 1, at // STREAK, taken, taken) for at, taken in enumerate(points)]
    insert_rows(like, "match_id number points own_points", rows)


def _fill_field(day: Day, entries: int) -> None:
    """The worst case: every possible number of points was taken by someone, in each deal and in total."""
    for _ in day.par:
        field.bring_up_to_date(day.date.isoformat())
    widths = [121] * len(day.par) + [120 * len(day.par) + 1]
    Day.objects.filter(date=day.date).update(field=[dict.fromkeys(range(n), entries // n + 1) for n in widths])
