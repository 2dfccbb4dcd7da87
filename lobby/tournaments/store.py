"""The one gate of a tournament: run an action on its state, write that if nobody else has, and log the difference."""

import secrets
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.common.database_errors import unavailable
from games.common.refusals import RefusedError
from games.models import Player
from games.runtime import events
from lobby.models import Entrant, EntryLink, Organiser, Series, Tournament, TournamentChange

from . import alerts, online_encounters
from .engine import calling, schedule
from .engine.changes import Edit, edits_between
from .engine.progress import TournamentProgress
from .engine.regulation import Regulation
from .engine.state import State, decode, encode

By = TournamentChange.By

CHANCE = secrets.SystemRandom()
_ATTEMPTS = 30


def no_such_tournament() -> RefusedError:
    return RefusedError("unknown", _("There is no such tournament. Check the link, or ask for a new one."), status=404)


def find(tournament_id: str) -> Tournament:
    found = Tournament.objects.filter(pk=tournament_id.lower()).first()
    if found is None:
        raise no_such_tournament()
    return found


def progress_of(tournament: Tournament) -> TournamentProgress:
    """The result is cached and shared, so the caller must not change it."""
    return _progress(tournament.state)


@lru_cache(maxsize=16)
def _progress(text: str) -> TournamentProgress:
    return TournamentProgress(decode(text))


@transaction.atomic
def create(name: str, regulation: Regulation, founder: Player, series: Series | None = None) -> Tournament:
    """The next edition of a series, or the first of a new one."""
    state, series = encode(State(name, regulation)), series or Series.objects.create()
    edition = max(series.editions.values_list("edition", flat=True), default=0) + 1
    tournament = Tournament.objects.create(
        name=name, state=state, secret=secrets.token_hex(16), series=series, edition=edition
    )
    Organiser.objects.create(tournament=tournament, player=founder, founder=True)
    return tournament


def change(
    tournament_id: str,
    action: Callable[[State], object],
    by: By,
    player: Player | None = None,
    *,
    then: Callable[[], object] | None = None,
) -> list[Edit]:
    """Apply the action, and again if someone else wrote first. `then` runs in the transaction of the write."""
    for _attempt in range(_ATTEMPTS):
        tournament = find(tournament_id)
        before = progress_of(tournament).state
        asked = before.copy()
        action(asked)
        state = asked.copy()
        calling.advance(state, CHANCE, now := timezone.now())
        edits, consequences = edits_between(before, asked), edits_between(asked, state)
        if not (edits or consequences or then):
            return []
        revision, text, progress = tournament.revision + 1, encode(state), TournamentProgress(state)
        with transaction.atomic():
            unchanged = Tournament.objects.filter(pk=tournament.pk, revision=tournament.revision)
            if not unchanged.update(state=text, revision=revision, used_at=now, **summary_of(progress, now)):
                continue
            for made, author, person in ((edits, by, player), (consequences, By.SITE, None)):
                if made:
                    tournament.changes.create(revision=revision, by=author, player=person, edits=made)
            _issue_links(tournament, before, state)
            if entered := [edit.key for edit in edits if edit.section == "results" and edit.after]:
                tournament.reported_results.filter(key__in=entered).delete()
            if then:
                then()
            online_encounters.follow(tournament, progress)
            alerts.changed(tournament, progress_of(tournament), progress)
            announce(tournament.pk)
        return edits
    raise unavailable()


def summary_of(progress: TournamentProgress, now: datetime) -> dict[str, Any]:
    """The columns that follow from the state."""
    state = progress.state
    return {
        "name": state.name,
        "winners": [state.entries[entry].label for place, entry in progress.podium if place == 1],
        "next_start": min((start for start, _encounter in schedule.coming(progress, now)), default=None),
    }


def group_of(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def announce(tournament_id: str, **columns: Any) -> None:
    """Tell the tournament's open pages to reload, and update any given columns."""
    row = Tournament.objects.filter(pk=tournament_id)
    row.update(version=F("version") + 1, **columns)
    events.publish(
        group_of(tournament_id), {"type": "tournament", "version": row.values_list("version", flat=True).first()}
    )


def _issue_links(tournament: Tournament, before: State, after: State) -> None:
    """For each new entry: the pair's link, and a personal one for each of its people."""
    new = {id_: entry for id_, entry in after.entries.items() if id_ not in before.entries and not entry.bot}
    EntryLink.objects.bulk_create((EntryLink(tournament=tournament, entry=id_) for id_ in new), ignore_conflicts=True)
    people = (Entrant(tournament=tournament, person=person) for entry in new.values() for person in entry.people)
    Entrant.objects.bulk_create(people, ignore_conflicts=True)
