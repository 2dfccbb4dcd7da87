"""When the site was seen running.

The site's own outages never count against a player. The machine's clock may also be wrong, so nothing is deleted or
closed for good just because the clock says that its time is up.
"""

import logging
from datetime import UTC, datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from games.models import Node, Pulse, Uptime

logger = logging.getLogger(__name__)

OUTAGE = "outage"
GAP = timedelta(seconds=5)
SEEN_SHARE = 0.1  # of a period: how long the site must run after a gap, before the gap counts towards that period
_GAP_TO_LOG = timedelta(days=1)
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


def heartbeat() -> bool:
    """Record that the site is running. Returns whether it has just come back, or the clock has just jumped."""
    now, latest = timezone.now(), Uptime.objects.last()
    unbroken = latest is not None and _is_fresh(latest.until)
    if latest and latest.until - now > GAP:
        logger.warning("The clock has been set back by %s. Check this machine's date and time.", latest.until - now)
    elif latest and now - latest.until > _GAP_TO_LOG:
        logger.warning("The site last ran %s ago. If not, check this machine's date and time.", now - latest.until)
    if not (unbroken and _web_is_running()):
        pulse(OUTAGE)
    if latest and unbroken:
        Uptime.objects.filter(pk=latest.pk).update(until=now)
    else:
        Uptime.objects.create(since=now, until=now)
    return not unbroken


def cutoff(period: timedelta) -> datetime:
    """The time before which anything is certainly older than `period`, even if the system clock has jumped.

    A gap in the uptime may be such a jump, so it counts only when the site has since run for a while.
    """
    surely_now, ran, enough = timezone.now(), timedelta(0), period * SEEN_SHARE
    for since, until in Uptime.objects.order_by("-id").values_list("since", "until").iterator():
        surely_now = min(surely_now, until + ran + GAP)
        ran += until - since
        if ran >= enough:
            return surely_now - period
    return _LONG_AGO


def runs() -> list[tuple[datetime, datetime]]:
    """From when until when the site was seen running, the first run first."""
    return list(Uptime.objects.order_by("id").values_list("since", "until"))


def last_outage() -> datetime | None:
    """When the site last failed: the sweep had a gap, a web process went quiet, or there was none."""
    if not (sweep_is_running() and _web_is_running()):
        return timezone.now()
    return Pulse.objects.filter(name=OUTAGE).values_list("at", flat=True).first()


def sweep_is_running() -> bool:
    return _is_fresh(Uptime.objects.values_list("until", flat=True).last())


def is_just_back() -> bool:
    return _is_fresh(Uptime.objects.values_list("since", flat=True).last())


def pulse(name: str) -> None:
    Pulse.objects.bulk_create(
        [Pulse(name, timezone.now())], update_conflicts=True, unique_fields=["name"], update_fields=["at"]
    )


def _web_is_running() -> bool:
    return _is_fresh(Node.objects.aggregate(oldest=Min("renewed_at"))["oldest"])


def _is_fresh(at: datetime | None) -> bool:
    return at is not None and abs(timezone.now() - at) < GAP
