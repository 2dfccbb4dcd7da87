"""The moments at which dated encounters start."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from games.common.refusals import RefusedError
from lobby.models import Tournament

from . import store
from .engine import schedule
from .engine.progress import Encounter


class Start(NamedTuple):
    tournament: Tournament
    encounter: Encounter
    at: datetime


def starting_within(span: timedelta) -> Iterator[Start]:
    """The encounters of every tournament that start that soon, and whose two pairs are known."""
    now = timezone.now()
    for tournament in Tournament.objects.filter(next_start__lte=now + span, hidden=False).iterator(chunk_size=20):
        for at, encounter in schedule.coming(store.progress_of(tournament), now):
            if encounter.playable and at <= now + span:
                yield Start(tournament, encounter, at)


def pass_due_starts() -> None:
    """Take each tournament whose next start has come through the gate, which opens any online tables."""
    for tournament_id in list(Tournament.objects.filter(next_start__lte=timezone.now()).values_list("pk", flat=True)):
        with suppress(RefusedError):  # deleted meanwhile
            store.change(tournament_id, lambda _state: None, store.By.SITE, then=lambda: None)
