"""Playing on from a position of a replay, with bots in the other seats."""

from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.players import limits
from games.refusals import RefusedError
from games.tables.opening import among_bots, open_table
from games.tables.policy import SOLO
from games.tables.sources import Position
from games.tables.state import Person, TableState

from .reading import Replay


def no_such_position() -> RefusedError:
    return RefusedError("bad_position", _("This replay has no such position to play on from."))


def try_again(replay: Replay, player: Player, *, deal_number: int, cards: int, seat: int) -> TableState:
    if deal_number > len(replay.deals):
        raise no_such_position()
    limits.spend(limits.Limit.TABLES, player.pk)
    position = replay.deals[deal_number - 1].replay().rewind(cards)
    return open_table(
        SOLO, among_bots(Person.of(player), seat=seat), replay.match.house_rules, deals=Position(position)
    )
