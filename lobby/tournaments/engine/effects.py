"""What a change would do beyond what was asked, which the desk is shown first."""

from dataclasses import dataclass
from typing import NamedTuple

from .progress import Encounter, TournamentProgress
from .results import displaced
from .standings import Result, Standing
from .state import Stage


class Move(NamedTuple):
    entry: int
    before: int
    after: int


@dataclass(frozen=True)
class Effects:
    replaced: list[tuple[Result, Result | None]]
    set_aside: list[Encounter]  # as they were
    restored: list[Encounter]
    carried: list[Encounter]  # played in one round of the knockout, and now counting in another
    repaired: list[Encounter]  # of the knockout, where other entries now meet
    redrawn: list[int]  # rounds of the groups that have lost an encounter to another round
    added: list[Encounter]  # to a round of the groups that is otherwise as it was
    walkovers: list[Encounter]  # that follow from a withdrawal
    voided: list[Encounter]  # as they were
    qualified: list[int]  # entries that now reach the knockout
    eliminated: list[int]  # and those that no longer do
    level: list[list[Standing]]  # entries that now end level
    moves: list[Move]  # in the standings
    podium: list[tuple[int, int]] | None  # if it was settled and now differs

    @property
    def weighty(self) -> bool:
        """Whether it alters something that people have already been told."""
        results = self.replaced or self.set_aside or self.restored or self.carried
        return bool(results or self.repaired or self.redrawn or self.added or self.podium is not None)


def effects_of(before: TournamentProgress, after: TournamentProgress) -> Effects:
    old, new = before.state.results, after.state.results
    knockout = [(was, after.encounters.get(was.id)) for was in before.of_stage(Stage.KNOCKOUT)]
    groups = [(was, after.encounters.get(was.id)) for was in before.of_stage(Stage.GROUPS)]
    redrawn = {was.pairing.round for was, now in groups if now and now.pairing.round != was.pairing.round}
    kept_rounds = before.rounds.keys() - redrawn
    settled = {key for key, each in before.by_key.items() if each.void or each.result}
    through_before, through_after = _sure_to_go_through(before), _sure_to_go_through(after)
    level_before = list(map(_entries_in, before.level_sets()))
    return Effects(
        replaced=[(result, new.get(key)) for key, result in old.items() if _differs(result, new.get(key))],
        set_aside=[before.by_key[key] for key in after.set_aside if key in before.by_key],
        restored=[after.by_key[key] for key in before.set_aside if key in after.by_key and key in new],
        carried=[after.by_key[each.key] for each in displaced(before, after) if each.key in after.by_key],
        repaired=[now for was, now in knockout if now and not now.entered and _someone_changed(was, now)],
        redrawn=[round_id for round_id in after.rounds if round_id in redrawn],
        added=[
            each for each in after.in_order if each.id not in before.encounters and each.pairing.round in kept_rounds
        ],
        walkovers=[each for each in after.in_order if each.cancelled and each.result and each.key not in settled],
        voided=[was for was, now in groups if now and now.void and not was.void],
        qualified=sorted(through_after - through_before) if before.groups_done else [],
        eliminated=sorted(through_before - through_after) if before.groups_done else [],
        level=[level for level in after.level_sets() if _entries_in(level) not in level_before],
        moves=_moves(before, after),
        podium=after.podium if before.podium and before.podium != after.podium else None,
    )


def _differs(old: Result, new: Result | None) -> bool:
    """Whether a result is replaced. Adding game points, or who goes through, does not replace it."""
    if new is None:
        return True
    new = new.seen_from(old.entries[0])
    if (old.scores, old.absent) != (new.scores, new.absent):
        return True
    return old.games not in (None, new.games) or old.through not in (None, new.through)


def _someone_changed(was: Encounter, now: Encounter) -> bool:
    return any(entry is not None and entry not in now.entries for entry in was.entries)


def _sure_to_go_through(progress: TournamentProgress) -> set[int]:
    """With those who are level, if there is a place for them all and only their order is open."""
    through = {entry for group in progress.groups for entry in progress.going_through(group)}
    places = progress.state.regulation.qualifiers
    for level in progress.level_sets(hanging=True):
        contenders = progress.contenders(progress.state.entries[level[0].entry].group)
        if sum(map(len, contenders[: contenders.index(level) + 1])) <= places:
            through |= _entries_in(level)
    return through


def _entries_in(level: list[Standing]) -> set[int]:
    return {standing.entry for standing in level}


def _moves(before: TournamentProgress, after: TournamentProgress) -> list[Move]:
    places = {each.entry: each.place for standings in before.standings.values() for each in standings if each.played}
    return [
        Move(standing.entry, places[standing.entry], standing.place)
        for standings in after.standings.values()
        for standing in standings
        if places.get(standing.entry, standing.place) != standing.place
    ]
