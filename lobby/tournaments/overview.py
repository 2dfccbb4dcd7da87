"""A tournament as its pages show it. Each part is worked out only if a template asks for it."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext

from lobby.models import OnlineEncounter, Tournament

from . import store, wording
from .engine.draws import NOBODY
from .engine.progress import Encounter
from .engine.regulation import Format
from .engine.standings import Standing
from .engine.state import Adjustment, Entry, Origin, Source, Stage, label_key
from .online.tables import matches_of
from .online_encounters import deadline_of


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
    online_encounter: OnlineEncounter | None = None
    replays: list[str] = field(default_factory=list)
    awaited: list[str] = field(default_factory=list)  # who has yet to come to its online table

    @property
    def table(self) -> int:
        """0 if nobody is to go there."""
        return 0 if self.encounter.cancelled or self.encounter.void else self.encounter.pairing.table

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


@dataclass(frozen=True)
class PairView:
    id: int
    pair: Entry
    next: Row | None
    rests_in: list[str]  # the titles of the rounds until then
    walkover: Row | None  # its latest encounter, if the opponents did not come
    out: bool
    place: int | None  # the final place
    played: list[Row]


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.progress = tournament, store.progress_of(tournament)
        self.state = self.progress.state
        self.regulation = self.state.regulation

    @cached_property
    def pairs(self) -> list[tuple[int, Entry]]:
        """In alphabetical order."""
        return sorted(self.state.entries.items(), key=lambda item: label_key(item[1].label))

    @cached_property
    def round_titles(self) -> dict[int, str]:
        return {round_id: wording.round_title(self.progress, round_id) for round_id in self.progress.rounds}

    @property
    def current_title(self) -> str:
        return self.round_titles.get(self.progress.current_round or 0, "")

    @property
    def sentences(self) -> list[str]:
        return wording.regulation_in_words(self.regulation)

    @property
    def podium(self) -> list[tuple[int, str]]:
        return [(place, self.state.entries[entry].label) for place, entry in self.progress.podium]

    def round_asked(self, asked: str) -> int | None:
        """The round with that id, or else the one being played, or else the last."""
        named = (round_id for round_id in self.progress.rounds if str(round_id) == asked)
        return next(named, None) or self.progress.current_round or next(reversed(self.progress.rounds), None)

    def round(self, round_id: int) -> RoundView:
        drawn = (each for each in self.progress.rounds[round_id] if not (each.bye or (each.void and each.cancelled)))
        playing = sorted(drawn, key=lambda each: (each.cancelled or each.void, each.pairing.table))
        resting = [self.state.entries[entry].label for entry in self.progress.resting(round_id)]
        return RoundView(round_id, self.round_titles[round_id], self.rows(playing), resting)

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
        return Row(encounter, title, sides, self._note(encounter), self.progress.is_online(encounter))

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

    def pair(self, entry: int) -> PairView:
        own = [each for each in self.progress.in_order if entry in each.entries]
        coming = self.rows([each for each in own if not each.done][:1])
        played = [self.row(each) for each in own if each.result and each.done and not each.void]
        rounds = list(self.progress.rounds)
        until = rounds.index(coming[0].encounter.pairing.round) if coming else len(rounds)
        first = rounds.index(self.progress.current_round) if self.progress.current_round else until
        latest = [row for row in played if rounds.index(row.encounter.pairing.round) < until][-1:]
        return PairView(
            entry,
            self.state.entries[entry],
            coming[0] if coming else None,
            [self.round_titles[id_] for id_ in rounds[first:until] if coming and entry in self.progress.resting(id_)],
            next(
                (
                    row
                    for row in latest
                    if [side.entry != entry for side in row.sides] == [side.absent for side in row.sides]
                ),
                None,
            ),
            not coming and not self._may_be_drawn_again(entry, own),
            self._final_place(entry),
            played,
        )

    def _may_be_drawn_again(self, entry: int, own: list[Encounter]) -> bool:
        if self.state.entries[entry].withdrawn:
            return False
        if not self.state.rounds_of(Stage.KNOCKOUT):
            return not self.state.rounds or self.regulation.format is Format.GROUPS
        if not own or own[-1].stage is not Stage.KNOCKOUT:
            return False
        semi_final = self.progress.final is None and len(self.progress.rounds[own[-1].pairing.round]) == 2
        return own[-1].winner in (None, entry) or (semi_final and self.regulation.third_place)

    def _final_place(self, entry: int) -> int | None:
        if self.progress.finished and self.regulation.format is Format.ALL_PLAY_ALL:
            return next(
                (
                    standing.place
                    for standings in self.progress.standings.values()
                    for standing in standings
                    if standing.entry == entry
                ),
                None,
            )
        return next((place for place, who in self.progress.podium if who == entry), None)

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
