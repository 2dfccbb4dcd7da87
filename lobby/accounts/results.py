"""A player's results. Only matches that were played here to their end count: no imported or practice ones."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Case, Count, F, FilteredRelation, Max, Q, QuerySet, Sum, When

from games.models import Participant, Player
from games.tables.policy import POLICIES, Company

PARTNERS_SHOWN = 5

_FIRST_PAIR = Q(seat__in=(0, 2))
# Leaving is a loss, whatever the bot did afterwards.
_WON = Q(left=False) & ((_FIRST_PAIR & Q(match__winner=0)) | (~_FIRST_PAIR & Q(match__winner=1)))
_DRAWN = Q(left=False, match__winner=None)
_COMPANY = {Company.STRANGERS: "online", Company.FRIENDS: "friends", Company.BOTS: "bots"}


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    sweeps: int = 0  # by their pair
    drawn: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn


class Partner(NamedTuple):
    id: int
    name: str
    user_id: int | None
    played: int
    won: int


def tallies(seats: QuerySet[Participant]) -> dict[str, Tally]:
    """By company ("online", "friends", "bots"), and "all"."""
    found = {company: Tally() for company in (*_COMPANY.values(), "all")}
    sweeps = Case(When(_FIRST_PAIR, then=F("match__sweeps_0")), default=F("match__sweeps_1"))
    rows = seats.values_list("match__kind")
    figures = rows.annotate(
        Count("id"), won=Count("id", filter=_WON), drawn=Count("id", filter=_DRAWN), swept=Sum(sweeps)
    )
    for kind, played, won, drawn, swept in figures:
        for tally in (found[_COMPANY[POLICIES[kind].company]], found["all"]):
            tally.played += played
            tally.won += won
            tally.drawn += drawn
            tally.sweeps += swept
    return found


def usual_partners(player: Player, seats: QuerySet[Participant]) -> list[Partner]:
    across = Q(match__participants__seat=(F("seat") + 2) % 4)
    rows = (
        seats.alias(partner=FilteredRelation("match__participants", condition=across))
        .filter(Q(partner__player__lt=player.pk) | Q(partner__player__gt=player.pk))
        .values_list("partner__player")
        .annotate(played=Count("match", distinct=True), won=Count("match", distinct=True, filter=_WON))
        .order_by("-played", "-won", "partner__player_id")
    )
    usual = list(rows[:PARTNERS_SHOWN])
    partners = Player.objects.in_bulk([key for key, _played, _won in usual])
    return [
        Partner(key, partners[key].name, partners[key].user_id, played, won)
        for key, played, won in usual
        if key in partners
    ]


def last_seats(player: Player) -> QuerySet[Participant]:
    """One row for each match, though someone who left and came back has several."""
    finished = player.participations.filter(ended_at__isnull=False).order_by()
    # Grouped as the index has them. Few matches are found, or none.
    repeated = finished.values("ended_at", "match").alias(rows=Count("id")).filter(rows__gt=1)
    last = dict(repeated.annotate(last=Max("id")).values_list("match", "last"))
    return finished.filter(~Q(match__in=last) | Q(id__in=last.values()))
