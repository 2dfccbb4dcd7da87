"""All that this app has the clock do, and its kinds of table."""

from datetime import timedelta

from . import clock, repeats
from .clock import Job, chore, sweep
from .clock.jobs import retry_what_is_due
from .coach import reviews, turns
from .coach.par import judging
from .coach.puzzles import own
from .sockets import presence
from .tables import jobs, pars, policy, recovery, renaming, store

POLICIES = (policy.SOLO, policy.PRIVATE, policy.PUBLIC)

JOBS = (
    Job(sweep.SWEEP, sweep.sweep),
    Job(store.TICK, jobs.tick, on_set_aside=store.set_aside, on_retry=recovery.try_again),
    Job(turns.REVIEW, reviews.review_a_slice, slow=True),
    Job(pars.PAR, judging.judge_and_store, slow=True),
    Job(renaming.RENAME, renaming.rename_everywhere, slow=True),
    chore("leases", presence.expire_leases),
    chore("tables", jobs.wake_overdue_tables),
    chore("reviews", reviews.wake_overdue_reviews, every=timedelta(seconds=10)),
    chore("own puzzles", own.examine_next, every=timedelta(seconds=10), slow=True),
    chore("failures", retry_what_is_due, every=timedelta(seconds=20)),
    chore("receipts", repeats.drop_old_receipts, every=timedelta(minutes=1), slow=True),
    chore("pars", judging.wake_overdue_pars, every=timedelta(seconds=10)),
)


def install() -> None:
    policy.install(*POLICIES)
    clock.install(*JOBS)
