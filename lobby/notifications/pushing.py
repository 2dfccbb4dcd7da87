"""Working through the pushes that are due.

A push is leased, sent on one of its service's own threads, and deleted only once the service has it. So a slow service
holds up no other, and after a kill the lease runs out and the push goes again. The phone drops a repeat by its id.
"""

import logging
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, time, timedelta
from functools import cache
from queue import SimpleQueue
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from msgspec import json

from games.runtime import metrics
from games.runtime.threads import with_database
from lobby.models import Device, Push

from . import outbox, webpush
from .outbox import AtNight
from .webpush import Message, Outcome

logger = logging.getLogger(__name__)

NIGHT_FROM, NIGHT_UNTIL = 23, 8  # hours on the reader's clock
LONGEST_WAIT = timedelta(hours=24 - NIGHT_FROM + NIGHT_UNTIL + 1)  # a night, even one in which the clocks go back
LEASE = timedelta(seconds=20)  # longer than a request may take
_FIRST_RETRY, _LAST_RETRY = timedelta(seconds=5), timedelta(minutes=30)
_KEPT = timedelta(days=1)  # a notification that has no end of its own

_dispatcher = ThreadPoolExecutor(1, "pushes")  # the only one of these threads that uses the database
_asked = threading.Event()
_on_their_way: Counter[str] = Counter()  # by service
_answered: SimpleQueue[tuple[Push, Outcome]] = SimpleQueue()


def send_due(_key: str = "") -> None:
    """Returns at once, so that no bot's card waits behind it."""
    if not _asked.is_set():
        _asked.set()
        _dispatcher.submit(_dispatch)


def wake_overdue() -> None:
    if _due().exists():
        send_due()


def take(service: str, most: int) -> list[tuple[Push, Message]]:
    """Lease pushes for sending. Stale ones are dropped, and those that would wake their reader are put off."""
    if most <= 0:
        return []
    now, taken = timezone.now(), []
    rows = _due().filter(device__service=service).select_related("device", "notification").order_by("due_at", "id")
    with transaction.atomic():
        for push in rows.select_for_update(skip_locked=True, of=["self"])[:most]:
            try:
                if _stale_at(push) <= now:
                    push.delete()
                elif morning := _morning_to_wait_for(push):
                    Push.objects.filter(pk=push.pk).update(due_at=morning)
                else:
                    taken.append((push, _message(push)))
            except (LookupError, ValueError):  # such as an unknown zone. It must not hold up the others.
                logger.exception("A push could not be put in words")
                push.delete()
        leased = Push.objects.filter(pk__in=[push.pk for push, _message in taken])
        leased.update(due_at=now + LEASE, attempts=F("attempts") + 1)
    return taken


def record(answers: list[tuple[Push, Outcome]]) -> None:
    if not answers:
        return
    with transaction.atomic():
        Push.objects.filter(pk__in=[push.pk for push, outcome in answers if outcome is not Outcome.LATER]).delete()
        Device.objects.filter(pk__in=[push.device_id for push, outcome in answers if outcome is Outcome.GONE]).delete()
        for push, outcome in answers:
            metrics.PUSHES.labels(outcome).inc()
            if outcome is Outcome.LATER:
                pause = min(_FIRST_RETRY * 2 ** min(push.attempts, 10), _LAST_RETRY)
                Push.objects.filter(pk=push.pk).update(due_at=timezone.now() + pause)


def _dispatch() -> None:
    _asked.clear()
    try:
        with_database(_record_and_start)
    except Exception:
        logger.exception("Pushes could not be sent")


def _record_and_start() -> None:
    """Store what the services have answered, and start as many pushes as each has room for."""
    answers = [_answered.get() for _ in range(_answered.qsize())]
    _on_their_way.subtract(push.device.service for push, _outcome in answers)
    record(answers)
    for service in _due().values_list("device__service", flat=True).distinct():
        key = webpush.site_key()
        for push, message in take(service, webpush.AT_ONCE - _on_their_way[service]):
            _on_their_way[service] += 1
            _senders(service).submit(_send, push, message, key)


def _due() -> QuerySet[Push]:
    return Push.objects.filter(due_at__lte=timezone.now())


def _stale_at(push: Push) -> datetime:
    return push.notification.expires_at or push.notification.created_at + _KEPT


def _morning_to_wait_for(push: Push) -> datetime | None:
    local = timezone.now().astimezone(ZoneInfo(push.device.zone))
    if outbox.KINDS[push.notification.kind].at_night is not AtNight.WAITS or NIGHT_UNTIL <= local.hour < NIGHT_FROM:
        return None
    day = local.date() + timedelta(days=local.hour >= NIGHT_FROM)
    return datetime.combine(day, time(NIGHT_UNTIL), local.tzinfo)


def _message(push: Push) -> Message:
    row = push.notification
    with translation.override(push.device.language), timezone.override(push.device.zone):
        notice = outbox.notice_of(row.kind, row.topic, row.details, row.path)
    assert notice.alert is not None
    # The phone looks at its own clock too: a push can reach it late, or after a journey.
    silent_hours = None if outbox.KINDS[row.kind].at_night is AtNight.SOUNDS else [NIGHT_FROM, NIGHT_UNTIL]
    payload = {
        "id": f"{row.pk}.{row.created_at.timestamp():.0f}",  # a restored backup gives the same pk again
        "message": notice.message,
        "alert": notice.alert,
        "language": push.device.language,
        "silent_hours": silent_hours,
    }
    return Message(json.encode(payload), notice.alert.tag, int((_stale_at(push) - timezone.now()).total_seconds()))


@cache
def _senders(service: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(webpush.AT_ONCE, "push")


def _send(push: Push, message: Message, key: str) -> None:
    try:
        outcome = webpush.send(push.device, message, key)
    except Exception:
        logger.exception("A push could not be made")
        outcome = Outcome.REFUSED
    _answered.put((push, outcome))
    send_due()
