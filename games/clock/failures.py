"""Keeping count of jobs that fail, so that one bad row is neither tried every second nor forgotten."""

import time
import traceback
from datetime import timedelta
from functools import lru_cache
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from games.models import Failure

TRIES = 3
_FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)
_KEPT_FOR = timedelta(days=1)
_CACHE_SECONDS = 2


def record(job: str, key: str, error: Exception, *, hopeless: bool = False) -> Failure:
    """Count a failure. A periodic job (no key) is never set aside, because the whole site depends on it."""
    now = timezone.now()
    with transaction.atomic():
        failure, _new = Failure.objects.get_or_create(job=job, key=key, defaults={"first_at": now, "last_at": now})
        failure.count = max(failure.count + 1, TRIES * hopeless)
        failure.cause, failure.last_at = _describe(error), now
        if key and failure.count >= TRIES:
            failure.retry_at = now + min(_FIRST_WAIT * 2 ** min(failure.count - TRIES, 10), LONGEST_WAIT)
        failure.save()
    _failing_jobs.cache_clear()
    return failure


def is_set_aside(job: str, key: str) -> bool:
    return _failing_jobs(int(time.time() / _CACHE_SECONDS)).get((job, key), False)


def note_success(job: str, key: str) -> None:
    if (job, key) in _failing_jobs(int(time.time() / _CACHE_SECONDS)):
        Failure.objects.filter(job=job, key=key, retry_at=None).delete()
        _failing_jobs.cache_clear()


def allow_another_try(failure: Failure) -> None:
    """Let the job run again. If it fails once more, it is set aside at once, and for longer."""
    Failure.objects.filter(pk=failure.pk).update(retry_at=None)
    _failing_jobs.cache_clear()


def forget(job: str, key: str) -> None:
    Failure.objects.filter(job=job, key=key).delete()
    _failing_jobs.cache_clear()


def forget_old() -> None:
    Failure.objects.filter(last_at__lt=timezone.now() - _KEPT_FOR, retry_at=None).delete()


@lru_cache(maxsize=1)
def _failing_jobs(_period: int) -> dict[tuple[str, str], bool]:
    """Whether each failing job is set aside. Cached for a period, to save a query on every bot's card."""
    return {(job, key): at is not None for job, key, at in Failure.objects.values_list("job", "key", "retry_at")}


def _describe(error: Exception) -> str:
    """The error's type and place. Its message is left out, because it may quote a hand."""
    places = [
        f" in {Path(frame.filename).name}, line {frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)
    ]
    return "".join([type(error).__name__, *places[-1:]])
