"""Taking a results sheet into a tournament. Before the draw, the sheet supplies the pairs and the draw too."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from random import Random

from msgspec.structs import replace

from games.common.text import name_key
from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine import drawing, entries
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import Encounter, TournamentProgress
from lobby.tournaments.engine.regulation import MAX_ENTRIES, Format
from lobby.tournaments.engine.standings import Result
from lobby.tournaments.engine.state import Adjustment, Entry, Stage, State, Withdrawal, label_key

from .entries import lists_players, read_entries
from .grid import Grid
from .results import SheetRow, read_rows, read_scores, whole_number

_STAGES = {"knockout": Stage.KNOCKOUT, "eliminatorias": Stage.KNOCKOUT, "matamata": Stage.KNOCKOUT}
_STAGES |= {"playoff": Stage.PLAY_OFF, "desempate": Stage.PLAY_OFF}
_STRUCK_OUT = {"struckout", "resultadosanulados"}  # any other mark lets its results stand


def take_in(state: State, grids: Sequence[Grid], chance: Random) -> None:
    """Import a sheet. After an error the caller must discard the state. A row with no scores clears nothing."""
    rows, lists = read_rows(grids), [grid for grid in grids if lists_players(grid)]
    if not any(row.is_encounter for row in rows) and (state.rounds or not lists):
        raise TournamentError(_("The sheet has no encounters."))
    _Import(state, rows, chance).run(lists)


class _Import:
    def __init__(self, state: State, rows: list[SheetRow], chance: Random) -> None:
        self.state, self.chance = state, chance
        self.rounds: dict[Stage, dict[str, list[SheetRow]]] = {stage: {} for stage in Stage}
        self.notes: list[SheetRow] = []  # each about the one pair that it names
        for row in rows:
            stage = _STAGES.get(name_key(row.details.get("stage", "")), Stage.GROUPS)
            if row.is_encounter and state.regulation.format is Format.KNOCKOUT:
                stage = Stage.KNOCKOUT
            if stage is Stage.KNOCKOUT and state.regulation.format is Format.ALL_PLAY_ALL:
                raise TournamentError(_("This tournament has no knockout. Change its format first."), row=row.number)
            if row.is_encounter or stage is Stage.KNOCKOUT:
                self.rounds[stage].setdefault(row.round, []).append(row)
            elif row.pairs[0]:
                self.notes.append(row)
        self.ids: dict[str, int] = {}
        self.had_knockout = bool(state.rounds_of(Stage.KNOCKOUT))

    def run(self, lists: list[Grid]) -> None:
        state, drawn = self.state, bool(self.state.rounds)
        if not drawn:
            self._add_entries(lists)
        self.ids = {label_key(entry.label): id_ for id_, entry in state.entries.items()}
        if not drawn and self.rounds[Stage.GROUPS]:
            self._assign_groups()
            self._draw_as_written(Stage.GROUPS)
        if not state.rounds_of(Stage.PLAY_OFF):
            self._draw_as_written(Stage.PLAY_OFF)
        self._withdraw(but=self._named_in(Stage.KNOCKOUT))  # or its draw would pass them over
        self._enter_by_pairs(Stage.GROUPS)
        self._enter_by_pairs(Stage.PLAY_OFF)
        self._adjust()
        self._put_in_order()
        for number, rows in enumerate(self.rounds[Stage.KNOCKOUT].values()):
            if any(name for row in rows for name in row.pairs):
                self._enter_knockout_round(number, rows)

    def _rows_of(self, stage: Stage) -> list[SheetRow]:
        return [row for rows in self.rounds[stage].values() for row in rows]

    def _add_entries(self, lists: list[Grid]) -> None:
        known = {label_key(entry.label) for entry in self.state.entries.values()}
        new = [entry for entry in (read_entries(lists) if lists else ()) if label_key(entry.label) not in known]
        known.update(label_key(entry.label) for entry in new)
        for name in dict.fromkeys(name for stage in Stage for row in self._rows_of(stage) for name in row.pairs):
            if name and label_key(name) not in known:
                known.add(label_key(name))
                new.append(Entry(name=name))
        entries.add(self.state, new, self.chance)

    def _id(self, name: str, row: SheetRow) -> int:
        if label_key(name) not in self.ids:
            raise TournamentError(_("No pair is called “%(name)s”."), row=row.number, name=name)
        return self.ids[label_key(name)]

    def _meeting(self, row: SheetRow) -> tuple[int, int]:
        return self._id(row.pairs[0], row), self._id(row.pairs[1], row)

    def _named_in(self, stage: Stage) -> set[int]:
        return {self._id(name, row) for row in self._rows_of(stage) for name in row.pairs if name}

    def _noted(self, column: str) -> list[tuple[int, str, SheetRow]]:
        return [(self._id(row.pairs[0], row), cell, row) for row in self.notes if (cell := row.details.get(column))]

    def _withdraw(self, but: set[int]) -> None:
        for entry, cell, _row in self._noted("withdrew"):
            how = Withdrawal.STRUCK_OUT if name_key(cell) in _STRUCK_OUT else Withdrawal.RESULTS_STAND
            if entry not in but and self.state.entries[entry].withdrawn != how:
                entries.withdraw(self.state, entry, how)

    def _adjust(self) -> None:
        """Add the sheet's adjustments, except those that the tournament already has."""
        had = Counter(self.state.adjustments.values())
        for entry, cell, row in self._noted("adjustment"):
            points = whole_number(cell.removeprefix("-"), row.number) * (-1 if cell.startswith("-") else 1)
            adjustment = Adjustment(entry, points, row.details.get("reason", "")[:200])
            had[adjustment] -= 1
            if had[adjustment] < 0:
                with _about(row):
                    entries.adjust(self.state, entry, points, adjustment.reason)

    def _put_in_order(self) -> None:
        order = {entry: whole_number(cell, row.number) for entry, cell, row in self._noted("order")}
        for standings in TournamentProgress(self.state).standings.values() if order else ():
            for _place, same in groupby(standings, key=lambda standing: standing.place):
                level = [standing.entry for standing in same]
                if len(level) > 1 and order.keys() >= set(level):
                    self.state.rulings[self.state.new_id()] = tuple(sorted(level, key=order.__getitem__))

    def _assign_groups(self) -> None:
        """Those who meet, however indirectly, are one group. A sheet that names its groups gives their order."""
        state, rows = self.state, self._rows_of(Stage.GROUPS)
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
                self._number_table(id_, row)

    def _number_table(self, pairing: int, row: SheetRow) -> None:
        if (table := row.details.get("table", "")).isdecimal():
            self.state.pairings[pairing] = replace(self.state.pairings[pairing], table=whole_number(table, row.number))

    def _enter_by_pairs(self, stage: Stage) -> None:
        """Whatever its round is called, a row belongs to the encounter of its two pairs."""
        unclaimed: dict[frozenset[int], list[Encounter]] = {}
        for encounter in TournamentProgress(self.state).of_stage(stage):
            unclaimed.setdefault(frozenset(encounter.meeting), []).append(encounter)
        for row in self._rows_of(stage):
            theirs = unclaimed.get(frozenset(self._meeting(row)))
            if not theirs:
                raise self._not_drawn(row)
            same_round = (each for each in theirs if str(self.state.rounds[each.pairing.round].number) == row.round)
            encounter = next(same_round, theirs[0])
            theirs.remove(encounter)
            self._enter(encounter, row)

    def _enter_knockout_round(self, number: int, rows: list[SheetRow]) -> None:
        """A round that has not started is rearranged to agree with the sheet."""
        state, had = self.state, len(self.state.rounds_of(Stage.KNOCKOUT))
        if number >= had:
            self._draw_knockout(number, rows[0])
        self._withdraw(but=set())
        round_id = state.rounds_of(Stage.KNOCKOUT)[number]
        progress = TournamentProgress(state)
        if not progress.has_started(round_id):
            self._arrange(progress.rounds[round_id], rows, afresh=not had)
        encounters = {frozenset(each.entries): each for each in TournamentProgress(state).rounds[round_id]}
        for row in (row for row in rows if row.is_encounter):
            if (encounter := encounters.get(frozenset(self._meeting(row)))) is None:
                raise self._not_drawn(row)
            if not self.had_knockout:
                self._number_table(encounter.id, row)
            self._enter(encounter, row)

    def _arrange(self, drawn: list[Encounter], rows: list[SheetRow], *, afresh: bool) -> None:
        """An export has a row for every place in the bracket. A typed sheet may have only those who meet."""
        if len(rows) != len(drawn):
            drawn, rows = [each for each in drawn if not each.bye], [row for row in rows if row.is_encounter]
        wanted = [
            ((each.id, side), self._id(name, row), row)
            for each, row in zip(drawn, rows, strict=False)
            for side, name in enumerate(row.pairs)
            if name
        ]
        meetings = {frozenset(each.entries) for each in drawn}
        agrees = all(
            frozenset(self._meeting(row)) in meetings
            if row.is_encounter
            else any(each.id == pairing and entry in each.entries for each in drawn)
            for (pairing, _side), entry, row in wanted
        )
        if agrees and not afresh:
            return
        round_id = drawn[0].pairing.round
        for slot, entry, row in wanted:
            if row.details.get("kept"):
                drawing.fix_side(self.state, slot, entry)
        now = TournamentProgress(self.state).rounds[round_id]
        who = {(each.id, side): entry for each in now for side, entry in enumerate(each.entries)}
        for slot, entry, row in wanted:
            found = [other for other, there in who.items() if there == entry]
            if len(found) != 1:
                raise self._not_drawn(row)
            drawing.exchange_sides(self.state, slot, found[0])
            who[slot], who[found[0]] = entry, who[slot]
        drawing.number_tables(self.state, {round_id})

    def _draw_knockout(self, number: int, first: SheetRow) -> None:
        """Draw the knockout. Among tied entries, those that the sheet has in it go through."""
        named = self._named_in(Stage.KNOCKOUT)
        for level in TournamentProgress(self.state).level_sets(hanging=True):
            drawing.rule_on(
                self.state, sorted((standing.entry for standing in level), key=lambda entry: entry not in named)
            )
        progress, drawn = TournamentProgress(self.state), self.state.rounds_of(Stage.KNOCKOUT)
        if drawn and progress.final is None:  # even if a correction or a late entry has reopened the last round
            drawing.extend_knockout(self.state, [each.id for each in progress.rounds[drawn[-1]]], self.chance)
        elif progress.awaits_draw:
            drawing.draw(self.state, self.chance)
        if number >= len(self.state.rounds_of(Stage.KNOCKOUT)):
            raise self._not_drawn(first)

    def _enter(self, encounter: Encounter, row: SheetRow) -> None:
        details, meeting = row.details, self._meeting(row)
        scores = row.scores or read_scores(details.get("void a", ""), details.get("void b", ""), row.number)
        if scores is None:
            return
        games = read_scores(details.get("games a", ""), details.get("games b", ""), row.number)
        missing = details.get("no-show", "").upper().replace(" ", "")
        absent = missing in ("A", "AB"), missing in ("B", "AB")
        through = {"A": 0, "B": 1}.get(details.get("through", "").upper())
        result = Result(meeting, scores, games, absent, through).seen_from(encounter.meeting[0])
        if encounter.result == result:
            return
        if not any(absent) and not details.get("unusual"):
            with _about(row):
                self.state.regulation.require_possible(scores)
        self.state.results[encounter.key] = result

    @staticmethod
    def _not_drawn(row: SheetRow) -> TournamentError:
        text = _("The draw has no such encounter between %(one)s and %(other)s.")
        return TournamentError(text, row=row.number, one=row.pairs[0] or "…", other=row.pairs[1] or "…")


@contextmanager
def _about(row: SheetRow) -> Iterator[None]:
    try:
        yield
    except TournamentError as error:
        raise TournamentError(error.text, row=row.number, **error.params) from None
