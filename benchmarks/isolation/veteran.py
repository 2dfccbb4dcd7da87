"""A guest with a long history, made in a server's own database through its `shell`."""

from dataclasses import asdict
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from games.models import Match, Participant, Player
from games.rules import CLASSIC
from games.tables.opening import among_bots, open_table
from games.tables.policy import SOLO
from games.tables.state import Person
from lobby.accounts.results import note_outcomes
from lobby.matchmaking.ratings import NEWCOMER, rate_afresh
from lobby.models import RatingChange

NAME, PASSWORD = "Veteran", "a long password for a benchmark"
TABLES = 300  # ten a day, for as long as they are kept


@transaction.atomic
def populate(guest_id: int, count: int) -> None:
    """Every match is rated, and played with three of fifty others. There is also an account to merge into."""
    guest, now = Player.objects.get(pk=guest_id), timezone.now()
    account = Player(user=User.objects.create_user(NAME, password=PASSWORD))
    account.set_name(NAME)
    account.save()
    others = Player.objects.bulk_create(Player(name=f"Other {number}") for number in range(50))
    matches = Match.objects.bulk_create(
        Match(
            kind="matchmade",
            rules=asdict(CLASSIC),
            rated=True,
            ending="won",
            winner=number % 2,
            ended_at=now - timedelta(hours=number),
        )
        for number in range(count)
    )
    Participant.objects.bulk_create(
        Participant(match=match, seat=seat, player=who, name=who.name, starter=True, ended_at=match.ended_at)
        for number, match in enumerate(matches)
        for seat, who in enumerate([guest, *(others[(number * step + step) % 50] for step in (1, 3, 7))])
    )
    for match in matches:
        note_outcomes(match)
    RatingChange.objects.bulk_create(
        RatingChange(match=match, player=guest, won=match.winner == 0, others=[NEWCOMER] * 3, before=0, after=0)
        for match in matches
    )
    rate_afresh(guest)
    for _ in range(TABLES):
        open_table(SOLO, among_bots(Person.of(guest)))
