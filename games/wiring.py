"""All that this app has the clock do, and its kinds of table."""

from datetime import timedelta

from . import cleanup, clock, repeats
from .clock import Job, chore, sweep
from .coach import reviews
from .sockets import presence
from .tables import jobs, policy, store

POLICIES = (policy.SOLO, policy.PRIVATE, policy.PUBLIC)

JOBS = (
    Job(sweep.SWEEP, sweep.sweep),
    Job(store.TICK, jobs.tick),
    Job(reviews.REVIEW, reviews.review_next_deal, slow=True),
    chore("leases", presence.expire_leases),
    chore("tables", jobs.wake_overdue_tables),
    chore("reviews", reviews.wake_overdue_reviews, every=timedelta(seconds=10)),
    chore("receipts", repeats.drop_old_receipts, every=timedelta(minutes=1), slow=True),
    chore("cleanup", cleanup.clear_away, every=timedelta(hours=1), slow=True),
)


def install() -> None:
    policy.install(*POLICIES)
    clock.install(*JOBS)
