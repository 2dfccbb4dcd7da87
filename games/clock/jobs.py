"""Jobs and chores, and the way to wake one."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import Error, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from games.threads import with_database

logger = logging.getLogger(__name__)

# Later deadlines are mostly never reached, so they get no timer and are left to the sweep.
HORIZON = timedelta(seconds=10)


@dataclass(frozen=True)
class Job:
    name: str  # travels in Celery's tasks, so it is never renamed
    work: Callable[[str], None]
    slow: bool = False  # runs apart, where it cannot delay a bot's card
    every: timedelta | None = None  # for a chore


JOBS: dict[str, Job] = {}  # by name; each app's `wiring` lists its own


def chore(name: str, work: Callable[[], None], *, every: timedelta = timedelta(0), slow: bool = False) -> Job:
    """By default a chore runs in every sweep, about once a second."""
    return Job(name, lambda _key: work(), slow, every)


def install(*jobs: Job) -> None:
    JOBS.update({job.name: job for job in jobs})


def wake(name: str, key: str = "", at: datetime | None = None) -> None:
    """Run a job at a time, or now, once the current transaction commits."""
    delay = at - timezone.now() if at else timedelta(0)
    if delay <= HORIZON:
        transaction.on_commit(partial(_set_timer, JOBS[name], key, max(delay.total_seconds(), 0)))


def _set_timer(due: Job, key: str, delay: float) -> None:
    import_string(settings.CLOCK_TIMER)(due, key, delay)


def run(name: str, key: str = "") -> None:
    """One job's failure must not stop the next; the sweep will bring it round again."""
    try:
        with_database(partial(JOBS[name].work, key))
    except Error as error:
        logger.warning("%s %s met a database error (%s)", name, key, type(error).__name__)
    except Exception:
        logger.exception("%s %s failed", name, key)
