"""Keeps an `OnlineEncounter` for each encounter that needs a table. `online.supervising` then runs the tables."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import convert, json
from msgspec.structs import replace

from games import clock
from lobby.models import OnlineEncounter, Tournament

from .engine.calling import called_encounters
from .engine.progress import Encounter, TournamentProgress
from .engine.regulation import Regulation
from .engine.state import State

Status = OnlineEncounter.Status

SUPERVISE = "tournament tables"


def follow(tournament: Tournament, progress: TournamentProgress) -> None:
    """Add, update or stop online encounters to match the tournament. Runs in the transaction of each change."""
    state, wanted = progress.state, called_encounters(progress, timezone.now())
    busy: set[int] = set()
    changed = False
    for online in live(tournament).select_for_update():
        if online.key in wanted:
            busy.update(wanted[online.key].meeting)
        changed |= _update(online, state, wanted.get(online.key))
    if wanted and state.running:
        had = tournament.online_encounters.filter(key__in=wanted).exclude(status__in=OnlineEncounter.GIVEN_UP)
        for key in had.values_list("key", flat=True):
            wanted.pop(key, None)
        changed |= _add(tournament, state, list(wanted.values()), busy)
    if changed:
        clock.wake(SUPERVISE, tournament.pk)


def live(tournament: Tournament) -> QuerySet[OnlineEncounter]:
    return tournament.online_encounters.filter(status__in=OnlineEncounter.LIVE)


def regulation_of(online: OnlineEncounter) -> Regulation:
    return convert(online.regulation, Regulation)


def deadline_of(online: OnlineEncounter) -> datetime:
    return online.since + timedelta(minutes=online.regulation["grace"])


def as_json(value: object) -> Any:
    """The value as a JSON column will return it."""
    return json.decode(json.encode(value))


def _add(tournament: Tournament, state: State, encounters: list[Encounter], busy: set[int]) -> bool:
    """Only tables that open with their round get its duplicate deals. Later, the deals may be known."""
    lots = {state.rounds[each.pairing.round].lot for each in encounters}
    begun = set(tournament.online_encounters.filter(lot__in=lots).values_list("lot", flat=True))
    rows = []
    for encounter in encounters:
        if busy.isdisjoint(encounter.meeting):
            busy.update(encounter.meeting)
            lot = state.rounds[encounter.pairing.round].lot
            duplicate = state.regulation.duplicate and lot not in begun
            terms = {"key": encounter.key, "entries": encounter.meeting, **_terms(state, encounter, encounter.meeting)}
            rows.append(OnlineEncounter(tournament=tournament, lot=lot, duplicate=duplicate, **terms))
    return bool(OnlineEncounter.objects.bulk_create(rows))


def _update(online: OnlineEncounter, state: State, encounter: Encounter | None) -> bool:
    terms: dict[str, Any] = _terms(state, encounter, online.meeting) if encounter else {"status": Status.STOPPING}
    if encounter and online.status == Status.PLAYING:
        del terms["regulation"]  # an encounter ends under the rules that it began with
    if all(getattr(online, name) == value for name, value in terms.items()):
        return False
    if online.paused and state.running:
        terms["since"] = timezone.now()
    OnlineEncounter.objects.filter(pk=online.pk).update(due_at=timezone.now(), **terms)
    return True


def _terms(state: State, encounter: Encounter, seated: tuple[int, int]) -> dict[str, Any]:
    """A correction may change the encounter's sides. The pairs stay `seated` as they are."""
    grace = state.regulation.grace + state.rounds[encounter.pairing.round].extra
    pairs = [state.entries[entry] for entry in seated]
    return {
        "regulation": as_json(replace(state.regulation, grace=grace)),
        "seats": [pair.bot or pair.people[position] for position in (0, 1) for pair in pairs],
        "paused": not state.running,
    }
