"""Defining, scheduling and running jobs."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from games.common.database_errors import OUTAGES, cause_of
from games.models import Failure
from games.runtime.threads import with_database

from . import failures

logger = logging.getLogger(__name__)

# Later deadlines are mostly never reached, so they get no timer and are left to the sweep.
HORIZON = timedelta(seconds=10)


@dataclass(frozen=True)
class Job:
    name: str  # travels in Celery's tasks, so it is never renamed
    work: Callable[[str], None]
    slow: bool = False  # runs on its own worker, so that it cannot delay a bot's card
    every: timedelta | None = None  # for a periodic job
    after_break: bool = False  # a periodic job that also runs when the site comes back, or the clock jumps
    # Called with the key when the job is set aside after repeated failures, and before it is retried.
    on_set_aside: Callable[[str], None] = lambda _key: None
    on_retry: Callable[[str], None] = lambda _key: None


JOBS: dict[str, Job] = {}  # by name; `sueca_site.wiring` lists them
_periodic_running: dict[str, threading.Lock] = {}


def periodic(
    name: str,
    work: Callable[[], None],
    *,
    every: timedelta = timedelta(0),
    slow: bool = False,
    after_break: bool = False,
) -> Job:
    """By default a periodic job runs in every sweep, about once a second."""
    return Job(name, lambda _key: work(), slow, every, after_break)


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
    """Run a job now. A failure is logged and not raised, and the sweep will try again."""
    job = JOBS.get(name)
    if job is None:
        logger.warning("There is no job called %s", name)
    elif job.every is None:
        _run_and_count(job, key)
    # A periodic job that waits for a lock would otherwise take one more of the worker's threads with each sweep.
    elif (running := _periodic_running.setdefault(name, threading.Lock())).acquire(blocking=False):
        try:
            _run_and_count(job, key)
        finally:
            running.release()


def retry(failure: Failure) -> None:
    failures.allow_another_try(failure)
    if job := JOBS.get(failure.job):
        job.on_retry(failure.key)
        wake(job.name, failure.key)


def retry_what_is_due() -> None:
    for failure in Failure.objects.filter(retry_at__lte=timezone.now()):
        retry(failure)
    failures.forget_old()


def _run_and_count(job: Job, key: str) -> None:
    try:
        with_database(partial(_attempt, job, key))
    except OUTAGES as error:
        logger.warning("%s %s met a database error (%s)", job.name, key, cause_of(error))
    except Exception:
        logger.exception("%s %s could not be set aside", job.name, key)


def _attempt(job: Job, key: str) -> None:
    if failures.is_set_aside(job.name, key):
        return
    try:
        job.work(key)
    except OUTAGES:
        raise
    except Exception as error:
        failure = failures.record(job.name, key, error)
        if failure.retry_at or failure.count.bit_count() == 1:  # a periodic job may fail every second
            logger.exception("%s %s failed, time %d", job.name, key, failure.count)
        if failure.retry_at:
            job.on_set_aside(key)
    else:
        failures.note_success(job.name, key)
