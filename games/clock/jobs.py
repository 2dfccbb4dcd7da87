"""The register of jobs and chores, and the way to wake one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import Error, transaction
from django.utils import timezone

from games.threads import with_database

logger = logging.getLogger(__name__)

# Later deadlines are mostly never reached, so they get no timer and are left to the sweep.
HORIZON = timedelta(seconds=10)


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[str], None]
    slow: bool  # runs apart, where it cannot delay a bot's card
    every: timedelta | None = None  # for a chore


JOBS: dict[str, Job] = {}


def job(name: str, *, slow: bool = False) -> Callable[[Callable[[str], None]], Callable[[str], None]]:
    def register(work: Callable[[str], None]) -> Callable[[str], None]:
        JOBS[name] = Job(name, work, slow)
        return work

    return register


def chore(
    name: str, *, every: timedelta = timedelta(0), slow: bool = False
) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """By default a chore runs in every sweep, about once a second."""

    def register(work: Callable[[], None]) -> Callable[[], None]:
        JOBS[name] = Job(name, lambda _key: work(), slow, every)
        return work

    return register


def wake(name: str, key: str = "", at: datetime | None = None) -> None:
    """Run a job at a time, or now, once the current transaction commits."""
    delay = at - timezone.now() if at else timedelta(0)
    if delay <= HORIZON:
        transaction.on_commit(partial(_set_timer, JOBS[name], key, max(delay.total_seconds(), 0)))


def _set_timer(due: Job, key: str, delay: float) -> None:
    if settings.CLUSTER:
        from .tasks import set_timer
    else:
        from .embedded import set_timer
    set_timer(due, key, delay)


def run(name: str, key: str = "") -> None:
    """One job's failure must not stop the next; the sweep will bring it round again."""
    try:
        with_database(partial(JOBS[name].work, key))
    except Error as error:
        logger.warning("%s %s met a database error (%s)", name, key, type(error).__name__)
    except Exception:
        logger.exception("%s %s failed", name, key)
