"""What a table allows, and what its matches are. Each kind of table is a preset, known by name nowhere else."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, StrEnum, auto

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.models import Match


class Company(StrEnum):
    """Who a table's players are. Strangers pass the moderators' checks to sit, and once removed stay out."""

    BOTS = "bots"
    FRIENDS = "friends"
    STRANGERS = "strangers"


class Right(StrEnum):
    """Named after the command or setting of docs/reference/protocol.md that needs it."""

    SIT = "sit"
    CLAIM = "claim"
    STAND = "stand"  # or leave
    PAUSE = "pause"
    INVITE = "invite"
    LINE = "line"  # wait in the line; the host also chooses the rotation
    ROTATE = "rotate"
    START = "start"
    END = "end"
    BOT = "bot"
    SWAP = "swap"
    REMOVE = "remove"
    RULES = "rules"
    PACE = "pace"
    CLOCK = "clock"
    HINTS = "hints"
    SPECTATORS = "spectators"
    UNLISTED = "unlisted"
    PUBLIC = "public"


VISITORS_RIGHTS = frozenset({Right.SIT, Right.CLAIM, Right.LINE})
PLAYERS_RIGHTS = VISITORS_RIGHTS | {Right.STAND, Right.PAUSE, Right.INVITE}  # the rest are the host's
HOSTING = frozenset({Right.START, Right.BOT, Right.SWAP, Right.REMOVE, Right.RULES})


class WhenEmpty(Enum):
    """What happens once none of a table's people has been connected for its `wait`."""

    NOTHING = auto()
    END_MATCH = auto()
    CLOSE_IN_MATCH = auto()
    CLOSE = auto()


class InLobby(Enum):
    NEVER = auto()
    IN_MATCH = auto()
    ALWAYS = auto()


class CountsAs(StrEnum):
    """The rows of a player's results."""

    ONLINE = "online"
    FRIENDS = "friends"
    BOTS = "bots"


@dataclass(frozen=True)
class MatchPolicy:
    """What a kind of match is. By default only its own players find it, and it counts nowhere."""

    name: Promise | str = ""  # in a list
    counts_as: CountsAs | None = None
    listed: bool = False  # anyone finds it: in the list of replays, by a name, and on a profile


@dataclass(frozen=True, kw_only=True)
class Policy:
    kind: str  # as stored and sent, so it is never renamed
    company: Company
    matches: MatchPolicy = MatchPolicy()
    rights: frozenset[Right] = frozenset()
    open_to_all: bool = False  # or only to those who were let in
    # These three hold unless the host has the right to choose.
    clock: int = 0
    hints: bool = False
    spectators: bool = False

    secret_deals: bool = False  # other tables play the same ones, so not even a moderator may watch
    hushed: bool = False  # only set phrases during a deal, and no new nickname during a match
    when_empty: WhenEmpty = WhenEmpty.CLOSE_IN_MATCH
    wait: timedelta = timedelta(days=30)
    permanent: bool = False  # kept from one evening to the next
    family: bool = False  # a friends' table or its second table, which share a line, a noticeboard and standings
    disposable: bool = False  # its player may drop it from their list, though they may not give up its seat
    leaving_counts: bool = False
    rated: bool = False  # when four people start a match
    par: bool = False  # par is set for each deal that one person plays among bots
    form: bool = False  # those deals count towards the player's form
    in_lobby: InLobby = InLobby.NEVER

    @property
    def hosted(self) -> bool:
        return not self.rights <= PLAYERS_RIGHTS

    @property
    def with_strangers(self) -> bool:
        return self.company is Company.STRANGERS

    @property
    def solo(self) -> bool:
        return self.company is Company.BOTS


SOLO = Policy(
    kind="solo",
    company=Company.BOTS,
    matches=MatchPolicy(_("With bots"), CountsAs.BOTS, listed=True),
    rights=HOSTING | {Right.STAND, Right.PACE},
    hints=True,
    par=True,
    form=True,
)
PRIVATE = Policy(
    kind="private",
    company=Company.FRIENDS,
    matches=MatchPolicy(_("With friends"), CountsAs.FRIENDS),
    rights=frozenset(Right),
    when_empty=WhenEmpty.END_MATCH,
    permanent=True,
    family=True,
)
PUBLIC = Policy(
    kind="public",
    company=Company.STRANGERS,
    matches=MatchPolicy(_("Online"), CountsAs.ONLINE, listed=True),
    rights=HOSTING | {Right.SIT, Right.STAND, Right.INVITE, Right.PUBLIC},
    open_to_all=True,
    clock=30,
    spectators=True,
    hushed=True,
    when_empty=WhenEmpty.CLOSE,
    wait=timedelta(minutes=5),
    leaving_counts=True,
    in_lobby=InLobby.ALWAYS,
)

POLICIES: dict[str, Policy] = {}  # by kind; `sueca_site.wiring` lists them

# For matches that were not played from their start at a table here.
_BY_ORIGIN: dict[str, MatchPolicy] = {
    Match.Origin.IMPORTED: MatchPolicy(_("Imported")),
    Match.Origin.DEVICE: MatchPolicy(_("Played on the phone")),
    Match.Origin.PRACTICE: MatchPolicy(_("Practice")),
}


def install(*presets: Policy) -> None:
    POLICIES.update({preset.kind: preset for preset in presets})


def kinds_where(holds: Callable[[Policy], object]) -> list[str]:
    """The kinds whose policy meets a condition, for a query on a table's or a match's `kind`."""
    return [kind for kind, policy in POLICIES.items() if holds(policy)]


def match_policy(origin: str, kind: str) -> MatchPolicy:
    """The policy of a stored match, from those two of its fields."""
    if origin == Match.Origin.PLAYED and kind in POLICIES:
        return POLICIES[kind].matches
    return _BY_ORIGIN.get(origin, MatchPolicy())
