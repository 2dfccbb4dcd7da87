"""The matches that count in a table's standings, and the people who played them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from games.models import Deal, Ending, Match, Participant, Player
from games.tables.policy import PRIVATE
from games.tables.state import TableState
from games.text import told_apart
from lobby.models import Handover

from .second_table import SecondTable, main_id_of

_WHO = Coalesce("player_id", "former_player", output_field=Participant._meta.get_field("former_player"))


class Sitter(NamedTuple):
    person: int  # as `People.of` gives it
    participant: int


class Result(NamedTuple):
    match: int
    sitters: tuple[Sitter | None, ...]  # by seat; None for a bot, or someone whom nothing identifies
    winner: int | None
    games: tuple[int, int]
    sweeps: tuple[int, int]


def matches_at(table_id: str) -> QuerySet[Match]:
    """At its second table too, but not while it was open to strangers."""
    here = Q(table_id=table_id, kind=PRIVATE.kind) | Q(opener=SecondTable.name, purpose=table_id)
    return Match.objects.filter(here, ending=Ending.WON)


def note_handover(table: TableState, giver: int, taker: int) -> None:
    if table.policy.standing or table.main:
        Handover.objects.get_or_create(table_id=main_id_of(table), giver=giver, taker=taker)


def after_merge(guest_id: int, account_id: int) -> None:
    Handover.objects.filter(giver=guest_id).update(giver=account_id)
    Handover.objects.filter(taker=guest_id).update(taker=account_id)


class People:
    """Players who handed a seat to one another are one person, unless they have ever sat in one match together."""

    def __init__(self, table_id: str) -> None:
        self._table_id = table_id
        self._same: dict[int, set[int]] = {}
        handovers = list(Handover.objects.filter(table_id=table_id).order_by("id").values_list("giver", "taker"))
        seats = self._seats_of({player for handover in handovers for player in handover}) if handovers else {}
        for giver, taker in handovers:
            if not _have_met(seats, self.players(giver), self.players(taker)):
                joined = self.players(giver) | self.players(taker)
                self._same |= dict.fromkeys(joined, joined)

    def players(self, player: int) -> set[int]:
        return self._same.get(player) or {player}

    def of(self, player: int) -> int:
        """The person: the first of their ids."""
        return min(self._same[player]) if player in self._same else player

    def have_met(self, one: int, other: int) -> bool:
        ones, others = self.players(one), self.players(other)
        return _have_met(self._seats_of(ones | others), ones, others)

    def behind(self, participants: Iterable[int]) -> dict[int, int]:
        rows = Participant.objects.filter(pk__in=list(participants)).values_list("pk", _WHO)
        return {participant: self.of(player) for participant, player in rows if player}

    def names(self, people: Iterable[int]) -> dict[int, str]:
        """Their account's, or else their latest. Namesakes are numbered."""
        players = {person: self.players(person) for person in sorted(set(people))}
        living = Player.objects.only("name", "user_id").in_bulk(set().union(*players.values()))
        named = []
        for person, ids in players.items():
            known = [living[player] for player in ids if player in living]
            name = max(known, key=lambda each: (each.is_account, each.pk)).name if known else gettext("Anonymous")
            named.append((person, name))
        return {person: called for (person, _name), called in told_apart(named).items()}

    def _seats_of(self, players: set[int]) -> dict[int, dict[int, int]]:
        rows = Participant.objects.annotate(who=_WHO).filter(match__in=matches_at(self._table_id), who__in=players)
        seats: dict[int, dict[int, int]] = defaultdict(dict)
        for player, match, seat in rows.values_list("who", "match_id", "seat"):
            seats[player][match] = seat
        return seats


def _have_met(seats: dict[int, dict[int, int]], ones: set[int], others: set[int]) -> bool:
    sat = {match: seat for one in ones for match, seat in seats.get(one, {}).items()}
    return any(sat.get(match, seat) != seat for other in others for match, seat in seats.get(other, {}).items())


class _Stint(NamedTuple):
    participant: int
    from_deal: int
    player: int | None
    bot: str


def results_at(table_id: str, people: People, after: datetime | None, until: datetime | None) -> list[Result]:
    """The oldest first. A match of one person among bots does not count."""
    matches = matches_at(table_id)
    matches = matches.filter(ended_at__gt=after) if after else matches
    matches = matches.filter(ended_at__lte=until) if until else matches
    games = (Coalesce(f"games_{pair}", F(f"score_{pair}")) for pair in (0, 1))
    rows = list(matches.order_by("ended_at", "id").values_list("id", "winner", *games, "sweeps_0", "sweeps_1"))
    stints: dict[tuple[int, int], list[_Stint]] = defaultdict(list)
    participants = Participant.objects.filter(match__in=matches)
    for match, seat, *stint in participants.values_list("match_id", "seat", "id", "from_deal", _WHO, "bot"):
        stints[match, seat].append(_Stint(*stint))
    shared = Deal.objects.filter(match__in=participants.filter(starter=False).values("match")).order_by()
    deals = dict(shared.values_list("match").annotate(Count("id")))
    results = []
    for match, winner, *figures in rows:
        longest = [_longest(stints[match, seat], deals.get(match, 1), people) for seat in range(4)]
        if sum(not stint.bot for stint in longest) >= 2:
            sitters = (Sitter(people.of(each.player), each.participant) if each.player else None for each in longest)
            results.append(Result(match, tuple(sitters), winner, (figures[0], figures[1]), (figures[2], figures[3])))
    return results


def _longest(stints: list[_Stint], deals: int, people: People) -> _Stint:
    """A seat that changed hands counts for whoever played the most of its deals, or the first of two."""
    if len(stints) == 1:
        return stints[0]
    whose = [people.of(stint.player) if stint.player else stint.bot for stint in stints]
    ends = [*(stint.from_deal for stint in stints[1:]), deals + 1]
    played = Counter[int | str]()
    for who, stint, end in zip(whose, stints, ends, strict=True):
        played[who] += end - stint.from_deal
    return stints[whose.index(max(played, key=played.__getitem__))]
