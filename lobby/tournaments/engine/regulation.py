"""A tournament's regulation: its format, what an encounter is, and how entries are ranked."""

from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from games.rules.house import Count, Direction, HouseRules, Sweep, Tie
from games.rules.marks import gettext_noop as _

from .errors import TournamentError
from .standings import By, Ranking, Result, TieBreak

MIN_ENTRIES, MAX_ENTRIES = 3, 128
MAX_BOT_ENTRIES = 16  # their encounters with each other cost the server time, and nobody else any
MAX_SCORE = 999_999
DEAL_POINTS = 120


class Format(StrEnum):
    ALL_PLAY_ALL = "all_play_all"
    GROUPS = "groups"  # then a knockout
    KNOCKOUT = "knockout"


class Contest(StrEnum):
    """What an encounter is."""

    MATCH = "match"  # to `target`
    CARD_POINTS = "card_points"  # over `deals`
    GAME_POINTS = "game_points"  # over `deals`
    FIRST_TO = "first_to"  # a series, until a pair has won `matches`
    MATCHES = "matches"  # a series of exactly `matches`


class Venue(StrEnum):
    HALL = "hall"
    ONLINE = "online"
    DUPLICATE = "duplicate"


class Regulation(Struct, frozen=True):
    format: Format = Format.ALL_PLAY_ALL
    group_size: int = 4
    qualifiers: int = 2  # from each group
    seeded: bool = False  # in the order of entry, or else by lot
    redraw: bool = False  # each round of the knockout
    third_place: bool = False
    legs: int = 1  # how often the entries of a group meet each other: once or twice

    contest: Contest = Contest.CARD_POINTS
    target: int = 4
    deals: int = 4
    matches: int = 3
    tie: Tie = Tie.VOID
    sweep: Sweep = Sweep.POINTS
    direction: Direction = Direction.COUNTERCLOCKWISE

    ranking: Ranking = field(default_factory=Ranking)
    grace: int = 15  # minutes
    walkover: int | None = None  # the score of a pair whose opponents do not come, if not the least that wins

    venue: Venue = Venue.HALL
    sign_up: bool = False
    pairs_report: bool = False
    rounds_follow: bool = True  # online, each is called as soon as the last has ended

    @property
    def online(self) -> bool:
        return self.venue is not Venue.HALL

    @property
    def duplicate(self) -> bool:
        return self.venue is Venue.DUPLICATE

    @property
    def series(self) -> bool:
        return self.contest in (Contest.FIRST_TO, Contest.MATCHES)

    @property
    def house_rules(self) -> HouseRules:
        deals = self.deals if self.contest in (Contest.CARD_POINTS, Contest.GAME_POINTS) else None
        count = Count.POINTS if self.contest is Contest.CARD_POINTS else Count.GAMES
        return HouseRules(self.tie, self.sweep, self.target, self.direction, deals, count)

    @property
    def total(self) -> int | None:
        """What the two scores add up to, where that is fixed."""
        return {Contest.CARD_POINTS: DEAL_POINTS * self.deals, Contest.MATCHES: self.matches}.get(self.contest)

    @property
    def walkover_score(self) -> int:
        if self.walkover is not None:
            return self.walkover
        least = {Contest.MATCH: self.target, Contest.CARD_POINTS: 61 * self.deals, Contest.GAME_POINTS: self.deals}
        return least.get(self.contest, self.matches)

    def no_show(self, entries: tuple[int, int], absent: tuple[bool, bool]) -> Result:
        a, b = (0 if missing else self.walkover_score for missing in absent)
        return Result(entries, (a, b), (a * self.target, b * self.target) if self.series else None, absent)

    def require_possible(self, scores: tuple[int, int]) -> None:
        low, high = sorted(scores)
        if self.total is not None and low + high != self.total:
            text = _("The two scores add up to %(sum)s, and should add up to %(total)s.")
            raise TournamentError(text, sum=low + high, total=self.total)
        # A sweep from one short of the target is the most that a pair can end on, unless ties raise the stake.
        too_high = self.tie is Tie.VOID and high > self.target + 3
        if self.contest is Contest.MATCH and (too_high or not low < self.target <= high):
            raise TournamentError(_("A match to %(target)s cannot end with that score."), target=self.target)
        if self.contest is Contest.FIRST_TO and not low < self.matches == high:
            raise TournamentError(_("The winner needs exactly %(count)s, and the loser fewer."), count=self.matches)


_BY_WINS = Ranking(By.WINS, draw=1, tiebreaks=(TieBreak.HEAD_TO_HEAD, TieBreak.DIFFERENCE, TieBreak.SCORED))

PRESETS = {
    Format.ALL_PLAY_ALL: Regulation(),
    Format.GROUPS: Regulation(Format.GROUPS, contest=Contest.MATCH, target=10, ranking=_BY_WINS),
    Format.KNOCKOUT: Regulation(Format.KNOCKOUT, contest=Contest.MATCH, target=10, ranking=_BY_WINS),
}


def preset_for(format_: Format, venue: Venue) -> Regulation:
    if venue is Venue.DUPLICATE:
        return Regulation(format_, venue=venue)
    return replace(PRESETS[format_], venue=venue)
