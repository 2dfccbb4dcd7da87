"""A review is asked for once, and worked out one deal at a time so that a long one holds up no other.

Whoever takes up a deal moves the review's deadline on, and keeps moving it while they think. A second delivery finds
nothing due, and a worker that is killed lets the deadline pass, whereupon the deal is taken up again.
"""

from dataclasses import asdict
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone

from games import clock
from games.bots import review_deal
from games.models import Player, Review
from games.players import limits
from games.replays.projection import review_view
from games.replays.reading import CARDS, Replay, require_deals

REVIEW = "review"
LEASE = timedelta(seconds=30)
ATTEMPTS = 3
_CARDS_A_REPORT = 8


def ask_for_review(replay: Replay, player: Player) -> None:
    """Asking again changes nothing, unless the review was given up."""
    require_deals(replay)
    if review_view(replay)["state"] in ("running", "done"):
        return
    limits.spend(limits.Limit.REVIEWS, player.pk)
    now = timezone.now()
    with transaction.atomic():
        Review.objects.get_or_create(match=replay.match, defaults={"cards": CARDS * len(replay.deals), "due_at": now})
        Review.objects.filter(match=replay.match, due_at=None, attempts__gt=0).update(due_at=now, attempts=0)
        clock.wake(REVIEW, str(replay.match.pk))


def review_next_deal(key: str) -> None:
    match_id = int(key)
    review = Review.objects.filter(pk=match_id, due_at__lte=timezone.now()).select_related("match").first()
    if review is None:
        return
    as_read = Review.objects.filter(pk=match_id, due_at=review.due_at, attempts=review.attempts)
    if review.attempts >= ATTEMPTS:
        as_read.update(due_at=None)
    elif as_read.update(due_at=timezone.now() + LEASE, attempts=review.attempts + 1):
        _think(review)


def _think(review: Review) -> None:
    replay, index = Replay(review.match), len(review.deals)
    first, last = CARDS * index, CARDS * (index + 1)
    # A worker that was only slow may find its deal taken up again, or finished: it then writes nothing.
    still_ours = Review.objects.filter(
        pk=review.pk, attempts=review.attempts + 1, cards_done__lt=last, due_at__isnull=False
    )
    cards = count(first + 1)

    def report() -> None:
        if (done := next(cards)) % _CARDS_A_REPORT == 0 and done < last:
            still_ours.update(cards_done=done, due_at=timezone.now() + LEASE)

    found = review_deal(replay.played.deals[index], replay.played.rules, replay.scores[index], review.pk, report)
    due_at = timezone.now() if last < review.cards else None
    if still_ours.update(deals=[*review.deals, asdict(found)], cards_done=last, due_at=due_at, attempts=0) and due_at:
        clock.wake(REVIEW, str(review.pk))


def wake_overdue_reviews() -> None:
    for match_id in Review.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True):
        clock.wake(REVIEW, str(match_id))
