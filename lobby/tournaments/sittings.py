"""Which encounters have an online table. This follows every change; `online.attending` then sees to the tables."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import convert, json
from msgspec.structs import replace

from games import clock
from lobby.models import Sitting, Tournament

from .engine.calling import called_encounters
from .engine.course import Course, Encounter
from .engine.regulation import Regulation
from .engine.state import State

Status = Sitting.Status

ATTEND = "tournament tables"


def follow(tournament: Tournament, course: Course) -> None:
    """Inside the gate's transaction."""
    state, wanted = course.state, called_encounters(course)
    busy: set[int] = set()
    changed = False
    for sitting in live(tournament).select_for_update():
        if sitting.key in wanted:
            busy.update(wanted[sitting.key].meeting)
        changed |= _update(sitting, state, wanted.get(sitting.key))
    if wanted and state.running:
        had = tournament.sittings.filter(key__in=wanted).exclude(status__in=Sitting.GIVEN_UP)
        for key in had.values_list("key", flat=True):
            wanted.pop(key, None)
        changed |= _add(tournament, state, list(wanted.values()), busy)
    if changed:
        clock.wake(ATTEND, tournament.pk)


def live(tournament: Tournament) -> QuerySet[Sitting]:
    return tournament.sittings.filter(status__in=Sitting.LIVE)


def regulation_of(sitting: Sitting) -> Regulation:
    return convert(sitting.regulation, Regulation)


def deadline_of(sitting: Sitting) -> datetime:
    return sitting.since + timedelta(minutes=sitting.regulation["grace"])


def as_json(value: object) -> Any:
    """As it will come back from a JSON column."""
    return json.decode(json.encode(value))


def _add(tournament: Tournament, state: State, encounters: list[Encounter], busy: set[int]) -> bool:
    """Only the tables that open with a round get its duplicate deals: by a later one, they may be known."""
    lots = {state.rounds[each.pairing.round].lot for each in encounters}
    begun = set(tournament.sittings.filter(lot__in=lots).values_list("lot", flat=True))
    rows = []
    for encounter in encounters:
        if busy.isdisjoint(encounter.meeting):
            busy.update(encounter.meeting)
            lot = state.rounds[encounter.pairing.round].lot
            duplicate = state.regulation.duplicate and lot not in begun
            terms = _terms(state, encounter)
            rows.append(Sitting(tournament=tournament, key=encounter.key, lot=lot, duplicate=duplicate, **terms))
    return bool(Sitting.objects.bulk_create(rows))


def _update(sitting: Sitting, state: State, encounter: Encounter | None) -> bool:
    terms: dict[str, Any] = _terms(state, encounter) if encounter else {"status": Status.STOPPING}
    if encounter and sitting.status == Status.PLAYING:
        del terms["regulation"]  # an encounter ends under the rules that it began with
    if all(getattr(sitting, name) == value for name, value in terms.items()):
        return False
    if sitting.paused and state.running:
        terms["since"] = timezone.now()
    Sitting.objects.filter(pk=sitting.pk).update(due_at=timezone.now(), **terms)
    return True


def _terms(state: State, encounter: Encounter) -> dict[str, Any]:
    grace = state.regulation.grace + state.rounds[encounter.pairing.round].extra
    pairs = [state.entries[entry] for entry in encounter.meeting]
    return {
        "regulation": as_json(replace(state.regulation, grace=grace)),
        "seats": [pair.bot or pair.people[position] for position in (0, 1) for pair in pairs],
        "paused": not state.running,
    }
