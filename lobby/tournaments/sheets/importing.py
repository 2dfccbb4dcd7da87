"""Taking a results sheet into a tournament. Before the draw, the sheet supplies the pairs and the draw too."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, groupby
from random import Random

from msgspec.structs import replace

from games.rules.marks import gettext_noop as _
from lobby.tournaments.engine import drawing, entries
from lobby.tournaments.engine.errors import TournamentError
from lobby.tournaments.engine.progress import Encounter, TournamentProgress
from lobby.tournaments.engine.regulation import MAX_ENTRIES, Format
from lobby.tournaments.engine.state import Adjustment, Entry, Stage, State, label_key

from .entries import lists_players, read_exported
from .grid import Grid
from .importing_dates import take_in_dates
from .results import ResultsSheet, SheetRow, read_sheet, whole_number
from .standings import places_in, rules_in


def take_in(state: State, grids: Sequence[Grid], chance: Random, now: datetime) -> list[TournamentError]:
    """Import a sheet, and return what the organiser should be warned of.

    After an error the caller must discard the state. A row with no scores clears nothing. `now` has the
    organiser's time zone, for a sheet that names none.
    """
    sheet, lists = read_sheet(grids), [grid for grid in grids if lists_players(grid)]
    if not any(row.is_encounter for row in sheet.rows) and (state.rounds or not lists):
        raise TournamentError(_("The sheet has no encounters."))
    used = [] if state.rounds else [*lists, *(grid for grid in sheet.unread if rules_in([grid]))]
    (done := _Import(state, sheet.rows, chance)).run(lists)
    unread = take_in_dates(state, sheet, done.drawn, now.date(), str(now.tzinfo))
    return [*_ranked_differently(state, sheet), *_left_out(sheet, used), *unread]


def _ranked_differently(state: State, sheet: ResultsSheet) -> Iterator[TournamentError]:
    """Only a sheet that has all of the tournament's results can be compared with it."""
    progress = TournamentProgress(state)
    counted = sum(bool(each.result and not each.void) for each in progress.of_stage(Stage.GROUPS))
    if not counted or counted != sum(bool(row.scores) and row.stage is Stage.GROUPS for row in sheet.rows):
        return
    places = places_in(sheet)
    for standing in (standing for standings in progress.standings.values() for standing in standings):
        name = state.entries[standing.entry].label
        if (theirs := places.get(label_key(name), standing.place)) != standing.place:
            text = _(
                "The rules here rank the pairs differently: %(name)s is in place %(here)s, and %(theirs)s in the sheet."
            )
            yield TournamentError(text, name=name, here=standing.place, theirs=theirs)
            return


def _left_out(sheet: ResultsSheet, used: list[Grid]) -> Iterator[TournamentError]:
    for grid in (grid for grid in sheet.unread if grid not in used):
        hidden = _("Left out: the hidden worksheet “%(name)s”.")
        yield TournamentError(
            hidden if grid.hidden else _("Left out: the worksheet “%(name)s”, which has no results."), name=grid.title
        )
    for row in sheet.rows:
        if any(row.pairs) and not row.is_encounter and not row.details:
            yield TournamentError(_("Left out: “%(name)s” has no opponents."), at=row.at, name=max(row.pairs)[:60])


class _Import:
    def __init__(self, state: State, rows: list[SheetRow], chance: Random) -> None:
        self.state, self.chance = state, chance
        self.rounds: dict[Stage, dict[str, list[SheetRow]]] = {stage: {} for stage in Stage}
        self.notes: list[SheetRow] = []  # each about the one pair that it names
        for row in rows:
            stage = row.stage
            if row.is_encounter and state.regulation.format is Format.KNOCKOUT:
                stage = Stage.KNOCKOUT
            if stage is Stage.KNOCKOUT and state.regulation.format is Format.ALL_PLAY_ALL:
                raise TournamentError(_("This tournament has no knockout. Change its format first."), at=row.at)
            if row.is_encounter or stage is Stage.KNOCKOUT:
                self.rounds[stage].setdefault(row.round, []).append(row)
            elif row.pairs[0]:
                self.notes.append(row)
        self.ids: dict[str, int] = {}
        self.drawn: list[tuple[SheetRow, int]] = []  # each with its pairing
        self.had_knockout = bool(state.rounds_of(Stage.KNOCKOUT))

    def run(self, lists: list[Grid]) -> None:
        state, drawn = self.state, bool(self.state.rounds)
        if not drawn:
            self._add_entries(lists)
        self.ids = {label_key(entry.label): id_ for id_, entry in state.entries.items()}
        if not drawn and self.rounds[Stage.GROUPS]:
            self._assign_groups()
            self._draw_as_written(Stage.GROUPS)
            if TournamentProgress(state).legs > 1:
                state.regulation = replace(state.regulation, legs=2)
            elif state.regulation.legs > 1:
                drawing.add_second_leg(state, self.chance)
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
        self._place_open_rows()

    def _place_open_rows(self) -> None:
        """A knockout's round may have its date before it has its pairs."""
        progress = TournamentProgress(self.state)
        for round_id, rows in zip(
            self.state.rounds_of(Stage.KNOCKOUT), self.rounds[Stage.KNOCKOUT].values(), strict=False
        ):
            undecided = (each.id for each in progress.rounds[round_id] if not each.key)
            self.drawn += zip((row for row in rows if not row.is_encounter), undecided, strict=False)

    def _rows_of(self, stage: Stage) -> list[SheetRow]:
        return [row for rows in self.rounds[stage].values() for row in rows]

    def _add_entries(self, lists: list[Grid]) -> None:
        known = {label_key(entry.label) for entry in self.state.entries.values()}
        new = [entry for entry in (read_exported(lists) if lists else ()) if label_key(entry.label) not in known]
        known.update(label_key(entry.label) for entry in new)
        for name in dict.fromkeys(name for stage in Stage for row in self._rows_of(stage) for name in row.pairs):
            if name and label_key(name) not in known:
                known.add(label_key(name))
                new.append(Entry(name=name))
        entries.add(self.state, new, self.chance)

    def _id(self, name: str, row: SheetRow) -> int:
        if label_key(name) not in self.ids:
            raise TournamentError(_("No pair is called “%(name)s”."), at=row.at, name=name)
        return self.ids[label_key(name)]

    def _meeting(self, row: SheetRow) -> tuple[int, int]:
        return self._id(row.pairs[0], row), self._id(row.pairs[1], row)

    def _named_in(self, stage: Stage) -> set[int]:
        return {self._id(name, row) for row in self._rows_of(stage) for name in row.pairs if name}

    def _noted(self, column: str) -> list[tuple[int, str, SheetRow]]:
        return [(self._id(row.pairs[0], row), cell, row) for row in self.notes if (cell := row.details.get(column))]

    def _withdraw(self, but: set[int]) -> None:
        for entry, _cell, row in self._noted("withdrew"):
            if entry not in but and self.state.entries[entry].withdrawn != row.withdrawal:
                entries.withdraw(self.state, entry, row.withdrawal)

    def _adjust(self) -> None:
        """Add the sheet's adjustments, except those that the tournament already has."""
        had = Counter(self.state.adjustments.values())
        for entry, _cell, row in self._noted("adjustment"):
            adjustment = Adjustment(entry, row.adjustment, row.details.get("reason", "")[:200])
            had[adjustment] -= 1
            if had[adjustment] < 0:
                with _about(row):
                    entries.adjust(self.state, entry, adjustment.points, adjustment.reason)

    def _put_in_order(self) -> None:
        order = {entry: whole_number(cell, row.at) for entry, cell, row in self._noted("order")}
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
        rounds, second_legs = self.rounds[stage], {}
        if len(rounds) > 2 * MAX_ENTRIES:
            raise TournamentError(_("A tournament has at most %(count)s rounds."), count=2 * MAX_ENTRIES)
        for name in sorted(rounds, key=int) if all(map(str.isdecimal, rounds)) else rounds:
            pairings = drawing.add_round(self.state, stage, map(self._meeting, rounds[name]), self.chance)
            for id_, row in zip(pairings, rounds[name], strict=True):
                if len({self.state.entries[entry].group for entry in self._meeting(row)}) > 1:
                    raise TournamentError(_("Those two pairs are not in the same group."), at=row.at)
                self._number_table(id_, row)
                # Legs are counted in the order drawn, and the desk may have brought a second leg forward.
                if row.leg == 2:
                    second_legs[frozenset(row.pairs)] = id_
                elif row.leg == 1 and (other := second_legs.get(frozenset(row.pairs))):
                    self.state.pairings |= {other: self.state.pairings[id_], id_: self.state.pairings[other]}

    def _number_table(self, pairing: int, row: SheetRow) -> None:
        if (table := row.details.get("table", "")).isdecimal():
            self.state.pairings[pairing] = replace(self.state.pairings[pairing], table=whole_number(table, row.at))

    def _enter_by_pairs(self, stage: Stage) -> None:
        """Whatever its round is called, a row belongs to the encounter of its two pairs."""
        unclaimed: dict[frozenset[int], list[Encounter]] = {}
        for encounter in TournamentProgress(self.state).of_stage(stage):
            unclaimed.setdefault(frozenset(encounter.meeting), []).append(encounter)
        listed = Counter(frozenset(row.pairs) for row in self._rows_of(stage))
        for row in self._rows_of(stage):
            theirs = unclaimed.get(frozenset(self._meeting(row)))
            if not theirs:
                raise self._not_drawn(row)
            same_leg = (each for each in theirs if each.leg == row.leg and stage is Stage.GROUPS)
            same_round = (each for each in theirs if str(self.state.rounds[each.pairing.round].number) == row.round)
            same_sides = (
                each for each in theirs if each.meeting == self._meeting(row) and listed[frozenset(row.pairs)] == 1
            )
            encounter = next(chain(same_leg, same_round, same_sides, theirs))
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
        self.drawn.append((row, encounter.id))
        result = row.result(self._meeting(row))
        if result is None or encounter.result == (result := result.seen_from(encounter.meeting[0])):
            return
        if not any(result.absent) and "unusual" not in row.details:
            with _about(row):
                self.state.regulation.require_possible(result.scores)
        self.state.results[encounter.key] = result

    @staticmethod
    def _not_drawn(row: SheetRow) -> TournamentError:
        text = _("The draw has no such encounter between %(one)s and %(other)s.")
        return TournamentError(text, at=row.at, one=row.pairs[0] or "…", other=row.pairs[1] or "…")


@contextmanager
def _about(row: SheetRow) -> Iterator[None]:
    try:
        yield
    except TournamentError as error:
        raise TournamentError(error.text, at=row.at, **error.params) from None
