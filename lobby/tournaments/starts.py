"""The moments at which dated encounters start."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.common.refusals import RefusedError
from lobby.models import Tournament

from . import alerts, store
from .engine import schedule

_DAY = timedelta(days=1)


def remind_pairs() -> None:
    """Of the encounters that start within a day, and whose two pairs are known."""
    now = timezone.now()
    for tournament in Tournament.objects.filter(next_start__lte=now + _DAY, hidden=False).iterator(chunk_size=20):
        progress = store.progress_of(tournament)
        soon = [each for at, each in schedule.coming(progress, now) if each.playable and at <= now + _DAY]
        alerts.remind(tournament, progress.state, soon)


def pass_due_starts() -> None:
    """Take each tournament whose next start has come through the gate, which opens any online tables."""
    for tournament_id in list(Tournament.objects.filter(next_start__lte=timezone.now()).values_list("pk", flat=True)):
        with suppress(RefusedError):  # deleted meanwhile
            store.change(tournament_id, lambda _state: None, store.By.SITE, then=lambda: None)
