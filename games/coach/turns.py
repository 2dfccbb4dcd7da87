"""Which review gets the next slice of work, so that nobody can crowd the others out.

Each IP address has one slice queued or running at a time. The slow queue is first come, first served, so addresses
take turns however many reviews each has asked for. The players at one address take turns too, each with the review
that they asked for last.
"""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.clock.failures import is_set_aside
from games.models import Review

REVIEW = "review"  # the job


class _Waiting(NamedTuple):
    due_at: datetime
    match_id: int
    asker: int | None
    address: str | None


def next_everywhere() -> list[int]:
    return _next(_unfinished())


def next_at(address: str | None) -> list[int]:
    """The id of the address's next review, if it has one. Reviews with no asker share the address None."""
    return _next(_unfinished().filter(asker__address=address))


def is_askers_latest(review: Review) -> bool:
    return not _unfinished().filter(asker=review.asker_id, asked_at__gt=review.asked_at).exists()


def _unfinished() -> QuerySet[Review]:
    return Review.objects.filter(due_at__isnull=False)


def _next(reviews: QuerySet[Review]) -> list[int]:
    rows = reviews.order_by("asked_at", "pk").values_list("due_at", "pk", "asker", "asker__address")
    waiting = [each for each in map(_Waiting._make, rows) if not is_set_aside(REVIEW, str(each.match_id))]
    now = timezone.now()
    busy = {each.address for each in waiting if each.due_at > now}
    latest = {each.asker: each for each in waiting if each.address not in busy}
    longest_waiting = {each.address: each.match_id for each in sorted(latest.values(), reverse=True)}
    return list(longest_waiting.values())
