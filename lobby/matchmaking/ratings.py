"""Ratings, by openskill's Plackett-Luce model for two pairs."""

from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from openskill.models import PlackettLuce

from games.common.batches import batches
from games.models import Ending, Match, Player
from games.rules import SEATS, pair_of
from lobby.models import Rating, RatingChange

LEADERBOARD_MATCHES = 10
STARTING_POINTS = 1500
_POINTS_PER_MU = 20

_RESTATE = 'UPDATE lobby_ratingchange SET "before" = %s, "after" = %s WHERE id = %s'  # bulk_update is far slower

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float


NEWCOMER = Skill(_model.mu, _model.sigma)


def points(mu: float) -> int:
    """The figure that players see. It follows the estimate alone, so a loss never raises it."""
    return round(STARTING_POINTS + (mu - NEWCOMER.mu) * _POINTS_PER_MU)


def rate_match(match: Match) -> None:
    """Runs inside the transaction that ends the match."""
    if not match.rated or match.ending != Ending.WON or match.drawn or match.rating_changes.exists():
        return
    starters = list(match.participants.filter(starter=True))
    seats = {starter.player_id: starter.seat for starter in starters if starter.player_id}
    leavers = {starter.player_id for starter in starters if starter.left}
    ratings = _locked_ratings(sorted(seats))
    skills = dict.fromkeys(SEATS, NEWCOMER)  # stands for anyone who has deleted their data
    skills.update({seats[rating.player_id]: Skill(rating.mu, rating.sigma) for rating in ratings})
    changes = []
    for rating in ratings:
        seat = seats[rating.player_id]
        change = RatingChange(
            match=match,
            player_id=rating.player_id,
            won=pair_of(seat) == match.winner and rating.player_id not in leavers,
            others=[skills[(seat + step) % 4] for step in (2, 1, 3)],
            created_at=timezone.now(),
        )
        _apply(change, rating)
        rating.save()
        changes.append(change)
    RatingChange.objects.bulk_create(changes)


def rate_afresh(player: Player) -> None:
    """Work a rating out from its whole history, if a guest's matches have joined an account's."""
    history = player.rating_changes.order_by("created_at", "id")
    while history.count() != (Rating.objects.filter(player=player).values_list("matches", flat=True).first() or 0):
        rating, changes = Rating(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma), list(history.all())
        for change in changes:
            _apply(change, rating)
        for batch in batches(changes):
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.executemany(_RESTATE, [(change.before, change.after, change.pk) for change in batch])
        with transaction.atomic():
            [stored] = _locked_ratings([player.pk])
            if history.count() == len(changes):  # or a match has ended meanwhile
                stored.mu, stored.sigma, stored.matches, stored.wins = (
                    rating.mu,
                    rating.sigma,
                    rating.matches,
                    rating.wins,
                )
                stored.save()


def leaderboard() -> QuerySet[Rating]:
    listed = Rating.objects.filter(matches__gte=LEADERBOARD_MATCHES, player__user__is_active=True)
    return listed.exclude(player__banned_until__gt=timezone.now()).select_related("player").order_by("-mu", "id")


def rank_of(rating: Rating) -> int | None:
    listed = leaderboard()
    if not listed.filter(pk=rating.pk).exists():
        return None
    return listed.filter(mu__gte=rating.mu).exclude(mu=rating.mu, id__gt=rating.pk).count()


def _locked_ratings(player_ids: list[int]) -> list[Rating]:
    blank = [Rating(player_id=player_id, mu=NEWCOMER.mu, sigma=NEWCOMER.sigma) for player_id in player_ids]
    Rating.objects.bulk_create(blank, ignore_conflicts=True)
    return list(Rating.objects.select_for_update().filter(player__in=player_ids).order_by("player_id"))


def _apply(change: RatingChange, rating: Rating) -> None:
    own, partner, *opponents = (_model.rating(*skill) for skill in ((rating.mu, rating.sigma), *change.others))
    after = _model.rate([[own, partner], opponents], ranks=[1, 2] if change.won else [2, 1])[0][0]
    change.before, change.after = points(rating.mu), points(after.mu)
    rating.mu, rating.sigma = after.mu, after.sigma
    rating.matches += 1
    rating.wins += change.won
