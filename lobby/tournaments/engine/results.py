"""Entering and correcting results."""

from collections.abc import Mapping

from msgspec.structs import replace

from .errors import gone
from .progress import Encounter, TournamentProgress
from .standings import Result
from .state import Stage, State


def enter(state: State, results: Mapping[str, Result | None]) -> None:
    """Enter results by their encounters' keys. None clears a result."""
    progress = TournamentProgress(state)
    for key, result in results.items():
        encounter = progress.encounter(key)
        if result is None:
            state.results.pop(key, None)
        elif not encounter.entered or result.seen_from(encounter.meeting[0]) != encounter.result:
            state.results[key] = result


def enter_if_unplayed(state: State, results: Mapping[str, Result]) -> None:
    """Enter results from tables or players. They never replace one that is already there."""
    known = TournamentProgress(state).by_key
    state.results |= {key: result for key, result in results.items() if key in known and known[key].playable}


def send_through(state: State, key: str, entry: int) -> None:
    """Say who goes on from a knockout encounter that ended level."""
    result = TournamentProgress(state).encounter(key).result
    if result is None or result.scores[0] != result.scores[1] or entry not in result.entries:
        raise gone()
    state.results[key] = replace(result, through=result.entries.index(entry))


def use_real_cards(state: State, key: str, *, real: bool) -> None:
    encounter = TournamentProgress(state).encounter(key)
    state.pairings[encounter.id] = replace(encounter.pairing, real_cards=real)


def displaced(before: TournamentProgress, after: TournamentProgress) -> list[Encounter]:
    """The knockout's played encounters, as they were, whose results a change sets aside or moves to another round."""

    def place(encounter: Encounter | None) -> tuple[int, bool] | None:
        return (encounter.pairing.round, encounter.pairing.for_third) if encounter else None

    played = (each for each in before.of_stage(Stage.KNOCKOUT) if each.entered and each.key in after.state.results)
    return [each for each in played if place(after.by_key.get(each.key)) != place(each)]


def keep_as_played(state: State, before: TournamentProgress) -> None:
    """Fix who meets whom in every round where a change would displace a result, as it was before the change."""
    while lost := displaced(before, TournamentProgress(state)):
        pinned = {}
        for encounter in before.rounds[lost[0].pairing.round]:
            if pairing := state.pairings.get(encounter.id):
                a, b = (
                    side if who is None else who for side, who in zip(pairing.sides, encounter.entries, strict=True)
                )
                pinned[encounter.id] = replace(pairing, sides=(a, b))
        if pinned.items() <= state.pairings.items():
            return
        state.pairings |= pinned
