"""Calling rounds to their online tables."""

from contextlib import suppress
from datetime import datetime
from random import Random

from msgspec.structs import replace

from . import drawing, schedule
from .errors import TournamentError, gone
from .progress import Encounter, TournamentProgress
from .state import State, When


def round_to_call(progress: TournamentProgress, now: datetime) -> int | None:
    """The first round with an encounter to play. One that is put off does not hold up the next round."""
    to_play = (each for each in progress.in_order if not each.done and not _is_put_off(progress.state, each, now))
    return next((each.pairing.round for each in to_play), None)


def call_round(state: State, now: datetime) -> None:
    current = round_to_call(TournamentProgress(state), now)
    if current is None or not state.regulation.online:
        raise gone()
    state.rounds[current], state.running = replace(state.rounds[current], called=True), True


def set_running(state: State, *, running: bool) -> None:
    state.running = running and state.regulation.online


def add_time(state: State, round_id: int, minutes: int) -> None:
    if round_id not in state.rounds:
        raise gone()
    state.rounds[round_id] = replace(state.rounds[round_id], extra=state.rounds[round_id].extra + minutes)


def advance(state: State, chance: Random, now: datetime) -> None:
    """What a running tournament does by itself: draw what is due, and call the next round once its time has come."""
    if not (state.running and state.regulation.rounds_follow and state.rounds):
        return
    with suppress(TournamentError):  # nothing is due, or the desk has to put level pairs in order
        drawing.draw(state, chance)
    if (round_id := round_to_call(TournamentProgress(state), now)) is None:
        return
    # A round whose day has passed waits for the desk. Called now, it would be lost by everyone.
    when = state.dates.get(round_id)
    if not (when and when.day) or (when.day == schedule.today_of(state, now) and _has_begun(state, when, now)):
        call_round(state, now)


def called_encounters(progress: TournamentProgress, now: datetime) -> dict[str, Encounter]:
    """The encounters that should be at an online table now, by key."""
    state = progress.state
    called = (each for id_, found in progress.rounds.items() if state.rounds[id_].called for each in found)
    return {
        each.key: each
        for each in called
        if each.playable and progress.is_online(each) and not _is_put_off(state, each, now)
    }


def _is_put_off(state: State, encounter: Encounter, now: datetime) -> bool:
    return encounter.key in state.moved and not _has_begun(state, schedule.when_of(state, encounter), now)


def _has_begun(state: State, when: When, now: datetime) -> bool:
    start = schedule.start_of(state, when)
    return start is not None and when.time is not None and start <= now
