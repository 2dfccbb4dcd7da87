"""When the site itself was last failing, so that it never counts against a player."""

from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from games.models import Node, Pulse

HEARTBEAT, OUTAGE = "heartbeat", "outage"
GAP = timedelta(seconds=5)


def pulse(name: str) -> None:
    Pulse.objects.bulk_create(
        [Pulse(name, timezone.now())], update_conflicts=True, unique_fields=["name"], update_fields=["at"]
    )


def last_pulse(name: str) -> datetime | None:
    return Pulse.objects.filter(name=name).values_list("at", flat=True).first()


def _is_fresh(at: datetime | None) -> bool:
    return at is not None and timezone.now() - at < GAP


def sweep_is_running() -> bool:
    return _is_fresh(last_pulse(HEARTBEAT))


def _is_failing() -> bool:
    """The sweep has a gap, a web process has gone quiet, or there is none."""
    return not (sweep_is_running() and _is_fresh(Node.objects.aggregate(oldest=Min("renewed_at"))["oldest"]))


def beat() -> None:
    if _is_failing():
        pulse(OUTAGE)
    pulse(HEARTBEAT)


def last_outage() -> datetime | None:
    return timezone.now() if _is_failing() else last_pulse(OUTAGE)
