"""Runs jobs through Celery, in a cluster. A task may be lost or delivered twice: the jobs allow for both."""

import asyncio
import logging
import math
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import cache
from queue import Full, Queue
from typing import Any

from celery import shared_task
from django.utils import timezone
from redis import RedisError

from games.runtime import events
from games.runtime.queues import CLOCK_QUEUE, SLOW_QUEUE, redis

from .jobs import HORIZON, JOBS, Job, run
from .sweep import SWEEP

logger = logging.getLogger(__name__)

_QUEUED_SECONDS = {CLOCK_QUEUE: 3, SLOW_QUEUE: 15}  # a job queued for longer is assumed lost
_SWEEP_GAP_SECONDS = 0.5

_timers: Queue[tuple[Job, str, datetime]] = Queue(maxsize=10_000)
_following = ThreadPoolExecutor(3, "clock")
_times_its_own = ContextVar("times_its_own", default=False)
_starting = threading.Lock()
_swept_at = -math.inf


@shared_task(name="sueca.sweep")
def run_sweep() -> None:
    """A worker that was stopped finds many sweeps queued, and runs only one of them."""
    global _swept_at
    if time.monotonic() - _swept_at >= _SWEEP_GAP_SECONDS:
        _swept_at = time.monotonic()
        run(SWEEP)


@shared_task(name="sueca.job")
def run_job(name: str, key: str) -> None:
    _times_its_own.set(name in JOBS and not JOBS[name].slow)
    run(name, key)


@shared_task(name="sueca.queued_job")
def run_queued_job(name: str, key: str) -> None:
    with suppress(RedisError):
        redis().delete(_queued_mark(name, key))
    run_job.run(name, key)


def set_timer(job: Job, key: str, delay: float) -> None:
    """One thread talks to Redis, so that nobody's card waits for it."""
    if _times_its_own.get() and not job.slow and delay > 0:
        # Bots often play three cards in a row, and a task costs more than a card, so this worker sets the next timer.
        events.sending_loop().call_soon_threadsafe(_call_later, delay, job, key)
        return
    with _starting:
        _start_sending()
    with suppress(Full):
        _timers.put_nowait((job, key, timezone.now() + timedelta(seconds=delay)))


def _call_later(delay: float, job: Job, key: str) -> None:
    asyncio.get_running_loop().call_later(delay, _following.submit, run_job.run, job.name, key)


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
    queue = SLOW_QUEUE if job.slow else CLOCK_QUEUE
    options: dict[str, Any] = {"queue": queue, "expires": None if job.slow else at + HORIZON}
    if at > timezone.now():
        run_job.apply_async((job.name, key), eta=at, **options)
    # Under load every sweep would queue each late table again, and so make them all later.
    elif redis().set(_queued_mark(job.name, key), 1, nx=True, ex=_QUEUED_SECONDS[queue]):
        run_queued_job.apply_async((job.name, key), **options)


def _queued_mark(name: str, key: str) -> str:
    return f"sueca:queued:{name}:{key}"
