"""In a cluster, Celery wakes the clock."""

import logging

from celery import shared_task

from .jobs import HORIZON, Job, run
from .sweep import SWEEP

logger = logging.getLogger(__name__)


@shared_task(name="sueca.sweep")
def run_sweep() -> None:
    run(SWEEP)


@shared_task(name="sueca.job")
def run_job(name: str, key: str) -> None:
    run(name, key)


def set_timer(job: Job, key: str, delay: float) -> None:
    try:
        if job.slow:
            run_job.apply_async((job.name, key), countdown=delay or None, queue="slow")
        else:
            run_job.apply_async((job.name, key), countdown=delay or None, expires=delay + HORIZON.total_seconds())
    except Exception as error:
        logger.warning("The timer for %s %s was lost (%s)", job.name, key, type(error).__name__)
