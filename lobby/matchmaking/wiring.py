"""What matchmaking hears from the tables, and its chores."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from games import clock, hooks
from games.models import Match
from games.tables.state import Kind, TableState

from . import listing, matcher, pairs, ratings, tickets

clock.chore("queue")(matcher.seat_everyone)
clock.chore("tickets", every=timedelta(minutes=1))(tickets.drop_forgotten_tickets)
clock.chore("pairs", every=timedelta(hours=1), slow=True)(pairs.drop_unused_pairs)


@receiver(hooks.match_ended)
def rate(match: Match, **_: Any) -> None:
    ratings.rate_match(match)


@receiver(hooks.table_changed)
def tell_the_lobby(table: TableState, was: Kind, **_: Any) -> None:
    listing.announce(table, was)
