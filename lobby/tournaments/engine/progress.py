"""All that follows from a tournament's state. It is never stored, so a correction reaches all of it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from .draws import NOBODY
from .errors import gone
from .regulation import Format
from .standings import Result, Standing, rank
from .state import Origin, Pairing, Side, Stage, State, Withdrawal, result_key


@dataclass(slots=True)
class Encounter:
    id: int  # the pairing's id
    pairing: Pairing
    stage: Stage
    entries: tuple[int | None, int | None]  # None until it is known
    key: str = ""  # of its result; blank unless two entries meet
    leg: int = 1  # 2 when the two meet for the second time in this stage, and so on
    result: Result | None = None  # in the order of `entries`
    entered: bool = False  # the result is stored, and does not just follow from a withdrawal
    void: bool = False  # one of the two was struck out

    @property
    def bye(self) -> bool:
        return NOBODY in self.entries

    @property
    def meeting(self) -> tuple[int, int]:
        a, b = self.entries
        if not a or not b:
            raise gone()
        return a, b

    @property
    def playable(self) -> bool:
        return bool(self.key) and self.result is None and not self.void

    @property
    def cancelled(self) -> bool:
        """Whether a withdrawal means that it will not be played."""
        return not self.entered and (self.void or self.result is not None)

    @property
    def needs_winner(self) -> bool:
        result = self.result
        return self.stage is Stage.KNOCKOUT and bool(result and result.winning_side is None and not any(result.absent))

    @property
    def done(self) -> bool:
        return self.bye or self.void or (self.result is not None and not self.needs_winner)

    @property
    def winner(self) -> int | None:
        if self.bye:
            return self.entries[1] if self.entries[0] == NOBODY else self.entries[0]
        if not self.done or self.result is None:
            return None
        side = self.result.winning_side
        return NOBODY if side is None else self.entries[side]

    @property
    def loser(self) -> int | None:
        if self.bye or not self.winner:
            return NOBODY if self.done else None
        return self.entries[self.entries[0] == self.winner]


class TournamentProgress:
    def __init__(self, state: State) -> None:
        self.state = state
        self.encounters: dict[int, Encounter] = {}
        self.by_key: dict[str, Encounter] = {}
        self.rounds: dict[int, list[Encounter]] = {id_: [] for stage in Stage for id_ in state.rounds_of(stage)}
        self._withdrawn = {id_: entry.withdrawn for id_, entry in state.entries.items() if entry.withdrawn}
        # Pairings are taken in the order drawn, so that moving one to another round never changes its leg.
        stages = {id_: round_.stage for id_, round_ in state.rounds.items()}
        for id_, pairing in sorted(state.pairings.items()):
            if (stage := stages[pairing.round]) is not Stage.KNOCKOUT:
                self.rounds[pairing.round].append(self._resolve(id_, stage))
        for id_ in sorted(id_ for id_ in state.pairings if id_ not in self.encounters):
            self.rounds[state.pairings[id_].round].append(self._resolve(id_, Stage.KNOCKOUT))

    @property
    def in_order(self) -> list[Encounter]:
        """Every encounter, round by round."""
        return [encounter for encounters in self.rounds.values() for encounter in encounters]

    def encounter(self, key: str) -> Encounter:
        """The encounter with that key. Refuses if a correction has changed who meets there."""
        if key not in self.by_key:
            raise gone()
        return self.by_key[key]

    def of_stage(self, stage: Stage) -> list[Encounter]:
        return [encounter for round_id in self.state.rounds_of(stage) for encounter in self.rounds[round_id]]

    @cached_property
    def legs(self) -> int:
        return max((encounter.leg for encounter in self.of_stage(Stage.GROUPS)), default=1)

    @cached_property
    def groups(self) -> dict[int, list[int]]:
        members = defaultdict(list)
        for id_, entry in sorted(self.state.entries.items()):
            if self.state.regulation.format is not Format.KNOCKOUT and entry.withdrawn is not Withdrawal.STRUCK_OUT:
                members[entry.group].append(id_)
        return dict(sorted(members.items()))

    @cached_property
    def standings(self) -> dict[int, list[Standing]]:
        state = self.state
        results, adjustments = defaultdict(list), dict.fromkeys(state.entries, 0)
        for encounter in self.of_stage(Stage.GROUPS):
            if encounter.result and not encounter.void:
                results[state.entries[encounter.result.entries[0]].group].append(encounter.result)
        for adjustment in state.adjustments.values():
            adjustments[adjustment.entry] += adjustment.points
        play_offs = [encounter.result for encounter in self.of_stage(Stage.PLAY_OFF) if encounter.result]
        rulings = [ruling for _id, ruling in sorted(state.rulings.items())]
        ranking = state.regulation.ranking
        return {
            group: rank(members, results[group], ranking, adjustments=adjustments, play_offs=play_offs, rulings=rulings)
            for group, members in self.groups.items()
        }

    @cached_property
    def groups_done(self) -> bool:
        encounters = [*self.of_stage(Stage.GROUPS), *self.of_stage(Stage.PLAY_OFF)]
        return bool(encounters) and all(encounter.done for encounter in encounters)

    def contenders(self, group: int) -> list[list[Standing]]:
        """A group's standings, in lists of equal place, without entries that withdrew before the knockout."""
        knockout = self.state.rounds_of(Stage.KNOCKOUT)
        out = self.state.rounds[knockout[0]].passed_over if knockout else self._withdrawn
        standings = (standing for standing in self.standings.get(group, []) if standing.entry not in out)
        return [list(same) for _place, same in groupby(standings, key=lambda standing: standing.place)]

    def level_sets(self, *, hanging: bool = False) -> list[list[Standing]]:
        """Sets of tied entries. With `hanging`, only ties that decide a place in the knockout."""
        regulation, found = self.state.regulation, []
        for group in self.groups if self.groups_done else ():
            ahead = 0
            for level in self.contenders(group):
                hangs = regulation.format is Format.GROUPS and ahead < regulation.qualifiers
                if len(level) > 1 and (hangs or not hanging):
                    found.append(level)
                ahead += len(level)
        return found

    def going_through(self, group: int) -> set[int]:
        """A group's entries that are in the knockout, or before its draw those that would be as things stand."""
        if knockout := self.state.rounds_of(Stage.KNOCKOUT):
            drawn = {entry for encounter in self.rounds[knockout[0]] for entry in encounter.entries}
            return {entry for entry in self.groups[group] if entry in drawn}
        regulation, through = self.state.regulation, set[int]()
        for level in self.contenders(group) if regulation.format is Format.GROUPS else ():
            if len(through) + len(level) > regulation.qualifiers or not level[0].played:
                break
            through.update(standing.entry for standing in level)
        return through

    @cached_property
    def current_round(self) -> int | None:
        """The first round with an encounter still to play."""
        return next((id_ for id_, found in self.rounds.items() if not all(each.done for each in found)), None)

    def has_started(self, round_id: int) -> bool:
        return self.state.rounds[round_id].called or any(encounter.entered for encounter in self.rounds[round_id])

    def resting(self, round_id: int) -> list[int]:
        encounters = self.rounds[round_id]
        stage = self.state.rounds[round_id].stage
        if stage is not Stage.GROUPS:
            return [encounter.winner for encounter in encounters if encounter.bye and encounter.winner]
        busy = {entry for each in encounters if not (each.void or each.cancelled) for entry in each.entries}
        return [entry for entry in self.state.entries if entry not in busy and entry not in self._withdrawn]

    @cached_property
    def final(self) -> Encounter | None:
        knockout = self.state.rounds_of(Stage.KNOCKOUT)
        last = [each for each in self.rounds[knockout[-1]] if not each.pairing.for_third] if knockout else []
        return last[0] if len(last) == 1 else None

    @property
    def finished(self) -> bool:
        one_stage = self.state.regulation.format is Format.ALL_PLAY_ALL
        return bool(self.rounds) and self.current_round is None and (one_stage or self.final is not None)

    @property
    def awaits_draw(self) -> bool:
        return self.current_round is None and not self.finished

    @property
    def podium(self) -> list[tuple[int, int]]:
        """Places and entries, once it is over."""
        if not self.finished:
            return []
        if self.final is None:
            return [
                (standing.place, standing.entry)
                for standings in self.standings.values()
                for standing in standings
                if standing.place <= 3
            ]
        third = [each.winner for each in self.rounds[self.final.pairing.round] if each.pairing.for_third]
        return [(place, entry) for place, entry in enumerate([self.final.winner, self.final.loser, *third], 1) if entry]

    @cached_property
    def set_aside(self) -> dict[str, Result]:
        """Results that were played, but between entries that no longer meet in that stage."""
        return {key: result for key, result in self.state.results.items() if key not in self.by_key}

    def is_online(self, encounter: Encounter) -> bool:
        in_hall = all(entry and self.state.entries[entry].in_hall for entry in encounter.entries)
        return self.state.regulation.online and not encounter.pairing.real_cards and not in_hall

    def _resolve(self, id_: int, stage: Stage) -> Encounter:
        pairing = self.state.pairings[id_]
        a, b = self._entry_on(pairing.sides[0]), self._entry_on(pairing.sides[1])
        encounter = self.encounters[id_] = Encounter(id_, pairing, stage, (a, b))
        if a and b:
            while (key := result_key(stage, encounter.leg, (a, b))) in self.by_key:
                encounter.leg += 1
            encounter.key, self.by_key[key] = key, encounter
            if (result := self.state.results.get(key)) is not None:
                encounter.result, encounter.entered = result.seen_from(a), True
            if a in self._withdrawn or b in self._withdrawn:
                ways = self._withdrawn.get(a), self._withdrawn.get(b)
                encounter.void = stage is not Stage.KNOCKOUT and Withdrawal.STRUCK_OUT in ways
                if not encounter.entered and not encounter.void:
                    encounter.result = self.state.regulation.no_show((a, b), (bool(ways[0]), bool(ways[1])))
        return encounter

    def _entry_on(self, side: Side) -> int | None:
        if isinstance(side, int):
            return side
        if side.origin is not Origin.PLACE:
            earlier = self.encounters[side.of]
            return earlier.winner if side.origin is Origin.WINNER else earlier.loser
        if not self.groups_done:
            return None
        order = [level[0].entry if len(level) == 1 else None for level in self.contenders(side.of) for _ in level]
        return order[side.place - 1] if side.place <= len(order) else NOBODY
