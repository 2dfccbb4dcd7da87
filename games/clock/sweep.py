"""The sweep: once a second it beats the heartbeat and runs the chores that are due."""

from django.utils import timezone

from games.models import Pulse

from . import outages
from .jobs import JOBS, Job, run, wake

SWEEP = "sweep"


def sweep(_key: str = "") -> None:
    outages.beat()
    last_run = {pulse.name: pulse for pulse in Pulse.objects.all()}
    for chore in list(JOBS.values()):
        if chore.every is not None and _claim(chore, last_run.get(chore.name)):
            (wake if chore.slow else run)(chore.name)


def _claim(chore: Job, last: Pulse | None) -> bool:
    """Whether the chore is due and this sweep, of any that race, is the one to run it."""
    now = timezone.now()
    if not chore.every:
        return True
    if last is None:
        return Pulse.objects.get_or_create(name=chore.name, defaults={"at": now})[1]
    return now - last.at >= chore.every and Pulse.objects.filter(name=chore.name, at=last.at).update(at=now) > 0
