"""A tournament as its pages show it. Each part is worked out only if a template asks for it."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from itertools import chain, islice
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext, pgettext

from lobby.models import OnlineEncounter, Tournament

from . import store, wording
from .engine import schedule
from .engine.draws import NOBODY
from .engine.progress import Encounter
from .engine.standings import Standing
from .engine.state import Adjustment, Entry, Origin, Source, Stage, label_key
from .online.tables import matches_of
from .online_encounters import deadline_of

_MOST_OUTSTANDING = 64


@dataclass(frozen=True)
class Side:
    entry: int | None  # None while it is not known, or for a bye
    label: str
    score: int | None = None
    games: int | None = None
    won: bool = False
    absent: bool = False


@dataclass
class Row:
    encounter: Encounter
    round: str
    sides: tuple[Side, Side]
    note: str
    online: bool
    when: str  # and where
    moved: bool  # that differs from its round's
    overdue: bool
    online_encounter: OnlineEncounter | None = None
    replays: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)  # who has yet to come to its online table

    @property
    def table(self) -> int:
        """0 if nobody is to go there."""
        return 0 if self.encounter.cancelled or self.encounter.void else self.encounter.pairing.table

    @property
    def figures(self) -> str:
        """What stands between the two names."""
        if self.encounter.result:
            return "{}–{}".format(*self.encounter.result.scores)
        return self.when.partition(" · ")[0] if self.moved else "×"

    @property
    def live(self) -> OnlineEncounter | None:
        """The online encounter, while it has a table that players can go to."""
        return (
            self.online_encounter
            if self.online_encounter
            and self.online_encounter.table_id
            and self.online_encounter.status in OnlineEncounter.LIVE
            else None
        )

    @property
    def needs_table(self) -> bool:
        """Whether it must be played again: its result was cleared, or a moderator closed its table."""
        return (
            self.encounter.playable
            and self.online_encounter is not None
            and self.online_encounter.status == OnlineEncounter.Status.COLLECTED
        )

    @property
    def deadline(self) -> datetime | None:
        live = self.live
        return deadline_of(live) if live and live.status == OnlineEncounter.Status.WAITING and not live.paused else None


@dataclass(frozen=True)
class RoundView:
    id: int
    title: str
    rows: list[Row]
    resting: list[str]
    when: str = ""

    @property
    def picture(self) -> str:
        columns = [(pgettext("column", "Pair A"), True), ("", False), (pgettext("column", "Pair B"), True)]
        rows = [[row.sides[0].label, row.figures, row.sides[1].label] for row in self.rows if not row.encounter.void]
        return _picture([self.title, self.when], columns, rows)


@dataclass(frozen=True)
class StandingView:
    standing: Standing
    pair: Entry
    why: str
    adjustments: list[Adjustment]
    through: bool  # it would reach the knockout if the groups ended now


@dataclass(frozen=True)
class GroupView:
    title: str
    standings: list[StandingView]

    @property
    def picture(self) -> str:
        figures = pgettext("played", "P"), pgettext("won", "W"), pgettext("column", "Points")
        columns = [("#", False), (pgettext("column", "Pair"), True), *((label, False) for label in figures)]
        standings = ((each.standing, each.pair.label) for each in self.standings)
        rows = [
            [each.place if each.played else "–", label, each.played, each.won, each.points] for each, label in standings
        ]
        return _picture([gettext("Standings"), self.title], columns, rows)


def _picture(subtitle: list[str], columns: list[tuple[str, bool]], rows: list[list[Any]]) -> str:
    """What static/js/lib/picture.js draws, but for its title."""
    headed = [{"label": label, "wide": wide} for label, wide in columns]
    return json.dumps({"subtitle": " · ".join(filter(None, subtitle)), "columns": headed, "rows": rows})


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.progress = tournament, store.progress_of(tournament)
        self.state = self.progress.state
        self.regulation = self.state.regulation
        self.dated = schedule.is_dated(self.state)

    @cached_property
    def today(self) -> date:
        return schedule.today_of(self.state, timezone.now())

    @cached_property
    def round_ahead(self) -> int | None:
        return schedule.round_ahead(self.progress, self.today)

    @property
    def other_zone(self) -> str:
        """The place whose clocks the times follow, if the reader's differ."""
        theirs = timezone.localtime(timezone=ZoneInfo(self.state.zone)).utcoffset()
        differs = self.dated and timezone.localtime().utcoffset() != theirs
        return self.state.zone.rpartition("/")[2].replace("_", " ") if differs else ""

    @cached_property
    def calendar(self) -> list[tuple[int, str, str]]:
        """Each round's id, title, and day, time and place."""
        return [(id_, title, self._when_of_round(id_)) for id_, title in self.round_titles.items()]

    @cached_property
    def outstanding(self) -> list[Row]:
        """The encounters that are overdue, or that are to be played apart from their round."""
        state, drawn = self.state, self.progress.in_order if self.dated else ()
        apart = (each for each in drawn if each.playable and schedule.is_on_another_day(state, each))
        overdue = (each for each in drawn if schedule.is_overdue(state, each, self.today))
        found = {each.id: each for each in islice(chain(apart, overdue), _MOST_OUTSTANDING)}
        return sorted(map(self.row, found.values()), key=lambda row: not row.overdue)

    @cached_property
    def last_round(self) -> int | None:
        """Between two days of play: the round before the one ahead, if it has results."""
        rounds = list(self.progress.rounds)
        earlier = rounds[: rounds.index(self.round_ahead)] if self.dated and self.round_ahead else []
        return earlier[-1] if earlier and self.progress.has_started(earlier[-1]) else None

    def _when_of_round(self, round_id: int) -> str:
        return wording.when_in_words(self.state.dates[round_id]) if round_id in self.state.dates else ""

    @cached_property
    def pairs(self) -> list[tuple[int, Entry]]:
        """In alphabetical order."""
        return sorted(self.state.entries.items(), key=lambda item: label_key(item[1].label))

    @cached_property
    def round_titles(self) -> dict[int, str]:
        return {round_id: wording.round_title(self.progress, round_id) for round_id in self.progress.rounds}

    @property
    def sentences(self) -> list[str]:
        return wording.regulation_in_words(self.regulation)

    @property
    def rules_in_brief(self) -> str:
        return wording.regulation_in_brief(self.regulation)

    @property
    def podium(self) -> list[tuple[int, str]]:
        return [(place, self.state.entries[entry].label) for place, entry in self.progress.podium]

    def round_asked(self, asked: str) -> int | None:
        """The round with that id, or else the one being played, or else the last."""
        named = (round_id for round_id in self.progress.rounds if str(round_id) == asked)
        return next(named, None) or self.round_ahead or next(reversed(self.progress.rounds), None)

    def round(self, round_id: int) -> RoundView:
        drawn = (each for each in self.progress.rounds[round_id] if not (each.bye or (each.void and each.cancelled)))
        playing = sorted(drawn, key=lambda each: (each.cancelled or each.void, each.pairing.table))
        resting = [self.state.entries[entry].label for entry in self.progress.resting(round_id)]
        return RoundView(
            round_id, self.round_titles[round_id], self.rows(playing), resting, self._when_of_round(round_id)
        )

    def rows(self, encounters: list[Encounter]) -> list[Row]:
        """A row for each encounter, with its online table and replays."""
        rows = [self.row(each) for each in encounters]
        called = {row.encounter.key: row for row in rows if self.state.rounds[row.encounter.pairing.round].called}
        if called:
            found = list(
                self.tournament.online_encounters.filter(key__in=called).exclude(status__in=OnlineEncounter.GIVEN_UP)
            )
            replays = defaultdict(list)
            ended = matches_of(found).filter(ending="won", visible_from=None, hidden=False)
            for online_id, replay_id in ended.values_list("purpose", "replay_id"):
                replays[online_id].append(replay_id)
            for online in found:
                row = called[online.key]
                row.online_encounter, row.replays = online, replays[str(online.pk)]
                row.awaited = self._yet_to_come(online) if row.deadline else []
        return rows

    def _yet_to_come(self, online: OnlineEncounter) -> list[str]:
        pairs = [self.state.entries[entry] for entry in online.meeting]
        seats = [(pair, position) for position in (0, 1) for pair in pairs]
        missing = (seat for number, seat in enumerate(seats) if number not in online.came)
        return list(dict.fromkeys(pair.players[position] or pair.label for pair, position in missing if not pair.bot))

    def row(self, encounter: Encounter) -> Row:
        sides = self._side(encounter, 0), self._side(encounter, 1)
        title = wording.title_of(self.progress, encounter)
        when = wording.when_in_words(schedule.when_of(self.state, encounter)) if self.dated else ""
        moved = encounter.key in self.state.moved and not encounter.done
        overdue = self.dated and schedule.is_overdue(self.state, encounter, self.today)
        return Row(
            encounter, title, sides, self._note(encounter), self.progress.is_online(encounter), when, moved, overdue
        )

    @cached_property
    def groups(self) -> list[GroupView]:
        if not self.state.rounds:
            return []
        adjustments = defaultdict(list)
        for adjustment in self.state.adjustments.values():
            adjustments[adjustment.entry].append(adjustment)
        views = []
        for group, standings in self.progress.standings.items():
            through = self.progress.going_through(group)
            rows = [
                StandingView(
                    standing,
                    self.state.entries[standing.entry],
                    wording.tiebreaks_in_words(standing, self.regulation),
                    adjustments[standing.entry],
                    standing.entry in through,
                )
                for standing in standings
            ]
            views.append(GroupView(wording.group_title(group) if len(self.progress.groups) > 1 else "", rows))
        return views

    @cached_property
    def bracket(self) -> list[RoundView]:
        """Each round is ordered from the one after it, so that two encounters lie beside the one that they feed."""
        columns: list[RoundView] = []
        later: list[Encounter] = []
        for round_id in reversed(self.state.rounds_of(Stage.KNOCKOUT)):
            own = {each.id: each for each in self.progress.rounds[round_id] if not each.pairing.for_third}
            of_entry = {entry: each.id for each in own.values() for entry in each.entries if entry}
            feeders = (
                side.of if isinstance(side, Source) else of_entry.get(side)
                for each in later
                for side in each.pairing.sides
            )
            later = [own[id_] for id_ in dict.fromkeys([*feeders, *own]) if id_ in own]
            columns.insert(0, RoundView(round_id, self.round_titles[round_id], list(map(self.row, later)), []))
        return columns

    @property
    def third_place(self) -> Row | None:
        return next((self.row(each) for each in self.progress.of_stage(Stage.KNOCKOUT) if each.pairing.for_third), None)

    def _side(self, encounter: Encounter, side: int) -> Side:
        entry, result = encounter.entries[side], encounter.result
        if not entry:
            return Side(None, gettext("Bye") if entry == NOBODY else self._awaited(encounter.pairing.sides[side]))
        name = self.state.entries[entry].label
        if result is None:
            return Side(entry, name)
        games = result.games[side] if result.games else None
        return Side(entry, name, result.scores[side], games, result.winning_side == side, result.absent[side])

    def _awaited(self, side: int | Source) -> str:
        assert isinstance(side, Source)
        if side.origin is Origin.PLACE:
            return gettext("%(group)s, place %(place)s") % {"group": wording.group_title(side.of), "place": side.place}
        text = (
            gettext("Winner of table %(table)s")
            if side.origin is Origin.WINNER
            else gettext("Loser of table %(table)s")
        )
        return text % {"table": self.state.pairings[side.of].table}

    def _note(self, encounter: Encounter) -> str:
        if encounter.void:
            return gettext("Does not count")
        if encounter.needs_winner:
            return gettext("Level: the desk decides who goes through")
        if encounter.pairing.for_third:
            return gettext("Third place")
        grouped = encounter.stage is not Stage.KNOCKOUT and len(self.progress.groups) > 1
        return wording.group_title(self.state.entries[encounter.meeting[0]].group) if grouped else ""
