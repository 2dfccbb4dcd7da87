"""In a cluster, Celery wakes the clock. A task may be lost or come twice: the sweep and the jobs allow for both."""

import logging
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from queue import Full, Queue

from celery import shared_task
from django.utils import timezone
from redis import RedisError

from games.queues import CLOCK_QUEUE, SLOW_QUEUE, redis

from .jobs import HORIZON, Job, run
from .sweep import SWEEP

logger = logging.getLogger(__name__)

_QUEUED_SECONDS = 15  # for how long a slow job that waits is not queued again

_timers: Queue[tuple[Job, str, datetime]] = Queue(maxsize=10_000)
_starting = threading.Lock()


@shared_task(name="sueca.sweep")
def run_sweep() -> None:
    run(SWEEP)


@shared_task(name="sueca.job")
def run_job(name: str, key: str) -> None:
    run(name, key)


@shared_task(name="sueca.slow_job")
def run_slow_job(name: str, key: str) -> None:
    with suppress(RedisError):
        redis().delete(_queued_mark(name, key))
    run(name, key)


def set_timer(job: Job, key: str, delay: float) -> None:
    """One thread talks to Redis, so that nobody's card waits for it."""
    with _starting:
        _start_sending()
    with suppress(Full):
        _timers.put_nowait((job, key, timezone.now() + timedelta(seconds=delay)))


@cache
def _start_sending() -> None:
    threading.Thread(target=_keep_sending, name="timers", daemon=True).start()


def _keep_sending() -> None:
    while True:
        job, key, at = _timers.get()
        try:
            _send(job, key, at)
        except Exception as error:
            logger.warning("The timer for %s %s was lost (%s)", job.name, key, type(error).__name__)


def _send(job: Job, key: str, at: datetime) -> None:
    now = timezone.now()
    eta = at if at > now else None
    if not job.slow:
        if now < at + HORIZON:  # or else the sweep has seen to it
            run_job.apply_async((job.name, key), eta=eta, expires=at + HORIZON, queue=CLOCK_QUEUE)
    elif eta or redis().set(_queued_mark(job.name, key), 1, nx=True, ex=_QUEUED_SECONDS):
        run_slow_job.apply_async((job.name, key), eta=eta, queue=SLOW_QUEUE)


def _queued_mark(name: str, key: str) -> str:
    return f"sueca:queued:{name}:{key}"
