"""Taking a results sheet into a tournament. Before the draw, the sheet supplies the pairs and the draw too."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _
from games.text import name_key
from lobby.tournaments.engine import drawing, entries
from lobby.tournaments.engine.course import Course, Encounter
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.regulation import MAX_ENTRIES, Format
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import Adjustment, Entry, Stage, State, label_key, result_key

from .entries import lists_players, read_adjustments, read_entries
from .grid import Grid
from .results import SheetRow, read_results, read_scores, whole_number

_STAGES = {"knockout": Stage.KNOCKOUT, "eliminatorias": Stage.KNOCKOUT, "matamata": Stage.KNOCKOUT}
_STAGES |= {"playoff": Stage.PLAY_OFF, "desempate": Stage.PLAY_OFF}


def take_in(state: State, grids: Sequence[Grid], chance: Random) -> None:
    """All of it or none: a caller that catches the error throws the state away. A row with no scores clears nothing."""
    rows = read_results(grids)
    if not rows:
        raise TournamentError(_("The sheet has no encounters."))
    _Import(state, rows, chance).run(grids)


class _Import:
    def __init__(self, state: State, rows: list[SheetRow], chance: Random) -> None:
        self.state, self.rows, self.chance = state, rows, chance
        self.rounds: dict[Stage, dict[str, list[SheetRow]]] = {stage: {} for stage in Stage}
        knockout = state.regulation.format is Format.KNOCKOUT
        for row in rows:
            stage = Stage.KNOCKOUT if knockout else _STAGES.get(name_key(row.details.get("stage", "")), Stage.GROUPS)
            if stage is Stage.KNOCKOUT and state.regulation.format is Format.ALL_PLAY_ALL:
                raise TournamentError(_("This tournament has no knockout. Change its format first."), row=row.number)
            self.rounds[stage].setdefault(row.round, []).append(row)
        self.ids: dict[str, int] = {}

    def run(self, grids: Sequence[Grid]) -> None:
        state, drawn = self.state, bool(self.state.rounds)
        if not drawn:
            self._add_entries([grid for grid in grids if lists_players(grid)])
        self.ids = {label_key(entry.label): id_ for id_, entry in state.entries.items()}
        if not drawn and self.rounds[Stage.GROUPS]:
            self._assign_groups()
        for stage in (Stage.GROUPS, Stage.PLAY_OFF):
            if not state.rounds_of(stage) and (stage is Stage.PLAY_OFF or not drawn):
                self._draw_as_written(stage)
            self._enter_by_pairs(stage)
        for pair, points, reason in read_adjustments(grids):
            entry = self._id(pair, None)
            if Adjustment(entry, points, reason) not in state.adjustments.values() or not drawn:
                entries.adjust(state, entry, points, reason)
        for number, rows in enumerate(self.rounds[Stage.KNOCKOUT].values()):
            self._enter_knockout_round(number, rows)

    def _add_entries(self, lists: list[Grid]) -> None:
        listed = read_entries(lists) if lists else []
        for entry in (
            *listed,
            *(Entry(name=name) for name in dict.fromkeys(n for row in self.rows for n in row.pairs)),
        ):
            if label_key(entry.label) not in {label_key(known.label) for known in self.state.entries.values()}:
                entries.add(self.state, [entry], self.chance)

    def _id(self, name: str, row: int | None) -> int:
        if label_key(name) not in self.ids:
            raise TournamentError(_("No pair is called “%(name)s”."), row=row, name=name)
        return self.ids[label_key(name)]

    def _meeting(self, row: SheetRow) -> tuple[int, int]:
        return self._id(row.pairs[0], row.number), self._id(row.pairs[1], row.number)

    def _assign_groups(self) -> None:
        """Those who meet, however indirectly, are one group. A sheet that names its groups gives their order."""
        state, rows = self.state, [row for rows in self.rounds[Stage.GROUPS].values() for row in rows]
        groups: list[set[int]] = []
        for row in sorted(rows, key=lambda row: (len(stage := row.details.get("stage", "")), stage)):
            meeting = set(self._meeting(row))
            joined = [group for group in groups if group & meeting]
            if not joined:
                groups.append(meeting)
            for group in joined:
                joined[0] |= meeting | group
            groups = [group for group in groups if not any(group is other for other in joined[1:])]
        for id_, entry in state.entries.items():
            number = next((at for at, group in enumerate(groups) if id_ in group), None)
            if number is None:
                raise TournamentError(_("%(name)s has entered, but is not in the sheet."), name=entry.label)
            state.entries[id_] = replace(entry, group=number if state.regulation.format is Format.GROUPS else 0)

    def _draw_as_written(self, stage: Stage) -> None:
        rounds = self.rounds[stage]
        if len(rounds) > 2 * MAX_ENTRIES:
            raise TournamentError(_("A tournament has at most %(count)s rounds."), count=2 * MAX_ENTRIES)
        for name in sorted(rounds, key=int) if all(map(str.isdecimal, rounds)) else rounds:
            pairings = drawing.add_round(self.state, stage, map(self._meeting, rounds[name]), self.chance)
            for id_, row in zip(pairings, rounds[name], strict=True):
                if len({self.state.entries[entry].group for entry in self._meeting(row)}) > 1:
                    raise TournamentError(_("Those two pairs are not in the same group."), row=row.number)
                if (table := row.details.get("table", "")).isdecimal():
                    self.state.pairings[id_] = replace(self.state.pairings[id_], table=whole_number(table, row.number))

    def _enter_by_pairs(self, stage: Stage) -> None:
        """Whatever its round is called, a row belongs to the encounter of its two pairs."""
        unclaimed: dict[frozenset[int], list[Encounter]] = {}
        for encounter in Course(self.state).of_stage(stage):
            unclaimed.setdefault(frozenset(encounter.meeting), []).append(encounter)
        for row in (row for rows in self.rounds[stage].values() for row in rows):
            theirs = unclaimed.get(frozenset(self._meeting(row)))
            if not theirs:
                raise self._not_drawn(row)
            same_round = (each for each in theirs if str(self.state.rounds[each.pairing.round].number) == row.round)
            encounter = next(same_round, theirs[0])
            theirs.remove(encounter)
            self._enter(encounter, row)

    def _enter_knockout_round(self, number: int, rows: list[SheetRow]) -> None:
        """A round that has not started is rearranged to agree with the sheet."""
        state, meetings = self.state, [self._meeting(row) for row in rows]
        if number >= len(state.rounds_of(Stage.KNOCKOUT)):
            self._draw_knockout(rows[0])
        round_id = state.rounds_of(Stage.KNOCKOUT)[number]
        course = Course(state)
        drawn = {frozenset(each.entries) for each in course.rounds[round_id]}
        if not course.has_started(round_id) and not drawn.issuperset(map(frozenset, meetings)):
            playing = [each.id for each in course.rounds[round_id] if not each.bye]
            where = {who: (each.id, side) for each in course.rounds[round_id] for side, who in enumerate(each.entries)}
            for pairing, row, meeting in zip(playing, rows, meetings, strict=False):
                for side, entry in enumerate(meeting):
                    if entry not in where:
                        raise self._not_drawn(row)
                    drawing.exchange_sides(state, (pairing, side), where[entry])
                    where = {who: where[entry] if slot == (pairing, side) else slot for who, slot in where.items()}
                    where[entry] = (pairing, side)
        encounters = {frozenset(each.entries): each for each in Course(state).rounds[round_id]}
        for row, meeting in zip(rows, meetings, strict=True):
            if frozenset(meeting) not in encounters:
                raise self._not_drawn(row)
            self._enter(encounters[frozenset(meeting)], row)

    def _draw_knockout(self, first: SheetRow) -> None:
        """Of entries that ended level, those that the sheet has in the knockout went through."""
        named = {entry for rows in self.rounds[Stage.KNOCKOUT].values() for row in rows for entry in self._meeting(row)}
        for level in Course(self.state).level_sets(hanging=True):
            drawing.rule_on(self.state, sorted((line.entry for line in level), key=lambda entry: entry not in named))
        if not Course(self.state).awaits_draw:
            raise self._not_drawn(first)
        drawing.draw(self.state, self.chance)

    def _enter(self, encounter: Encounter, row: SheetRow) -> None:
        if row.scores is None:
            return
        details, meeting = row.details, self._meeting(row)
        games = read_scores(details.get("games a", ""), details.get("games b", ""), row.number)
        missing = details.get("no-show", "").upper().replace(" ", "")
        absent = missing in ("A", "AB"), missing in ("B", "AB")
        through = {"A": 0, "B": 1}.get(details.get("through", "").upper())
        result = Result(meeting, row.scores, games, absent, through)
        if meeting != encounter.meeting:
            flipped = None if through is None else 1 - through
            result = Result(meeting[::-1], row.scores[::-1], games and games[::-1], absent[::-1], flipped)
        if encounter.result == result:
            return
        try:
            if not any(absent) and not details.get("unusual"):
                self.state.regulation.require_possible(row.scores)
        except TournamentError as error:
            raise TournamentError(error.text, row=row.number, **error.params) from None
        self.state.results[result_key(encounter.id, encounter.meeting)] = result

    @staticmethod
    def _not_drawn(row: SheetRow) -> TournamentError:
        text = _("The draw has no such encounter between %(one)s and %(other)s.")
        return TournamentError(text, row=row.number, one=row.pairs[0], other=row.pairs[1])
