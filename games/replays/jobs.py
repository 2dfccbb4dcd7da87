"""What replays have the clock and the tables do. Imported at start-up."""

from datetime import timedelta

from django.dispatch import receiver

from games import clock, hooks
from games.models import Match

from . import listing, reviewing


@clock.job(reviewing.REVIEW, slow=True)
def review(match_id: str) -> None:
    reviewing.review_next_deal(int(match_id))


@clock.chore("reviews", every=timedelta(seconds=10))
def wake_overdue_reviews() -> None:
    reviewing.wake_overdue_reviews()


@receiver(hooks.match_ended)
def index_match(match: Match, **_: object) -> None:
    listing.index_participants(match)
