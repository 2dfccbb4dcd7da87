"""Calling rounds to their online tables."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from . import drawing
from .errors import TournamentError, gone
from .progress import Encounter, TournamentProgress
from .state import State


def call_round(state: State) -> None:
    current = TournamentProgress(state).current_round
    if current is None or not state.regulation.online:
        raise gone()
    state.rounds[current], state.running = replace(state.rounds[current], called=True), True


def set_running(state: State, *, running: bool) -> None:
    state.running = running and state.regulation.online


def add_time(state: State, round_id: int, minutes: int) -> None:
    if round_id not in state.rounds:
        raise gone()
    state.rounds[round_id] = replace(state.rounds[round_id], extra=state.rounds[round_id].extra + minutes)


def advance(state: State, chance: Random) -> None:
    """What a running tournament does by itself: draw what is due, and call the next round."""
    if not (state.running and state.regulation.rounds_follow and state.rounds):
        return
    with suppress(TournamentError):  # nothing is due, or the desk has to put level pairs in order
        drawing.draw(state, chance)
    with suppress(TournamentError):
        call_round(state)


def called_encounters(progress: TournamentProgress) -> dict[str, Encounter]:
    """The encounters that should be at an online table now, by key."""
    called = (each for id_, found in progress.rounds.items() if progress.state.rounds[id_].called for each in found)
    return {each.key: each for each in called if each.playable and progress.is_online(each)}
