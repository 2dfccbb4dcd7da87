"""Lists of finished matches, newest first. Pages use keyset pagination on one index, so no query sorts."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from games.common.text import name_words
from games.models import Match, Participant, Player
from games.models.matches import LISTED, SWEPT
from games.tables.house_rules import rules_label
from games.tables.policy import match_policy

from .sitters import SeatLabel, seat_labels

PAGE_SIZE = 20

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_BOOKMARK = re.compile(r"([0-9]{1,17})-([0-9]{1,18})")


@dataclass(frozen=True)
class Search:
    name: str = ""  # a player's name in the match, or the starts of some of its words
    since: date | None = None
    until: date | None = None
    with_bots: bool | None = None
    with_sweep: bool = False
    player: Player | None = None
    own: bool = False  # the reader is `player`, and so also sees their unlisted matches


class Side(NamedTuple):
    sitters: tuple[SeatLabel, SeatLabel]
    score: int
    won: bool


class Row(NamedTuple):
    """What templates/replays/row.html shows."""

    match: Match
    sides: list[Side]
    rules: str
    badges: list[tuple[str, str]]  # (CSS class, text)


class Page(NamedTuple):
    rows: list[Row]
    older: str | None  # the bookmark of the next page


def find_matches(search: Search, before: str = "", size: int = PAGE_SIZE) -> Page:
    """One page of results. `before` is the previous page's `older`; any other value gives the first page."""
    found = list(_older_than(_index(search), search, before)[: size + 1])
    matches = Match.objects.filter(id__in=[match_id for _, match_id in found[:size]])
    older = bookmark_of(*found[size - 1]) if len(found) > size else None
    return Page(rows_of(matches.order_by("-ended_at", "-id")), older)


def _moment_on(day: date, at: time) -> datetime:
    """The day is in the reader's time zone, which can overflow at the first and last dates that Python allows."""
    return datetime.combine(min(max(day, date(1970, 1, 1)), date(9000, 1, 1)), at, timezone.get_current_timezone())


def bookmark_of(ended_at: datetime, match_id: int) -> str:
    return f"{(ended_at - _EPOCH) // _MICROSECOND}-{match_id}"


def rows_of(matches: QuerySet[Match]) -> list[Row]:
    participants: dict[int, list[Participant]] = {match.pk: [] for match in matches}
    for participant in Participant.objects.filter(match_id__in=participants).only(
        "match", "seat", "player", "name", "bot"
    ):
        participants[participant.match_id].append(participant)
    by_rules = {str(match.rules): match for match in matches}  # most matches on a page share their rules
    labels = {rules: rules_label(match.house_rules) for rules, match in by_rules.items()}
    return [
        Row(match, sides_of(match, participants[match.pk]), labels[str(match.rules)], _badges(match))
        for match in matches
    ]


def _badges(match: Match) -> list[tuple[str, str]]:
    name = match_policy(match.origin, match.kind).name
    badges = [("", str(name))] if name else []
    if match.drawn:
        badges.append(("", pgettext("a match", "Drawn")))
    if match.sweeps_0 or match.sweeps_1:
        badges.append(("gold", gettext("Bandeira!") if match.rules.get("sweep") == "tricks" else gettext("Capote!")))
    if match.rated:
        badges.append(("", gettext("Rated")))
    return badges


def sides_of(match: Match, participants: list[Participant]) -> list[Side]:
    seats = seat_labels(participants)
    scores = (match.score_0, match.score_1)
    return [Side((seats[pair], seats[pair + 2]), scores[pair], match.winner == pair) for pair in (0, 1)]


def _index(search: Search) -> QuerySet[Any]:
    """The rows to search, whose index leads to the matches."""
    if not (search.name or search.player):
        matches = Match.objects.filter(LISTED).exclude(visible_from__gt=timezone.now())
        return matches.filter(SWEPT) if search.with_sweep else matches
    people = Participant.objects.filter(ended_at__isnull=False)
    rows = people.filter(player=search.player) if search.player else people.filter(_named(search.name))
    if search.player and search.name:
        rows = rows.filter(Exists(Participant.objects.filter(_named(search.name), match=OuterRef("match"))))
    if search.with_sweep:
        rows = rows.filter(with_sweep=True)
    return rows.filter(findable(own=bool(search.player and search.own))).distinct()


def _named(typed: str) -> Q:
    """Each typed word starts a word of the name, or all of them together do."""
    words = name_words(typed)
    if not words:
        return Q(pk__in=[])
    each = Q(*map(_starts_a_word, dict.fromkeys(words)))
    return each | _starts_a_word("".join(words)) if len(words) > 1 else each


def _starts_a_word(letters: str) -> Q:
    """Not `contains`, since SQLite's LIKE is slower and this is tried on every row."""
    return Q(GreaterThan(StrIndex("search_keys", Value(f" {letters}")), 0))


def findable(*, own: bool) -> Q:
    """A filter on rows that have a `match`: the matches listed to their own players, or to anyone."""
    shown = Q(match__hidden=False) & ~Q(match__visible_from__gt=timezone.now())
    return shown if own else shown & Q(match__unlisted=False)


def _older_than(rows: QuerySet[Any], search: Search, before: str) -> QuerySet[Any, tuple[datetime, int]]:
    """The end time and id of each match older than the bookmark, newest first."""
    key = "id" if rows.model is Match else "match_id"
    if search.with_bots is not None:
        rows = rows.filter(with_bots=search.with_bots)
    if search.since:
        rows = rows.filter(ended_at__gte=_moment_on(search.since, time.min))
    ends = [_moment_on(search.until, time.max)] if search.until else []
    if bookmark := _BOOKMARK.fullmatch(before):
        at = _EPOCH + int(bookmark[1]) * _MICROSECOND
        rows = rows.filter(Q(ended_at__lt=at) | Q(**{f"{key}__lt": int(bookmark[2])}))
        ends.append(at)
    if ends:  # given two bounds, SQLite may scan from the later one
        rows = rows.filter(ended_at__lte=min(ends))
    return rows.order_by("-ended_at", f"-{key}").values_list("ended_at", key)
