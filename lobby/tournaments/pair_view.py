"""A tournament as one pair sees it: where it plays next, and how it has done."""

from datetime import date
from functools import cached_property

from .engine import schedule
from .engine.progress import Encounter
from .engine.regulation import Format
from .engine.standings import Standing
from .engine.state import Stage
from .overview import Overview, Row


class PairView:
    def __init__(self, overview: Overview, entry: int) -> None:
        self.id, self.pair = entry, overview.state.entries[entry]
        self._overview, self._progress, self._state = overview, overview.progress, overview.state
        self._own = [each for each in self._progress.in_order if entry in each.entries]
        self._order = {round_id: at for at, round_id in enumerate(self._progress.rounds)}

    @cached_property
    def to_play(self) -> list[Row]:
        """The next one first. Those that are overdue, or postponed with no new day, come last."""
        return [self._overview.row(each) for each in sorted((e for e in self._own if not e.done), key=self._turn)]

    @cached_property
    def next(self) -> Row | None:
        """With its online table, which comes before any date."""
        called = [row.encounter for row in self.to_play if self._state.rounds[row.encounter.pairing.round].called]
        at_a_table = (row for row in self._overview.rows(called) if row.live)
        return next(at_a_table, None) or next(
            iter(self._overview.rows([row.encounter for row in self.to_play[:1]])), None
        )

    @cached_property
    def played(self) -> list[Row]:
        return [self._overview.row(each) for each in self._own if each.result and each.done and not each.void]

    @property
    def rests_in(self) -> list[str]:
        """The titles of the rounds without it, from now until its next encounter."""
        return [
            self._overview.round_titles[id_]
            for id_ in self._rounds_until_next
            if self.id in self._progress.resting(id_)
        ]

    @cached_property
    def walkover(self) -> Row | None:
        """Its last encounter before the next, if the opponents did not come."""
        until = self._order[self.next.encounter.pairing.round] if self.next else len(self._order)
        latest = [row for row in self.played if self._order[row.encounter.pairing.round] < until][-1:]
        return next((row for row in latest if all(side.absent == (side.entry != self.id) for side in row.sides)), None)

    @property
    def out(self) -> bool:
        return not self.to_play and not self._may_be_drawn_again()

    @cached_property
    def standing(self) -> Standing | None:
        return next((each for each in self._progress.standings.get(self.pair.group, ()) if each.entry == self.id), None)

    @property
    def place(self) -> int | None:
        """The final place."""
        if self._progress.finished and self._state.regulation.format is Format.ALL_PLAY_ALL:
            return self.standing.place if self.standing else None
        return next((place for place, who in self._progress.podium if who == self.id), None)

    @property
    def _rounds_until_next(self) -> list[int]:
        ahead = self._overview.round_ahead
        if self.next is None or ahead is None:
            return []
        return list(self._order)[self._order[ahead] : self._order[self.next.encounter.pairing.round]]

    def _turn(self, encounter: Encounter) -> tuple[bool, date]:
        when, today = schedule.when_of(self._state, encounter), self._overview.today
        return when.postponed or (when.day or today) < today, when.day or (date.max if self._state.dates else today)

    def _may_be_drawn_again(self) -> bool:
        state, own = self._state, self._own
        if self.pair.withdrawn:
            return False
        if not state.rounds_of(Stage.KNOCKOUT):
            return not state.rounds or state.regulation.format is Format.GROUPS
        if not own or own[-1].stage is not Stage.KNOCKOUT:
            return False
        semi_final = self._progress.final is None and len(self._progress.rounds[own[-1].pairing.round]) == 2
        return own[-1].winner in (None, self.id) or (semi_final and state.regulation.third_place)
