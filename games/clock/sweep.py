"""The sweep: once a second it records that the site is running, and runs the periodic jobs that are due."""

from django.utils import timezone

from games.models import Pulse

from . import uptime
from .jobs import JOBS, Job, run, wake

SWEEP = "sweep"


def sweep(_key: str = "") -> None:
    after_break = uptime.heartbeat()
    last_run = {pulse.name: pulse for pulse in Pulse.objects.all()}
    for job in list(JOBS.values()):
        if job.every is not None and (_claim(job, last_run.get(job.name)) or (after_break and job.after_break)):
            (wake if job.slow else run)(job.name)


def _claim(job: Job, last: Pulse | None) -> bool:
    """Whether the job is due and this sweep, of any that race, is the one to run it."""
    now = timezone.now()
    if not job.every:
        return True
    if last is None:
        return Pulse.objects.get_or_create(name=job.name, defaults={"at": now})[1]
    # A last run in the future means that the clock has been set back.
    due = not -uptime.GAP < now - last.at < job.every
    return due and Pulse.objects.filter(name=job.name, at=last.at).update(at=now) > 0
